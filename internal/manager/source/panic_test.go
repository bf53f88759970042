package source

import (
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/plan/report"
	"neuralops.ca/preview-operator/internal/remote/forge"
	. "neuralops.ca/preview-operator/test/harness"
)

// panickingForge panics at every call, since the Forge in it is nil.
type panickingForge struct{ forge.Forge }

var _ = Describe("A panic in the background", func() {
	var (
		b       bench
		working forge.Forge
	)
	BeforeEach(func() {
		b = newBench()
		working, b.connection.forge = b.connection.forge, panickingForge{}
	})

	It("fails one report, which is tried again", func() {
		messages := b.comments(1, report.Message{})
		Expect(b.deliver(messages)).To(haveProblem(v1alpha1.ReasonReconcileFailed, "comments of pull request 1"))
		b.connection.forge = working
		b.wait(time.Minute)
		Expect(b.deliver(messages).Pending).To(BeEmpty())
	})

	It("fails one read of paths", func() {
		b.startReads(previews.Decision{PathReads: []previews.Read{{Change: change.Change{Number: 1}}}})
		Eventually(func() (readings []previews.Reading[previews.Relevance]) {
			for _, result := range b.connection.paths.Take() {
				readings = append(readings, readingOf(b.connection, "list", result))
			}
			return readings
		}).WithTimeout(time.Minute).Should(ConsistOf(haveProblem(v1alpha1.ReasonReconcileFailed, "pull request 1")))
	})

	It("ends one read of files, and leaves no slot taken", func(ctx context.Context) {
		b.source.Spec.From = &v1alpha1.From{}
		b.startReads(previews.Decision{FileReads: []previews.Read{{Change: change.Change{Number: 1, Commit: strings.Repeat("a", 40)}}}})
		Eventually(ctx, b.connection.files.Take).Should(HaveLen(1))
		Expect(conversionSlots.TryAcquire(2)).To(BeTrue())
		conversionSlots.Release(2)
		Expect(b.connection.fileCalls.TryAcquire(callsAtOnce)).To(BeTrue())
	}, NodeTimeout(time.Minute))
})

var _ = It("starts no goroutine but through package background", func() {
	for _, name := range Must(filepath.Glob("*.go")) {
		ast.Inspect(Must(parser.ParseFile(token.NewFileSet(), name, nil, 0)), func(node ast.Node) bool {
			_, starts := node.(*ast.GoStmt)
			Expect(starts && !strings.HasSuffix(name, "_test.go")).To(BeFalse(), name)
			return true
		})
	}
})
