package manager_test

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	admissionv1 "k8s.io/api/admission/v1"
	registrationv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	. "neuralops.ca/preview-operator/test/harness"
)

// injectSidecars registers a webhook that puts a container ahead of ours, and moves our image to a mirror.
func injectSidecars(probe *appsv1.Deployment) {
	server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		defer GinkgoRecover()
		var review admissionv1.AdmissionReview
		var deployment appsv1.Deployment
		Expect(json.NewDecoder(request.Body).Decode(&review)).To(Succeed())
		Expect(json.Unmarshal(review.Request.Object.Raw, &deployment)).To(Succeed())
		if pod := &deployment.Spec.Template.Spec; len(pod.Containers) == 1 {
			pod.Containers[0].Image = "mirror.example.com/" + pod.Containers[0].Image
			pod.Containers = append([]corev1.Container{{Name: "sidecar", Image: "mesh"}}, pod.Containers...)
		}
		response := admission.PatchResponseFromRaw(review.Request.Object.Raw, Must(json.Marshal(deployment)))
		Expect(response.Complete(admission.Request{AdmissionRequest: *review.Request})).To(Succeed())
		review.Response = &response.AdmissionResponse
		Expect(json.NewEncoder(w).Encode(review)).To(Succeed())
	}))
	configuration := &registrationv1.MutatingWebhookConfiguration{ObjectMeta: Meta("", namespace), Webhooks: []registrationv1.MutatingWebhook{{
		Name: "mesh.example.com", AdmissionReviewVersions: []string{"v1"}, SideEffects: new(registrationv1.SideEffectClassNone),
		ClientConfig:      registrationv1.WebhookClientConfig{URL: &server.URL, CABundle: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})},
		NamespaceSelector: &metav1.LabelSelector{MatchLabels: map[string]string{corev1.LabelMetadataName: namespace}},
		Rules: []registrationv1.RuleWithOperations{{
			Operations: []registrationv1.OperationType{registrationv1.Create, registrationv1.Update},
			Rule:       registrationv1.Rule{APIGroups: []string{"apps"}, APIVersions: []string{"v1"}, Resources: []string{"deployments"}},
		}},
	}}}
	cluster.Add(configuration)
	DeferCleanup(server.Close)
	DeferCleanup(func() { cluster.Remove(configuration) })
	Eventually(func() (*appsv1.Deployment, error) {
		trial := &appsv1.Deployment{ObjectMeta: Meta(namespace, "trial"), Spec: *probe.Spec.DeepCopy()}
		return trial, cluster.Create(ctx, trial, client.DryRunAll)
	}).Should(haveImage("mesh"))
}

// heldBody passes on a watch's events only while the lock is free.
type heldBody struct {
	io.ReadCloser
	hold *sync.RWMutex
}

func (b heldBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer)
	b.hold.RLock()
	defer b.hold.RUnlock()
	return n, err
}

// holdWatches restarts the manager, and keeps events about these kinds from it until release.
func holdWatches(kinds ...string) (release func()) {
	operator.settle() // A request that the restart cut short would be missing from the Tap.
	var hold sync.RWMutex
	operator.Inject(func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
		response, err := send()
		for _, kind := range kinds {
			if err == nil && call.Verb == "WATCH" && call.Resource == strings.ToLower(kind)+"s" {
				response.Body = heldBody{response.Body, &hold}
			}
		}
		return response, err
	})
	operator.restart()
	operator.settle()
	hold.Lock()
	operator.heldKinds = kinds
	release = sync.OnceFunc(func() {
		operator.heldKinds = nil
		hold.Unlock()
	})
	DeferCleanup(release)
	return release
}

var _ = Describe("Repair", func() {
	var preview *v1alpha1.PreviewApp
	BeforeEach(func() { preview = running(Preview(namespace, "checkout")) })

	DescribeTable("undoes an edit to the Deployment, and keeps other people's metadata", func(tamper func(*appsv1.DeploymentSpec, *corev1.Container)) {
		deployment := deploymentOf(preview, "app")
		before := deployment.Spec.DeepCopy()
		cluster.Edit(deployment, func() {
			tamper(&deployment.Spec, &deployment.Spec.Template.Spec.Containers[0])
			deployment.Labels["team"], deployment.Annotations = "a", map[string]string{"note": "mine"}
		})
		cluster.Await(deployment, HaveField("Spec", *before))
		Expect(deployment.Labels).To(HaveKey("team"))
		Expect(deployment.Annotations).To(Equal(map[string]string{"note": "mine"}))
		awaitEvent(preview, corev1.EventTypeNormal, "Repaired")
	},
		Entry("replicas", func(spec *appsv1.DeploymentSpec, _ *corev1.Container) { spec.Replicas = new(int32(0)) }),
		Entry("pausing", func(spec *appsv1.DeploymentSpec, _ *corev1.Container) { spec.Paused = true }),
		Entry("a command", func(_ *appsv1.DeploymentSpec, c *corev1.Container) { c.Command = []string{"sh"} }),
		Entry("a variable", func(_ *appsv1.DeploymentSpec, c *corev1.Container) { c.Env = append(c.Env, corev1.EnvVar{Name: "X"}) }),
		Entry("a container", func(spec *appsv1.DeploymentSpec, _ *corev1.Container) {
			spec.Template.Spec.Containers = append(spec.Template.Spec.Containers, corev1.Container{Name: "more", Image: "more"})
		}),
	)

	DescribeTable("undoes an edit to the Service, and keeps its address", func(tamper func(*corev1.ServiceSpec)) {
		service := serviceOf(preview, "app")
		before := service.Spec.DeepCopy()
		cluster.Edit(service, func() { tamper(&service.Spec) })
		cluster.Await(service, HaveField("Spec", *before))
	},
		Entry("a key in the selector", func(spec *corev1.ServiceSpec) { spec.Selector["more"] = "x" }),
		Entry("a load balancer", func(spec *corev1.ServiceSpec) { spec.Type = corev1.ServiceTypeLoadBalancer }),
		Entry("an external name", func(spec *corev1.ServiceSpec) {
			*spec = corev1.ServiceSpec{Type: corev1.ServiceTypeExternalName, ExternalName: "example.com"}
		}),
	)

	It("brings back deleted children, the Service at its old address", func() {
		deployment, service := deploymentOf(preview, "app"), serviceOf(preview, "app")
		cluster.Remove(deployment, service)
		cluster.Await(deployment, HaveField("UID", Not(Equal(deployment.UID))))
		cluster.Await(service, HaveField("UID", Not(Equal(service.UID))), HaveField("Spec.ClusterIP", service.Spec.ClusterIP))
	})

	It("undoes an edit that was made while the manager was down", func() {
		operator.stop()
		deployment := deploymentOf(preview, "app")
		cluster.Edit(deployment, func() { deployment.Spec.Template.Spec.Containers[0].Image = "other" })
		operator.start()
		cluster.Await(deployment, haveImage(Image))
	})

	It("lets kubectl rollout restart through", func() {
		deployment, mark := deploymentOf(preview, "app"), operator.settle()
		cluster.Edit(deployment, func() { deployment.Spec.Template.Annotations["kubectl.kubernetes.io/restartedAt"] = "now" })
		cluster.Await(preview, HaveReason(v1alpha1.ReasonRollingOut))
		rollOut(preview)
		Expect(operator.Writes(mark)).To(HaveEach(HaveField("Resource", "previewapps/status")))
	})

	It("accepts what a webhook adds, and still lands a new image", func() {
		injectSidecars(deploymentOf(preview, "app"))
		meshed := running(Preview(namespace, "meshed"))
		mark := operator.settle()
		operator.restart()
		poke(meshed)
		operator.settle()
		Expect(operator.Work(mark)).To(BeEmpty())
		cluster.Edit(meshed, func() { meshed.Spec.Image = "shop:2" })
		rollOut(meshed)
		Expect(deploymentOf(meshed, "app")).To(And(haveImage("mesh"), haveImage("mirror.example.com/shop:2")))
	})

	It("slows down in a fight, says so, and wins in the end", func() {
		operator.clock.set(time.Now())
		deployment, mark := deploymentOf(preview, "app"), operator.settle()
		for range 7 {
			cluster.Edit(deployment, func() { deployment.Spec.Replicas = new(int32(3)) })
			operator.settle()
		}
		awaitEvent(preview, corev1.EventTypeWarning, "RepairsSlowed")
		Expect(len(operator.Since(mark, func(c Call) bool { return c.Resource == "deployments" && c.Write() && c.Code == 200 }))).To(BeNumerically("<=", 5))
		operator.clock.set(operator.clock.Now().Add(converge.RepairInterval))
		poke(preview)
		cluster.Await(deployment, haveReplicas(1))
	})

	It("makes each child once, and shows no failure, when their events come later than several retries", func() {
		release := holdWatches("Deployment", "Service")
		late, mark := Preview(namespace, "late"), operator.Mark()
		cluster.Add(late)
		cluster.Await(late, HaveReason(v1alpha1.ReasonRollingOut))
		poke(late)
		for range 3 {
			operator.settle()
		}
		release()
		operator.settle()
		Expect(operator.Work(mark)).To(HaveLen(4), "three children and one status")
		cluster.Await(late, HaveReason(v1alpha1.ReasonRollingOut))
		rollOut(late)
	})

	It("makes no request for 40 settled previews, through forced passes, a later clock and a restart", func() {
		var previews []*v1alpha1.PreviewApp
		for i := range 40 {
			p := Preview(namespace, fmt.Sprint("settled-", i))
			if i%10 == 0 {
				p.Spec.Files = []v1alpha1.Files{{MountPath: "/etc/shop", ConfigMap: "missing"}}
			}
			cluster.Add(p)
			previews = append(previews, p)
		}
		for _, p := range previews {
			cluster.Await(p, HaveField("Status.Phase", Not(BeEmpty())))
		}
		cluster.Complete(cluster.Runnables(namespace)[:20]...)
		mark := operator.settle()
		operator.clock.set(time.Now().Add(time.Hour))
		for _, p := range previews[:20] {
			poke(p)
		}
		operator.restart()
		operator.settle()
		Expect(operator.Work(mark)).To(BeEmpty())
	})
})
