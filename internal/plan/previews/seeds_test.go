package previews_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = It("notes that a changed seed takes a restart, from the commit that changes it on", func() {
	w := newWorld()
	seed := func(text string) func(*v1alpha1.PreviewSourceSpec) {
		return func(spec *v1alpha1.PreviewSourceSpec) {
			spec.Template.Dependencies = Shop("ns", "shop").Spec.Dependencies
			spec.Template.Dependencies[0].Files = []v1alpha1.Files{{MountPath: "/docker-entrypoint-initdb.d/a.sql", Content: v1alpha1.Content{Text: &text}}}
		}
	}
	w.editSpec(seed("1"))
	w.running(1)
	Expect(w.stored[one].Annotations).NotTo(HaveKey(v1alpha1.AnnotationNotes))
	w.editSpec(seed("2"))
	w.pass()
	w.push()
	w.poll()
	Expect(w.stored[one].Annotations).To(And(
		HaveKeyWithValue(v1alpha1.AnnotationCommit, commitB),
		HaveKeyWithValue(v1alpha1.AnnotationNotes, MatchRegexp(`^The seed scripts of \S+ changed in commit aaaaaaa\..* takes a restart[^\n]*$`))))
})
