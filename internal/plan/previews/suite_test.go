package previews_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestPreviews(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Previews")
}
