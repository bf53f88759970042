package source

import (
	"context"
	"slices"
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	watches "sigs.k8s.io/controller-runtime/pkg/source"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/manager/registries"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/registry"
	"neuralops.ca/preview-operator/internal/spec/grant"
)

// workers is far more than there are sources, so that a forge that hangs holds up only its own source.
const workers = 64

// cachedBytes has room for the folders of some 200,000 files.
const cachedBytes = 32 << 20

type requestQueue = workqueue.TypedRateLimitingInterface[reconcile.Request]

// Setup adds the reconciler to a manager.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	r.images, r.logins = registry.NewReader(registry.InMemory(), registry.DefaultPatience), registries.NewLogins(r.Live, r.Settings, r.Clock)
	r.objects = forge.NewCache(cachedBytes)
	return loop.New(mgr, "previewsource", workers, 30*time.Second).WithEventFilter(r.Writer.Observer()).
		For(&v1alpha1.PreviewSource{}).
		Watches(&v1alpha1.PreviewSource{}, handler.Funcs{
			UpdateFunc: func(_ context.Context, update event.UpdateEvent, _ requestQueue) {
				if update.ObjectNew.GetGeneration() != update.ObjectOld.GetGeneration() {
					r.interrupt(update.ObjectNew.GetName())
				}
			},
			DeleteFunc: func(_ context.Context, deletion event.DeleteEvent, _ requestQueue) {
				r.interrupt(deletion.Object.GetName())
			},
		}).
		Owns(&v1alpha1.PreviewApp{}).
		Watches(&v1alpha1.PreviewSnapshot{}, r.sourcesWithBaseline()).
		Watches(converge.Metadata(workload.Secret), r.dependentSources(workload.Secret)).
		Watches(converge.Metadata(workload.ConfigMap), r.dependentSources(workload.ConfigMap)).
		WatchesRawSource(watches.Func(func(ctx context.Context, queue requestQueue) error {
			r.running, r.queue = ctx, queue
			return nil
		})).
		Complete(r)
}

// interrupt ends the poll of a source's pass, if one is under way.
func (r *Reconciler) interrupt(name string) {
	entry, _ := r.interrupts.Load(name)
	if cancel, running := entry.(context.CancelFunc); running {
		cancel()
	}
}

func (r *Reconciler) dependentSources(kind string) handler.EventHandler {
	return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []reconcile.Request {
		return r.sourcesThat(ctx, func(spec *v1alpha1.PreviewSourceSpec) bool {
			return dependsOn(spec, workload.Object{Kind: kind, Name: object.GetName()})
		})
	})
}

func (r *Reconciler) sourcesThat(ctx context.Context, match func(*v1alpha1.PreviewSourceSpec) bool) (requests []reconcile.Request) {
	var sources v1alpha1.PreviewSourceList
	_ = r.Client.List(ctx, &sources, client.UnsafeDisableDeepCopy) // A cache fails only while it stops.
	for i := range sources.Items {
		if match(&sources.Items[i].Spec) {
			requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&sources.Items[i])})
		}
	}
	return requests
}

// dependsOn reports whether a pass over the source reads the object.
func dependsOn(spec *v1alpha1.PreviewSourceSpec, object workload.Object) bool {
	return object == workload.Object{Kind: workload.Secret, Name: string(spec.SecretRef.Name)} || spec.From != nil &&
		slices.ContainsFunc(spec.From.EnvFrom, func(entry v1alpha1.SourceEnvFrom) bool { return grant.ObjectOf(entry.EnvFromSource) == object })
}
