package manager_test

import (
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/cli-utils/pkg/kstatus/status"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
)

// kstatus is what Flux and kubectl-like tools make of an object. It takes nothing but unstructured ones.
func kstatus(object client.Object) status.Status {
	return Must(status.Compute(&unstructured.Unstructured{Object: Must(runtime.DefaultUnstructuredConverter.ToUnstructured(object))})).Status
}

var _ = Describe("A PreviewApp", func() {
	It("costs four writes and no read", func() {
		preview, mark := Preview(namespace, "checkout"), operator.settle()
		cluster.Add(preview)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut))
		operator.settle()
		Expect(operator.Work(mark)).To(Equal([]Call{
			{Verb: "POST", Resource: "networkpolicies", Code: 201}, {Verb: "POST", Resource: "services", Code: 201},
			{Verb: "POST", Resource: "deployments", Code: 201}, {Verb: "PUT", Resource: "previewapps/status", Code: 200},
		}))
	})

	It("restarts no pod although its first status is lost", func() {
		operator.Inject(failingUpdates("previewapps/status"))
		preview := Preview(namespace, "checkout")
		cluster.Add(preview)
		deployment := deploymentOf(preview, "app")
		operator.stop()
		operator.Inject(nil)
		operator.start()
		rollOut(preview)
		Expect(deploymentOf(preview, "app").Generation).To(Equal(deployment.Generation))
	})

	It("says in its status where and what it runs", func() {
		preview := Preview(namespace, "checkout")
		preview.Labels, preview.Annotations = map[string]string{"team": "a"}, map[string]string{"team": "a"}
		running(preview)
		name := "checkout-" + string(preview.UID)[:8]
		Expect(preview.Status).To(And(
			HaveField("Phase", v1alpha1.PhaseReady), HaveField("URL", "http://checkout.localhost:8080"), HaveField("Image", Image),
			HaveField("ServiceName", name), HaveField("DeploymentName", name), HaveField("ReadyReplicas", int32(1)),
			HaveField("ExpiresAt.Time", BeTemporally("==", preview.CreationTimestamp.Add(2*time.Hour))),
		))
		Expect(cluster.Children(preview)).To(And(HaveLen(3), HaveEach(And(
			HaveField("GetLabels()", HaveKeyWithValue(v1alpha1.LabelExcludeFromBackup, "true")),
			HaveField("GetLabels()", Not(HaveKey("team"))), HaveField("GetAnnotations()", Not(HaveKey("team"))),
		))))
		Expect(preview.Finalizers).To(BeEmpty())
		awaitEvent(preview, corev1.EventTypeNormal, v1alpha1.ReasonAvailable)
	})

	It("reads right to kstatus all through its life", func() {
		preview := Preview(namespace, "checkout")
		cluster.Add(preview)
		Expect(kstatus(preview)).To(Equal(status.InProgressStatus))
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut))
		Expect(kstatus(preview)).To(Equal(status.InProgressStatus))
		rollOut(preview)
		Expect(kstatus(preview)).To(Equal(status.CurrentStatus))
		cluster.Edit(preview, func() { preview.Spec.Image = "Upper/Case" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonInvalidImage, "lower case"))
		Expect(kstatus(preview)).To(Equal(status.FailedStatus))
	})

	It("rolls the same Deployment, and is not Ready while an old pod is left", func() {
		preview := running(Preview(namespace, "checkout"))
		deployment := deploymentOf(preview, "app")
		cluster.Edit(preview, func() { preview.Spec.Image = "shop:2" })
		cluster.Await(deployment, haveImage("shop:2"), HaveField("UID", deployment.UID))
		deployment.Status = appsv1.DeploymentStatus{ObservedGeneration: deployment.Generation, Replicas: 2, UpdatedReplicas: 1, ReadyReplicas: 1, AvailableReplicas: 1}
		Expect(cluster.Status().Update(ctx, deployment)).To(Succeed())
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut), HaveField("Status.Replicas", int32(2)), HaveField("Status.Image", Image))
		deployment.Status.ObservedGeneration = 0
		cluster.Complete(deployment)
		cluster.Await(preview, HaveReason(v1alpha1.ReasonAvailable), HaveField("Status.Image", "shop:2"))
	})

	It("scales through the scale subresource, within its bounds", func() {
		preview := running(Preview(namespace, "checkout"))
		scale := func(replicas int32) error {
			body := &autoscalingv1.Scale{ObjectMeta: Meta(namespace, "checkout"), Spec: autoscalingv1.ScaleSpec{Replicas: replicas}}
			return cluster.SubResource("scale").Update(ctx, preview, client.WithSubResourceBody(body))
		}
		Expect(scale(3)).To(Succeed())
		cluster.Await(deploymentOf(preview, "app"), haveReplicas(3))
		Expect(scale(4)).To(MatchError(ContainSubstring("less than or equal to 3")))
	})

	DescribeTable("runs under any legal name",
		func(name string) { Expect(running(Preview(namespace, name)).Status.ServiceName).NotTo(BeEmpty()) },
		Entry("a digit first", "123"), Entry("dots", "v1.2.3"), Entry("253 characters", strings.Repeat("abcdefgh-", 28)+"z"),
	)

	It("never shares children or pods with a predecessor of the same name", func() {
		first := running(Preview(namespace, "checkout"))
		cluster.Remove(first)
		second := running(Preview(namespace, "checkout"))
		Expect(second.Status.DeploymentName).NotTo(Equal(first.Status.DeploymentName))
		Expect(second.Status.Selector).NotTo(Equal(first.Status.Selector))
	})

	It("leaves a successor untouched when it is replaced in the middle of a pass", func() {
		first, second := Preview(namespace, "checkout"), Preview(namespace, "checkout")
		second.Spec.Image = "shop:2"
		replaced := make(chan struct{})
		operator.Inject(once("POST", "deployments", func() {
			cluster.Remove(Preview(namespace, "checkout"))
			cluster.Add(second)
			close(replaced)
		}))
		cluster.Add(first)
		Eventually(replaced).Should(BeClosed())
		rollOut(second)
		Expect(second.Status.DeploymentName).To(HaveSuffix(string(second.UID)[:8]))
		Expect(deploymentOf(second, "app")).To(haveImage("shop:2"))
		// What the first pass made names its owner, so the garbage collector takes it.
		Expect(cluster.Objects(namespace)).To(HaveLen(len(cluster.Children(first)) + len(cluster.Children(second))))
	})

	It("never touches a foreign object with its child's name, not even at expiry", func() {
		operator.stop()
		preview := Preview(namespace, "checkout")
		cluster.Add(preview)
		foreign := &corev1.Service{ObjectMeta: childMeta(preview, "app"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 1}}}}
		cluster.Add(foreign)
		operator.start()
		cluster.Await(preview, HaveReason(v1alpha1.ReasonNameConflict, "Service "+foreign.Name))
		cluster.Edit(preview, func() { preview.Spec.ExpiresAt = &metav1.Time{Time: time.Unix(1e9, 0)} })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonExpired))
		Expect(serviceOf(preview, "app").ResourceVersion).To(Equal(foreign.ResourceVersion))
	})

	It("is handled only by the install in its own namespace", func() {
		elsewhere, nowhere := cluster.Namespace("other", "restricted"), cluster.Namespace("bare", "restricted")
		install(elsewhere)
		mark, ignored := operator.settle(), Preview(nowhere, "checkout")
		cluster.Add(ignored)
		running(Preview(elsewhere, "checkout"))
		Expect(operator.Work(mark)).To(BeEmpty())
		cluster.Await(ignored, HaveField("Status.ObservedGeneration", int64(-1)))
	})
})

var _ = Describe("A WebApp", func() {
	var app *v1alpha1.WebApp
	BeforeEach(func() {
		app = running(Only[*v1alpha1.WebApp](Load("config/samples/platform_v1alpha1_webapp.yaml", namespace)))
	})

	It("gives its children its own name and its own port", func() {
		Expect(app.Status).To(And(HaveField("DeploymentName", app.Name), HaveField("ServiceName", app.Name), HaveField("ReadyReplicas", int32(2)),
			HaveField("URL", "http://greeting-service--app.localhost:8080")))
		Expect(serviceOf(app, "app").Spec.Ports).To(ConsistOf(And(HaveField("Port", int32(8080)), HaveField("TargetPort.IntVal", int32(8080)))))
		Expect(deploymentOf(app, "app").Labels).NotTo(HaveKey(v1alpha1.LabelExcludeFromBackup))
	})

	It("has no deadline", func() {
		operator.clock.set(time.Now().AddDate(10, 0, 0))
		cluster.Edit(app, func() { app.Spec.Replicas = 5 })
		rollOut(app)
		Expect(deploymentOf(app, "app")).To(haveReplicas(5))
	})

	It("takes back its children after a restore, and restarts no pod", func() {
		deployment := deploymentOf(app, "app")
		children := cluster.Children(app)
		cluster.Remove(app)
		operator.settle()
		for _, child := range children {
			cluster.Edit(child, func() { child.SetOwnerReferences(nil) })
		}
		restored := running(&v1alpha1.WebApp{ObjectMeta: Meta(namespace, app.Name), Spec: app.Spec})
		Expect(cluster.Children(restored)).To(HaveLen(2))
		Expect(deploymentOf(restored, "app")).To(And(HaveField("UID", deployment.UID), HaveField("Generation", deployment.Generation)))
	})

	It("waits for a foreign object to give up its name", func() {
		foreign := &corev1.Service{ObjectMeta: Meta(namespace, "taken"), Spec: corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 1}}}}
		other := &v1alpha1.WebApp{ObjectMeta: Meta(namespace, "taken"), Spec: app.Spec}
		cluster.Add(foreign, other)
		cluster.Await(other, HaveReason(v1alpha1.ReasonNameConflict))
		cluster.Remove(foreign)
		rollOut(other)
	})
})
