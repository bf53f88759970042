package manager_test

import (
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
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

// testClock runs with the wall clock, unless a spec sets it.
type testClock struct{ fixed atomic.Pointer[time.Time] }

func (c *testClock) Since(t time.Time) time.Duration { return c.Now().Sub(t) }
func (c *testClock) set(t time.Time)                 { c.fixed.Store(&t) }

func (c *testClock) Now() time.Time {
	if fixed := c.fixed.Load(); fixed != nil {
		return *fixed
	}
	return time.Now()
}

type installation struct {
	Tap
	clock testClock
	env   map[string]string
	user  string
	// ownImage is empty, as for a manager outside a pod, unless a spec sets it.
	ownImage settings.OwnImage
	// forbids is set by a spec that has the API server refuse something on purpose.
	forbids bool
	stop    func()
	manager ctrl.Manager
}

func install(namespace string) *installation {
	i := &installation{env: map[string]string{"WATCH_NAMESPACE": namespace}, user: cluster.Grant(namespace, "config/rbac/role.yaml")}
	i.start()
	DeferCleanup(func() {
		i.stop()
		Expect(i.Since(0, func(call Call) bool { return call.Code == http.StatusForbidden && !i.forbids })).To(BeEmpty(), "the Role must allow every request")
	})
	return i
}

func (i *installation) settings() settings.Settings {
	s := Must(settings.Parse(func(name string) string { return i.env[name] }, ""))
	s.OwnImage = i.ownImage
	return s
}

func (i *installation) start() {
	config := cluster.As(i.user)
	config.Wrap(i.Wrap)
	options := manager.Options(i.settings())
	options.Metrics.BindAddress, options.Controller.SkipNameValidation = "0", new(true)
	running, cancel := context.WithCancel(ctx)
	mgr := Must(ctrl.NewManager(config, options))
	Expect(manager.Setup(running, mgr, i.settings(), &i.clock)).To(Succeed())
	ended := make(chan error)
	go func() { ended <- mgr.Start(running) }()
	Expect(mgr.GetCache().WaitForCacheSync(running)).To(BeTrue())
	i.manager, i.stop = mgr, sync.OnceFunc(func() {
		cancel()
		Expect(<-ended).To(Succeed())
	})
}

// restart takes pairs of a setting's name and its value.
func (i *installation) restart(env ...string) {
	i.stop()
	for ; len(env) > 0; env = env[2:] {
		i.env[env[0]] = env[1]
	}
	i.start()
}

// quiet waits until the manager has stopped working, and returns a mark for that moment.
func (i *installation) quiet() (mark int) {
	GinkgoHelper()
	Eventually(func() []Call {
		mark = i.Mark()
		time.Sleep(400 * time.Millisecond)
		return i.Work(mark)
	}).Should(BeEmpty())
	return mark
}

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
		cluster.Complete(cluster.Children(app)...)
		return app, cluster.Refresh(app)
	}).Should(HaveReason(v1alpha1.ReasonAvailable))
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
	operator.quiet()
	for _, workload := range workloads {
		Expect(deploymentOf(app, workload)).To(haveReplicas(replicas), workload)
	}
}
