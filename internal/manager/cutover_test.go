package manager_test

import (
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("One switch", func() {
	const hashLabel = appsv1.DefaultDeploymentUniqueLabelKey
	BeforeEach(func() { operator.clock.set(time.Now().Truncate(time.Second)) })
	readyPod := func(app v1alpha1.App, hash string, readyFor time.Duration) *corev1.Pod {
		template := deploymentOf(app, "app").Spec.Template
		template.Labels[hashLabel] = hash
		pod := startPod(template, up("app"))
		pod.Status.Conditions = []corev1.PodCondition{{
			Type: corev1.PodReady, Status: corev1.ConditionTrue, LastTransitionTime: metav1.NewTime(operator.clock.Now().Add(-readyFor)),
		}}
		Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		return pod
	}
	overlap := func(app v1alpha1.App) (oldPod, newPod *corev1.Pod) {
		oldPod = readyPod(running(app), "old", time.Hour)
		cluster.Edit(app, func() { app.AppSpec().Image = "shop:2" })
		cluster.Await(deploymentOf(app, "app"), haveImage("shop:2"))
		return oldPod, readyPod(app, "new", 0)
	}
	pinnedTo := func(app v1alpha1.App, hash string) OmegaMatcher {
		return HaveField("Spec.Selector", BeEquivalentTo(labels.Merge(render.Selector(app, "app"), labels.Set{hashLabel: hash})))
	}
	unpinned := func(app v1alpha1.App) OmegaMatcher { return HaveField("Spec.Selector", render.Selector(app, "app")) }

	It("moves a Service from the old pods to the new, under a refused spec too, and is no repair", func() {
		preview := Preview(namespace, "checkout")
		oldPod, newPod := overlap(preview)
		service := serviceOf(preview, "app")
		cluster.Await(service, pinnedTo(preview, "old"))
		cluster.Edit(preview, func() { preview.Spec.ServiceAccountName = "default" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNotAllowed))
		operator.clock.set(operator.clock.Now().Add(5 * time.Second))
		poke(newPod)
		cluster.Await(service, pinnedTo(preview, "new"))
		cluster.Remove(oldPod)
		cluster.Await(service, unpinned(preview))
		operator.settle()
		Expect(cluster.Events(preview)).NotTo(ContainElement(HaveField("Reason", events.Repaired)))
	})

	It("outlasts the repair of a Service, and undoes a pin that someone else has set", func() {
		preview := Preview(namespace, "checkout")
		_, newPod := overlap(preview)
		service := serviceOf(preview, "app")
		cluster.Await(service, pinnedTo(preview, "old"))
		cluster.Edit(service, func() { service.Spec.Selector["tampered"] = "true" })
		cluster.Await(service, pinnedTo(preview, "old"))
		cluster.Remove(newPod)
		cluster.Await(service, unpinned(preview))
		cluster.Edit(service, func() { service.Spec.Selector[hashLabel] = "" })
		cluster.Await(service, unpinned(preview))
	})

	It("goes for a WebApp of one pod, and leaves a larger one its gradual rollout", func() {
		app := mainWebApp()
		overlap(app)
		cluster.Await(serviceOf(app, "app"), pinnedTo(app, "old"))
		cluster.Edit(app, func() { app.Spec.Replicas = 4 })
		cluster.Await(serviceOf(app, "app"), unpinned(app))
	})
})
