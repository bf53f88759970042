// Package activity reads the ConfigMap in which routers report traffic.
package activity

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
)

// Reconciler creates that ConfigMap, and drops the entries of apps that are gone.
type Reconciler struct {
	Client    client.Client
	Live      client.Reader
	Namespace string
	Clock     clock.PassiveClock
	Events    *events.Recorder

	// cache holds this one ConfigMap with its data. The manager's own cache has only the metadata of ConfigMaps.
	cache cache.Cache
	key   client.ObjectKey
	// interruptedAt is the last time at which routers may have been unable to report: at start-up, after a failed request, or after a refused write.
	interruptedAt  atomic.Pointer[time.Time]
	lastWriteCheck writeCheck
}

// Setup adds the reconciler to a manager. Call it before any other method.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	r.key = client.ObjectKey{Namespace: r.Namespace, Name: v1alpha1.ActivityConfigMap}
	r.interruptedAt.Store(new(r.Clock.Now()))
	var err error
	r.cache, err = cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultNamespaces:    map[string]cache.Config{r.key.Namespace: {}},
		DefaultFieldSelector: fields.OneTermEqualSelector("metadata.name", r.key.Name),
		DefaultTransform:     cache.TransformStripManagedFields(),
	})
	if err != nil {
		return err
	}
	if err := mgr.Add(r.cache); err != nil {
		return err
	}
	theConfigMap := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: r.key}}
	})
	appsThatMaySleep := builder.WithPredicates(predicate.NewPredicateFuncs(func(object client.Object) bool {
		app, _ := object.(v1alpha1.App)
		return lifecycle.IdleTime(app) > 0
	}), predicate.GenerationChangedPredicate{})
	build := loop.New(mgr, "activity", 1, 30*time.Second).WatchesRawSource(source.Kind[client.Object](r.cache, &corev1.ConfigMap{}, theConfigMap))
	for _, kind := range index.AppKinds {
		build = build.Watches(kind.New(), theConfigMap, appsThatMaySleep)
	}
	return build.Complete(r)
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	var before corev1.ConfigMap
	if err := r.cache.Get(ctx, r.key, &before); apierrors.IsNotFound(err) {
		created := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: r.key.Namespace, Name: r.key.Name, Labels: map[string]string{
			v1alpha1.LabelManagedBy: v1alpha1.ManagedBy, v1alpha1.LabelExcludeFromBackup: "true",
		}}}
		return reconcile.Result{}, client.IgnoreAlreadyExists(r.Client.Create(ctx, created))
	} else if err != nil {
		return reconcile.Result{}, err
	}
	after := before.DeepCopy()
	maps.DeleteFunc(after.Data, func(uid, _ string) bool {
		return !slices.ContainsFunc(index.AppKinds, func(kind index.AppKind) bool { return kind.Find(ctx, r.Client, index.BySleeperUID, uid) != nil })
	})
	if len(after.Data) == len(before.Data) {
		return reconcile.Result{}, nil
	}
	// A patch that removes the last entry clears the whole map. Without the lock it would also erase a wake that a router has just written.
	err := r.Client.Patch(ctx, after, client.MergeFromWithOptions(&before, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, client.IgnoreNotFound(err)
}

// Changes enqueues the apps whose entry has changed, ahead of other work, since a visitor may be waiting.
func (r *Reconciler) Changes(kind index.AppKind) source.Source {
	enqueue := func(ctx context.Context, q loop.Queue, before, after map[string]string) {
		for uid, until := range after {
			if before[uid] != until {
				enqueueFirst(q, kind.Find(ctx, r.Client, index.BySleeperUID, uid))
			}
		}
	}
	return source.Kind(r.cache, &corev1.ConfigMap{}, handler.TypedFuncs[*corev1.ConfigMap, reconcile.Request]{
		CreateFunc: func(ctx context.Context, e event.TypedCreateEvent[*corev1.ConfigMap], q loop.Queue) {
			enqueue(ctx, q, nil, e.Object.Data)
		},
		UpdateFunc: func(ctx context.Context, e event.TypedUpdateEvent[*corev1.ConfigMap], q loop.Queue) {
			enqueue(ctx, q, e.ObjectOld.Data, e.ObjectNew.Data)
		},
	})
}

// enqueueFirst puts requests ahead of all others.
func enqueueFirst(queue loop.Queue, requests []reconcile.Request) {
	if ordered, ok := queue.(priorityqueue.PriorityQueue[reconcile.Request]); ok {
		ordered.AddWithOpts(priorityqueue.AddOpts{Priority: new(100)}, requests...)
		return
	}
	for _, request := range requests {
		queue.Add(request)
	}
}
