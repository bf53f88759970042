package manager_test

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// conflicting answers every write of a resource as if another had come first.
func conflicting(resource string) Fault {
	return func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
		if call.Resource != resource || call.Verb != "PUT" && call.Verb != "PATCH" {
			return send()
		}
		status := metav1.Status{TypeMeta: metav1.TypeMeta{Kind: "Status", APIVersion: "v1"}, Status: metav1.StatusFailure, Reason: metav1.StatusReasonConflict, Code: 409}
		return &http.Response{StatusCode: 409, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(Must(json.Marshal(status))))}, nil
	}
}

var _ = Describe("A rollout", func() {
	var shop *v1alpha1.PreviewApp
	BeforeEach(func() { shop = running(Shop(namespace, "shop")) })
	const v2 = "example.com/shop:v2"
	routed := func(name v1alpha1.WorkloadName) []v1alpha1.Component {
		return []v1alpha1.Component{{Name: name, Port: &v1alpha1.Port{ContainerPort: 3000}, Route: &v1alpha1.Route{Path: "/api"}}}
	}

	It("keeps a renamed component serving while its successor has no node, but not while that needs its quota", func() {
		cluster.Edit(shop, func() { shop.Spec.Components = routed("old") })
		rollOut(shop)
		old := deploymentOf(shop, "old")
		cluster.Edit(shop, func() { shop.Spec.Components = routed("new") })
		successor := deploymentOf(shop, "new")
		pod := startPod(successor.Spec.Template)
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionFalse, Reason: corev1.PodReasonUnschedulable}}
		Expect(cluster.Status().Update(ctx, pod)).To(Succeed())
		operator.settle()
		cluster.Complete(deploymentOf(shop, "app"))
		cluster.Await(shop, HaveReason(v1alpha1.ReasonUnschedulable))
		remainAt(1, shop, "old")
		cluster.Await(shop, HaveField("Status.Routes", ConsistOf(HaveField("ServiceName", old.Name))))

		cluster.Remove(pod)
		successor.Status = appsv1.DeploymentStatus{ObservedGeneration: successor.Generation, Conditions: []appsv1.DeploymentCondition{{
			Type: appsv1.DeploymentReplicaFailure, Status: corev1.ConditionTrue, Message: "exceeded quota: pods",
		}}}
		Expect(cluster.Status().Update(ctx, successor)).To(Succeed())
		cluster.AwaitGone(old)
	})

	It("prunes nothing while every write of the Deployment conflicts", func() {
		operator.Inject(conflicting("deployments"))
		mark := operator.Mark()
		cluster.Edit(shop, func() { shop.Spec.Args, shop.Spec.Components = []string{"other"}, nil })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonReconcileFailed, "writing Deployment")) // It says so only after ten passes.
		retried := operator.Mark()
		Eventually(operator.Writes).WithArguments(retried).Should(ContainElement(HaveField("Code", 409)))
		Expect(operator.Writes(mark)).NotTo(ContainElement(HaveField("Verb", "DELETE")))
		operator.Inject(nil)
		rollOut(shop)
		cluster.AwaitGone(&appsv1.Deployment{ObjectMeta: childMeta(shop, "worker")})
	})

	It("has a replacement without a health check stay up before it counts, and a first start not", func() {
		plain := running(Preview(namespace, "plain"))
		Expect(deploymentOf(plain, "app").Spec.MinReadySeconds).To(BeZero())
		for _, preview := range []*v1alpha1.PreviewApp{plain, shop} {
			cluster.Edit(preview, func() { preview.Spec.Image = v2 })
			rollOut(preview)
		}
		Expect(deploymentOf(plain, "app").Spec.MinReadySeconds).To(BeNumerically(">=", 5))
		Expect(deploymentOf(shop, "app").Spec.MinReadySeconds).To(BeZero())
	})

	It("starts no second database when its Deployment is deleted, until the first has gone", func() {
		deployment := deploymentOf(shop, "db")
		pod := startPod(deployment.Spec.Template, up("db"))
		operator.settle()
		cluster.Remove(deployment)
		remainAt(0, shop, "db")
		cluster.Remove(pod)
		remainAt(1, shop, "db")
	})

	It("restarts a crashed app once its dependency has been mended, and blames nothing meanwhile", func() {
		pod := crash(shop, "app")
		cluster.Edit(shop, func() { shop.Spec.Dependencies[0].Args = []string{"mended"} })
		cluster.Await(shop, HaveField("Status.ObservedGeneration", shop.Generation))
		Expect(shop.Status.Phase).To(Equal(v1alpha1.PhaseProvisioning))
		operator.settle()
		cluster.Complete(deploymentOf(shop, "db"))
		cluster.AwaitGone(pod)
		crash(shop, "app")
	})

	It("does the same when the dependency is mended by going back", func() {
		cluster.Edit(shop, func() { shop.Spec.Dependencies[0].Args = []string{"broken"} })
		cluster.Await(deploymentOf(shop, "db"), HaveField("Generation", int64(2)))
		broken := crash(shop, "db")
		pod := startPod(deploymentOf(shop, "app").Spec.Template, exited("app", 3, 2))
		deployment := deploymentOf(shop, "app")
		deployment.Status.AvailableReplicas = 0
		Expect(cluster.Status().Update(ctx, deployment)).To(Succeed())
		cluster.Remove(broken)
		cluster.Edit(shop, func() { shop.Spec.Dependencies[0].Args = nil })
		operator.settle()
		cluster.Await(shop, HaveField("Status.ObservedGeneration", shop.Generation), HaveField("Status.Phase", v1alpha1.PhaseProvisioning))
		cluster.Complete(deploymentOf(shop, "db"))
		cluster.AwaitGone(pod)
	})

	It("reports no loss for a volume that nothing has used", func() {
		unused := Shop(namespace, "unused")
		cluster.Add(unused)
		cluster.Await(unused, HaveReason(v1alpha1.ReasonWaitingForStorage))
		claim := Only[*corev1.PersistentVolumeClaim](cluster.Children(unused))
		cluster.Remove(claim)
		cluster.Edit(claim, func() { claim.Finalizers = nil })
		rollOut(unused)
	})

	DescribeTable("says that data is lost, for good, after", func(kind string, lose func(*corev1.Secret, *corev1.PersistentVolumeClaim)) {
		children := cluster.Children(shop)
		operator.Inject(failingUpdates("previewapps/status"))
		lose(Only[*corev1.Secret](children), Only[*corev1.PersistentVolumeClaim](children))
		awaitEvent(shop, corev1.EventTypeWarning, v1alpha1.ReasonDataLost)
		operator.stop()
		operator.Inject(nil)
		operator.start()
		cluster.Await(shop, HaveReason(v1alpha1.ReasonDataLost, kind, "kubectl preview restart shop"))
		Eventually(cluster.Children).WithArguments(shop).Should(HaveLen(len(children)))
		cluster.Await(Only[*corev1.Secret](children), HaveField("Data", HaveKey("DB_PASSWORD")))
		cluster.Edit(shop, func() { shop.Spec.Replicas = 2 })
		cluster.Await(shop, HaveReason(v1alpha1.ReasonDataLost))
	},
		Entry("a deleted Secret", "Secret", func(secret *corev1.Secret, _ *corev1.PersistentVolumeClaim) { cluster.Remove(secret) }),
		Entry("a deleted key", "Secret", func(secret *corev1.Secret, _ *corev1.PersistentVolumeClaim) {
			cluster.Edit(secret, func() { secret.Data = nil })
		}),
		Entry("a deleted volume", "PersistentVolumeClaim", func(_ *corev1.Secret, claim *corev1.PersistentVolumeClaim) {
			cluster.Remove(claim)
			cluster.Edit(claim, func() { claim.Finalizers = nil })
		}),
	)

	Context("with a setup", func() {
		var job *batchv1.Job
		BeforeEach(func() {
			cluster.Edit(shop, func() { shop.Spec.Image = v2 })
			job = awaitJob(shop, v2)
		})

		It("does not run it again when it succeeds, unseen, just as an inherited variable changes", func() {
			release := holdWatches("Job")
			cluster.Complete(job)
			mark := operator.Mark()
			cluster.Edit(shop, func() { shop.Spec.Env = append(shop.Spec.Env, v1alpha1.EnvVar{Name: "MORE"}) })
			Eventually(operator.Writes).WithArguments(mark).Should(ContainElement(HaveField("Resource", "jobs")))
			release()
			rollOut(shop)
			Expect(awaitJob(shop, v2).UID).To(Equal(job.UID))
		})

		DescribeTable("starts the next only once the last one's pod has gone", func(heldKinds ...string) {
			release := holdWatches(heldKinds...)
			pod := startPod(job.Spec.Template, waiting("setup", "ContainerCreating", ""))
			operator.settle()
			cluster.Edit(shop, func() { shop.Spec.Image = "example.com/shop:v3" })
			cluster.AwaitGone(job)
			operator.settle()
			Expect(jobsCreated()).To(HaveLen(2))
			release()
			cluster.Remove(pod)
			awaitJob(shop, "example.com/shop:v3")
		}, Entry("that is still being created"), Entry("that the cache has yet to see", "Pod"))

		It("goes by its own container, and ends a sidecar that outlives that", func() {
			startPod(job.Spec.Template, up("mesh"), exited("setup", 0, 0))
			cluster.Await(deploymentOf(shop, "app"), haveImage(v2))
			cluster.AwaitGone(job)
			rollOut(shop)
			Expect(jobsCreated()).To(HaveLen(2))
		})

		It("fails beside a sidecar too", func() {
			startPod(job.Spec.Template, up("mesh"), exited("setup", 1, 0))
			cluster.Await(shop, HaveReason(v1alpha1.ReasonSetupFailed, "code 1"))
		})
	})
})
