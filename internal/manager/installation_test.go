package manager_test

import (
	"context"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/api/meta"
	clientrest "k8s.io/client-go/rest"
	ctrl "sigs.k8s.io/controller-runtime"

	"neuralops.ca/preview-operator/internal/manager"
	"neuralops.ca/preview-operator/internal/process/settings"
	. "neuralops.ca/preview-operator/test/harness"
)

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

// installation is the operator in one namespace. Its Tap and its clock outlast a restart of its manager.
type installation struct {
	Tap
	clock testClock
	env   map[string]string
	user  string
	// ownImage is what a manager would read from its pod.
	ownImage settings.OwnImage
	// dnsServers are what it would read there too. Without them, no pod gets a name server.
	dnsServers []string
	// forbids is set by a spec that has the API server refuse something on purpose.
	forbids bool
	// heldKinds are those whose events a spec is keeping from the manager.
	heldKinds []string

	manager observedManager
	stop    func()
}

// observedManager is a real manager whose queues and watches the tests can see.
type observedManager struct {
	ctrl.Manager
	*Queues
	*Watches
}

func install(namespace string) *installation {
	i := &installation{env: map[string]string{"WATCH_NAMESPACE": namespace}, user: cluster.Grant(namespace, "config/rbac/role.yaml")}
	i.ownImage.Name = "operator:1"
	i.start()
	DeferCleanup(func() {
		i.stop()
		Expect(i.Since(0, func(call Call) bool { return call.Code == http.StatusForbidden && !i.forbids })).To(BeEmpty(), "the Role must allow every request")
	})
	return i
}

func (i *installation) settings() settings.Settings {
	s := Must(settings.Parse(func(name string) string { return i.env[name] }, ""))
	s.OwnImage, s.DNSServers = i.ownImage, i.dnsServers
	return s
}

// sharedMapper saves each manager from reading the API server's whole discovery document again.
var sharedMapper = sync.OnceValues(func() (meta.RESTMapper, error) {
	return manager.Options(settings.Settings{}).MapperProvider(cluster.Config, Must(clientrest.HTTPClientFor(cluster.Config)))
})

func (i *installation) start() {
	config := cluster.As(i.user)
	config.Wrap(i.Wrap)
	mgr := observedManager{Queues: &Queues{}, Watches: &Watches{}}
	options := manager.Options(i.settings())
	options.Metrics.BindAddress, options.Controller.SkipNameValidation, options.Cache.NewInformer = "0", new(true), mgr.NewInformer
	options.MapperProvider = func(*clientrest.Config, *http.Client) (meta.RESTMapper, error) { return sharedMapper() }
	mgr.Manager = Must(ctrl.NewManager(config, options))
	running, cancel := context.WithCancel(ctx)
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

// settle proves that the manager will change nothing more unless something else happens, and returns a mark for that moment.
// The manager has then handled every event and has no pass under way. Its pending retries and rechecks have been run early,
// though with no change to its clock, and they have written nothing.
func (i *installation) settle() (mark int) {
	GinkgoHelper()
	const longestRetry = 30 * time.Second
	awaitIdle := func() {
		Eventually(i.manager.Idle).WithPolling(2*time.Millisecond).Should(BeTrue(), "the queues must empty")
	}
	runTimers := func(within time.Duration) {
		i.manager.RunTimers(within)
		awaitIdle()
	}
	Eventually(func(g Gomega) {
		awaitIdle()
		start := i.Mark()
		g.Expect(slices.DeleteFunc(i.manager.Behind(), func(kind string) bool { return slices.Contains(i.heldKinds, kind) })).To(BeEmpty(), "unhandled events")
		runTimers(time.Second)
		g.Expect(i.Work(start)).To(BeEmpty(), "requests at rest")
		runTimers(longestRetry) // A slow recheck may read, and a slow retry may fail again.
		g.Expect(i.Writes(start)).NotTo(ContainElement(HaveField("Code", BeElementOf(http.StatusOK, http.StatusCreated, http.StatusAccepted))), "writes by a timer")
	}).WithPolling(5 * time.Millisecond).Should(Succeed())
	return i.Mark()
}
