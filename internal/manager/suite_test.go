package manager_test

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestControllers(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Controllers")
}

var (
	cluster APIServer
	// Each spec has a namespace of its own, and a manager for it that has only the shipped Role.
	namespace string
	operator  *installation
	ctx       = context.Background()
)

var _ = ShareAPIServer(&cluster)

var _ = BeforeEach(func() {
	namespace = cluster.Namespace("test", "restricted")
	operator = install(namespace)
})

var pokes atomic.Int64

// poke forces a pass, as a timer would have if the clock had really moved.
func poke(object client.Object) {
	GinkgoHelper()
	cluster.Edit(object, func() {
		annotations := object.GetAnnotations()
		if annotations == nil {
			annotations = map[string]string{}
		}
		annotations["poke"] = strconv.FormatInt(pokes.Add(1), 10)
		object.SetAnnotations(annotations)
	})
}

// rollOut completes an app's Deployments and Jobs until it is Ready.
func rollOut(app v1alpha1.App) {
	GinkgoHelper()
	Eventually(func() (v1alpha1.App, error) {
		completeChildren(app)
		return app, cluster.Refresh(app)
	}).Should(HaveReason(v1alpha1.ReasonAvailable))
}

// completeChildren may miss a child that has only just changed, so call it until the result shows.
func completeChildren(app v1alpha1.App) {
	cluster.Complete(slices.DeleteFunc(cluster.Runnables(app.GetNamespace()), func(child client.Object) bool {
		return !metav1.IsControlledBy(child, app) || child.GetDeletionTimestamp() != nil
	})...)
}

func running[T v1alpha1.App](app T) T {
	GinkgoHelper()
	cluster.Add(app)
	rollOut(app)
	return app
}

func childMeta(app v1alpha1.App, workload string) metav1.ObjectMeta {
	return Meta(app.GetNamespace(), render.Name(app, workload))
}

func existing[T client.Object](object T) T {
	GinkgoHelper()
	cluster.Await(object)
	return object
}

func deploymentOf(app v1alpha1.App, workload string) *appsv1.Deployment {
	GinkgoHelper()
	return existing(&appsv1.Deployment{ObjectMeta: childMeta(app, workload)})
}

func serviceOf(app v1alpha1.App, workload string) *corev1.Service {
	GinkgoHelper()
	return existing(&corev1.Service{ObjectMeta: childMeta(app, workload)})
}

func haveReplicas(n int) OmegaMatcher {
	return HaveField("Spec.Replicas", HaveValue(BeEquivalentTo(n)))
}

func haveImage(image string) OmegaMatcher {
	return HaveField("Spec.Template.Spec.Containers", ContainElement(HaveField("Image", image)))
}

func awaitEvent(object client.Object, eventType, reason string) {
	GinkgoHelper()
	Eventually(cluster.Events).WithArguments(object).Should(ContainElement(And(HaveField("Type", eventType), HaveField("Reason", reason))))
}

// once runs an action just before the first call with this verb and resource.
func once(verb, resource string, action func()) Fault {
	action = sync.OnceFunc(action)
	return func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
		defer GinkgoRecover()
		if call.Verb == verb && call.Resource == resource {
			action()
		}
		return send()
	}
}

// failingUpdates fails every update of a resource.
func failingUpdates(resource string) Fault {
	return func(call Call, send func() (*http.Response, error)) (*http.Response, error) {
		if call.Verb == http.MethodPut && call.Resource == resource {
			return nil, errors.New("no luck")
		}
		return send()
	}
}

// terminate deletes a pod, which stays, as if its process were slow to stop, until the function that it returns is called.
func terminate(pod *corev1.Pod) (finish func()) {
	GinkgoHelper()
	cluster.Edit(pod, func() { pod.Finalizers = []string{"example.com/slow"} })
	cluster.Remove(pod)
	return func() { cluster.Edit(pod, func() { pod.Finalizers = nil }) }
}

// remainAt checks that the manager, once it has come to rest, has left these workloads with so many replicas.
func remainAt(replicas int, app v1alpha1.App, workloads ...string) {
	GinkgoHelper()
	for _, workload := range workloads {
		cluster.Await(deploymentOf(app, workload), haveReplicas(replicas))
	}
	operator.settle()
	for _, workload := range workloads {
		Expect(deploymentOf(app, workload)).To(haveReplicas(replicas), workload)
	}
}
