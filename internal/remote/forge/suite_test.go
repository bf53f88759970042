package forge_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

func TestForges(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Forges")
}
