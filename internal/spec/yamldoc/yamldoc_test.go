package yamldoc_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

func TestYAMLDoc(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "YAMLDoc")
}

var _ = DescribeTable("A field's line", func(path string, line int) {
	documents, err := yamldoc.Parse("a.yaml", []byte(`# One.
base: &base
  image: a
spec:
  jobs:
  - name: first
    <<: *base
  - name: second
    files:
    - mountPath: /app/[id]
    - mountPath: /app/[id].js
      entries:
      - path: a.b
  labels:
    a.b/c: d
  job: 1
`), yamldoc.NewBudget(yamldoc.RepositoryLimits))
	Expect(err).NotTo(HaveOccurred())
	Expect(documents[0].Find(path)).To(Equal(yamldoc.At("a.yaml", line)))
},
	Entry("is found by an index", "spec.jobs[1].files", 9),
	Entry("is found by a name", "spec.jobs[second]", 8),
	Entry("is found by keys with dots and brackets", "spec.jobs[second].files[/app/[id].js].entries[a.b]", 13),
	Entry("is found by a mapping's key in brackets", "spec.labels[a.b/c]", 15),
	Entry("is the anchor's, if it was merged", "spec.jobs[0].image", 3),
	Entry("is not that of a key that only starts alike", "spec.jobsite", 4),
	Entry("is its nearest parent's, if it is absent", "spec.jobs[second].env[A].value", 8),
	Entry("is the document's, if all of it is absent", "status.url", 2),
)

var _ = DescribeTable("Files may reach a limit together, but not pass it", func(atLimit, past []string, words string) {
	parse := func(files []string) (err error) {
		budget := yamldoc.NewBudget(yamldoc.Limits{FileBytes: 1 << 10, Documents: 2, Values: 8, TextBytes: 10})
		for i := 0; i < len(files) && err == nil; i++ {
			_, err = yamldoc.Parse("a.yaml", []byte(files[i]), budget)
		}
		return err
	}
	Expect(parse(atLimit)).To(Succeed())
	Expect(parse(past)).To(MatchError(And(HavePrefix("a.yaml"), ContainSubstring(words))))
},
	Entry("documents", []string{"a\n---\nb"}, []string{"a\n---\nb", "c"}, "2 files or documents"),
	Entry("empty files", []string{"", ""}, []string{"", "", ""}, "2 files or documents"),
	Entry("values", []string{"[a, b]", "[c, d]"}, []string{"[a, b]", "[c, d, e]"}, "8 values"),
	Entry("text, with aliases written out", []string{"[&a 1234, *a, b]"}, []string{"[&a 1234, *a, bc]"}, "aliases written out"),
)
