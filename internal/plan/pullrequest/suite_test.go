package pullrequest_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestPullRequests(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "PullRequests")
}
