package converge_test

import (
	"context"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
	clocktesting "k8s.io/utils/clock/testing"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/yaml"

	"neuralops.ca/preview-operator/internal/manager/converge"
	. "neuralops.ca/preview-operator/test/harness"
)

func TestConverge(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Converge")
}

var (
	cluster APIServer
	ctx     = context.Background()
)

var _ = ShareAPIServer(&cluster)

// fixture is a Writer with a real cache, and an owner that is no preview.
type fixture struct {
	Tap
	*converge.Writer
	cache   cache.Cache
	clock   *clocktesting.FakePassiveClock
	owner   *corev1.ConfigMap
	records []converge.Record
}

func newFixture() *fixture {
	f := &fixture{clock: clocktesting.NewFakePassiveClock(time.Now()), owner: &corev1.ConfigMap{ObjectMeta: Meta(cluster.Namespace("converge", "baseline"), "owner")}}
	cluster.Add(f.owner)
	config := rest.CopyConfig(cluster.Config)
	config.Wrap(f.Wrap)
	f.cache = Must(cache.New(config, cache.Options{Scheme: Scheme, DefaultNamespaces: map[string]cache.Config{f.owner.Namespace: {}}, DefaultTransform: func(item any) (any, error) {
		if object, ok := item.(client.Object); ok {
			converge.Strip(object)
		}
		return item, nil
	}}))
	running, stop := context.WithCancel(ctx)
	DeferCleanup(stop)
	Expect(converge.Index(running, f.cache)).To(Succeed())
	go func() { _ = f.cache.Start(running) }()
	Expect(f.cache.WaitForCacheSync(running)).To(BeTrue())
	cached := Must(client.New(config, client.Options{Scheme: Scheme, Cache: &client.CacheOptions{Reader: f.cache}}))
	f.Writer = converge.NewWriter(cached, Must(client.New(config, client.Options{Scheme: Scheme})), f.clock)
	return f
}

// catchUp waits until the cache has every child as the API server does.
func (f *fixture) catchUp() {
	GinkgoHelper()
	versions := func(objects []client.Object) (all []string) {
		for _, object := range objects {
			if metav1.IsControlledBy(object, f.owner) {
				all = append(all, object.GetResourceVersion())
			}
		}
		return slices.Sorted(slices.Values(all))
	}
	Eventually(func() bool {
		return slices.Equal(versions(Must(f.Children(ctx, f.owner))), versions(cluster.Objects(f.owner.Namespace)))
	}).Should(BeTrue())
}

// pass runs one pass over a cache that is up to date, and keeps its records for the next.
func (f *fixture) pass(run func(*converge.Pass)) (pass *converge.Pass, calls []Call) {
	GinkgoHelper()
	f.catchUp()
	pass, mark := f.Begin(f.owner, f.records, nil), f.Mark()
	run(pass)
	f.records = pass.Records()
	return pass, f.Work(mark)
}

func (f *fixture) ensure(want client.Object) (*converge.Pass, []Call) {
	GinkgoHelper()
	return f.pass(func(pass *converge.Pass) { Must(pass.Ensure(ctx, want)) })
}

// child reads a manifest, and makes it the owner's.
func (f *fixture) child(manifest string) client.Object {
	object := Decode(Must(yaml.YAMLToJSON([]byte(manifest))))[0]
	object.SetNamespace(f.owner.Namespace)
	object.SetName("child")
	object.SetLabels(map[string]string{"ours": "yes"})
	object.SetOwnerReferences([]metav1.OwnerReference{*metav1.NewControllerRef(f.owner, corev1.SchemeGroupVersion.WithKind("ConfigMap"))})
	return object
}

// stored reads the API server's copy of a child.
func stored[T client.Object](like T) T {
	GinkgoHelper()
	object, _ := like.DeepCopyObject().(T)
	Expect(cluster.Refresh(object)).To(Succeed())
	return object
}
