package e2e_test

import (
	"fmt"
	"os"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "neuralops.ca/preview-operator/test/harness"
)

// Ginkgo's own summary says only where a spec failed, and the reason is thousands of lines up. make prints this file last.
var _ = ReportAfterSuite("why specs failed", func(report Report) {
	const end = 500 // Gomega's message begins with what it waited for, and ends with what it wanted.
	var text strings.Builder
	for _, spec := range report.SpecReports {
		if !spec.Failed() {
			continue
		}
		message := []rune(strings.Join(strings.Fields(spec.Failure.Message), " "))
		if len(message) > 2*end {
			message = []rune(string(message[:end]) + " … " + string(message[len(message)-end:]))
		}
		fmt.Fprintf(&text, "With SEED=%d, at %s:\n%s\n", report.SuiteConfig.RandomSeed, spec.Failure.Location, string(message))
	}
	Expect(os.MkdirAll(Path("dist"), 0o755)).To(Succeed())
	Expect(os.WriteFile(Path("dist/e2e-failures.txt"), []byte(text.String()), 0o644)).To(Succeed())
})
