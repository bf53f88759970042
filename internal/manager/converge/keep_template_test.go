package converge_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/internal/manager/converge"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A Deployment that should keep its pod template", func() {
	var f *fixture
	var want *appsv1.Deployment
	withImage := func(image string) *appsv1.Deployment {
		child, _ := f.child(strings.Replace(deployment, "one", image, 1)).(*appsv1.Deployment)
		return child
	}
	keep := func(replicas int32) {
		want.Spec.Replicas = &replicas
		f.pass(func(pass *converge.Pass) { Must(pass.EnsureKeepingTemplate(ctx, want)) })
	}
	onCached := func(act func(*converge.Pass, *appsv1.Deployment) error) {
		f.pass(func(pass *converge.Pass) {
			cached, _ := Must(pass.Find(ctx, want)).(*appsv1.Deployment)
			Expect(act(pass, cached)).To(Succeed())
		})
	}
	run := func(image string, replicas int) OmegaMatcher {
		return And(HaveField("Spec.Template.Spec.Containers", ConsistOf(HaveField("Image", image))), HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(replicas))))
	}
	BeforeEach(func() {
		f = newFixture()
		f.ensure(withImage("running"))
		want = withImage("todays")
		keep(1)
	})

	It("does so although the record of its last scaling was lost", func() {
		before := f.records
		keep(5)
		f.records = before
		keep(5)
		Expect(stored(want)).To(run("running", 5))
	})

	It("does so after it was scaled while its rollout was held", func() {
		onCached(func(pass *converge.Pass, cached *appsv1.Deployment) error { return pass.Scale(ctx, cached, 3) })
		keep(3)
		Expect(stored(want)).To(run("running", 3))
	})

	It("does so when the Deployment itself gains a label", func() {
		want.Labels["new"] = "yes"
		keep(1)
		Expect(stored(want)).To(And(run("running", 1), HaveField("Labels", HaveKey("new"))))
	})

	It("does so after a roll-back, which takes the selected template that ran last", func() {
		for name, revision := range map[string]string{"a-edited": "2", "running": "10", "z-edited": "9"} {
			set := &appsv1.ReplicaSet{ObjectMeta: Meta(want.Namespace, name), Spec: appsv1.ReplicaSetSpec{Selector: want.Spec.Selector, Template: withImage(name).Spec.Template}}
			set.Labels, set.Annotations = want.Spec.Selector.MatchLabels, map[string]string{"deployment.kubernetes.io/revision": revision}
			set.OwnerReferences = []metav1.OwnerReference{*metav1.NewControllerRef(stored(want), appsv1.SchemeGroupVersion.WithKind("Deployment"))}
			cluster.Add(set)
		}
		f.ensure(withImage("failing"))
		onCached(func(pass *converge.Pass, cached *appsv1.Deployment) error {
			return pass.RollBack(ctx, cached, 1, func(*corev1.PodTemplateSpec) bool { return true })
		})
		keep(1)
		Expect(stored(want)).To(run("running", 1))
	})

	It("gets the wanted one if someone has edited its own, even before a scaling", func() {
		edited := stored(want)
		cluster.Edit(edited, func() { edited.Spec.Template.Spec.Containers[0].Image = "edited" })
		onCached(func(pass *converge.Pass, cached *appsv1.Deployment) error { return pass.Scale(ctx, cached, 3) })
		keep(3)
		Expect(stored(want)).To(run("todays", 3))
	})
})
