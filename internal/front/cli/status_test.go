package cli_test

import (
	"context"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("A preview whose workloads run different commits", func() {
	const newest, older = "aaaaaaa1", "0000000f"
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() {
		newNamespace()
		preview = Stack(namespace, "shop", "components: [{name: worker}]")
		preview.Annotations = map[string]string{v1alpha1.AnnotationCommit: newest}
		cluster.Add(preview)
		preview.Status = v1alpha1.PreviewAppStatus{RunningCommit: older, AppStatus: v1alpha1.AppStatus{
			Phase: v1alpha1.PhaseFailed, ObservedGeneration: preview.Generation, URL: "https://shop.test", Image: "shop:older", ReadyReplicas: 1,
			Workloads: []v1alpha1.WorkloadStatus{
				{Name: "app", Reason: v1alpha1.ReasonAvailable, Message: "app: it lost its data.", Commit: newest},
				{Name: "worker", Reason: v1alpha1.ReasonCrashLooping, Commit: older},
			},
		}}
		Expect(cluster.Status().Update(context.Background(), preview)).To(Succeed())
	})

	It("has each named by status and list", func() {
		Expect(run("status shop")).To(And(succeedWith(`(?s)URL serves: +aaaaaaa\n.*app +Available +aaaaaaa +it lost its data.\nworker +CrashLooping +0000000`),
			Not(succeedWith("Still serving"))))
		Expect(run("list")).To(succeedWith(`aaaaaaa \(app\), 0000000 \(worker\)`))
	})

	It("does not fail wait by a status that describes an earlier spec", func() {
		cluster.Edit(preview, func() { preview.Spec.Image = "shop:mended" })
		Expect(run("wait shop --timeout 1s --commit", newest)).To(failWith("not ready after"))
	})
})
