package previews_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/previews"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A change's preview", func() {
	var w *world
	BeforeEach(func() { w = newWorld() })
	hasImage := func(image string) OmegaMatcher { return HaveField("Spec.Image", BeEquivalentTo(image)) }
	expiresAt := func(at time.Time) OmegaMatcher { return HaveField("Spec.ExpiresAt.Time", BeTemporally("==", at)) }

	It("gets a new deadline with a commit, and not with a poll", func() {
		w.running(1)
		first := w.now.Add(time.Hour)
		w.poll()
		Expect(w.stored[one]).To(And(hasImage("shop:"+commitA), expiresAt(first)))
		w.push()
		w.poll()
		Expect(w.stored[one]).To(And(hasImage("shop:"+commitB), expiresAt(w.now.Add(time.Hour))))
	})

	It("keeps an edit by hand until the template changes, and a later deadline for good", func() {
		w.running(1)
		far := start.Add(20 * 24 * time.Hour)
		w.stored[one].Spec.Image, w.stored[one].Spec.ExpiresAt = "mine", new(metav1.NewTime(far))
		w.poll()
		Expect(w.stored[one]).To(hasImage("mine"))
		w.editSpec(func(spec *v1alpha1.PreviewSourceSpec) { spec.Template.Image = "other:{{shortSha}}" })
		w.pass()
		Expect(w.stored[one]).To(hasImage("other:aaaaaaa"))
		w.push()
		w.poll()
		Expect(w.stored[one]).To(And(hasImage("other:bbbbbbb"), expiresAt(far)))
	})

	It("keeps the volumes that were grown by hand through the next commit", func() {
		w.source.Spec.Template.AppSpec = Stack("ns", "", `volumes: [{name: v, size: 1Gi}], files: [{mountPath: /page, text: "{{ title }}"}],
			jobs: [{name: seed, image: "seed:{{sha}}"}]`).Spec.AppSpec
		w.source.Spec.Template.Dependencies = Shop("ns", "shop").Spec.Dependencies
		w.running(1)
		w.stored[one].Spec.Volumes[0].Size, w.stored[one].Spec.Dependencies[0].Storage.Size = "5Gi", "5Gi"
		w.push()
		w.poll()
		Expect(w.stored[one].Spec).To(And(
			HaveField("Volumes", ConsistOf(HaveField("Size", "5Gi"))), HaveField("Dependencies", ConsistOf(HaveField("Storage.Size", "5Gi"))),
			HaveField("Files", w.source.Spec.Template.Files), HaveField("Jobs", ConsistOf(HaveField("Image", BeEquivalentTo("seed:"+commitB))))))
	})

	It("gets the source's listed labels, and loses them with the source", func() {
		w.source.Settings.CopiedLabels, w.source.Labels = []string{"team"}, map[string]string{"team": "web", "other": "x"}
		w.running(1)
		Expect(w.stored[one].Labels).To(And(HaveKeyWithValue("team", "web"), Not(HaveKey("other"))))
		w.source.Labels = nil
		w.poll()
		Expect(w.stored[one].Labels).NotTo(HaveKey("team"))
	})

	It("is not written only because it lacks the branch and the author", func() {
		w.running(1)
		Expect(w.stored[one].Annotations).To(And(HaveKeyWithValue(v1alpha1.AnnotationBranch, "b"), HaveKeyWithValue(v1alpha1.AnnotationAuthor, "dev")))
		delete(w.stored[one].Annotations, v1alpha1.AnnotationBranch)
		delete(w.stored[one].Annotations, v1alpha1.AnnotationAuthor)
		w.poll()
		Expect(w.writes).To(BeEmpty())
	})

	It("loses an envFrom that the source takes back, and gets it again if the source gives it again", func() {
		granted := []v1alpha1.EnvFromSource{{SecretRef: &v1alpha1.ConfigReference{Name: "keys"}}}
		w.source.Spec.Template.EnvFrom = granted
		w.running(1)
		Expect(previews.Revoke(w.source.PreviewSource, w.stored[one])).To(BeNil())
		w.source.Spec.Template.EnvFrom = nil
		w.stored[one] = previews.Revoke(w.source.PreviewSource, w.stored[one])
		Expect(workload.References(w.stored[one].AppSpec())).To(BeEmpty())
		w.source.Spec.Template.EnvFrom = granted
		w.poll()
		Expect(w.stored[one].Spec.EnvFrom).To(Equal(granted))
	})
})

var _ = DescribeTable("A stored preview's access is narrowed to its source's, and never widened", func(granted, stored, want v1alpha1.Access) {
	source, preview := &v1alpha1.PreviewSource{Spec: v1alpha1.PreviewSourceSpec{From: &v1alpha1.From{Access: granted}}}, Preview("ns", "shop-pr-1")
	preview.Spec.Access = stored
	if narrowed := previews.Revoke(source, preview); narrowed != nil {
		preview = narrowed
	}
	Expect(preview.Spec.Access).To(Equal(want))
},
	Entry(nil, v1alpha1.AccessPrivate, v1alpha1.AccessPublic, v1alpha1.AccessPrivate),
	Entry(nil, v1alpha1.AccessNone, v1alpha1.AccessPrivate, v1alpha1.AccessNone),
	Entry(nil, v1alpha1.AccessPublic, v1alpha1.AccessPrivate, v1alpha1.AccessPrivate),
	Entry(nil, v1alpha1.AccessPrivate, v1alpha1.AccessNone, v1alpha1.AccessNone),
)
