package controller

import (
	"context"
	"maps"
	"sync/atomic"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
	"sigs.k8s.io/controller-runtime/pkg/source"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

// routerCatchUp is the time that routers get to report traffic once the API server is back.
const routerCatchUp = 5 * time.Second

// activity reads the ConfigMap in which routers report traffic. As a reconciler it creates that
// ConfigMap and drops the entries of apps that are gone.
type activity struct {
	shared
	// cache holds this one ConfigMap whole; the manager's has only the metadata of any.
	cache cache.Cache
	key   client.ObjectKey
	// doubted is when the API server last may have been away: at start-up, or at a failed read.
	doubted atomic.Int64
}

func setupActivity(mgr manager.Manager, base shared) (*activity, error) {
	a := &activity{shared: base, key: client.ObjectKey{Namespace: base.settings.Namespace, Name: v1alpha1.ActivityConfigMap}}
	a.doubted.Store(base.clock.Now().UnixNano())
	var err error
	a.cache, err = cache.New(mgr.GetConfig(), cache.Options{
		HTTPClient: mgr.GetHTTPClient(), Scheme: mgr.GetScheme(), Mapper: mgr.GetRESTMapper(),
		DefaultNamespaces:    map[string]cache.Config{a.key.Namespace: {}},
		DefaultFieldSelector: fields.OneTermEqualSelector("metadata.name", a.key.Name),
		DefaultTransform:     cache.TransformStripManagedFields(),
	})
	if err != nil {
		return nil, err
	}
	if err := mgr.Add(a.cache); err != nil {
		return nil, err
	}
	itself := handler.EnqueueRequestsFromMapFunc(func(context.Context, client.Object) []reconcile.Request {
		return []reconcile.Request{{NamespacedName: a.key}}
	})
	sleepers := builder.WithPredicates(predicate.NewPredicateFuncs(func(object client.Object) bool {
		app, _ := object.(v1alpha1.App)
		return lifecycle.IdleTime(app) > 0
	}), predicate.GenerationChangedPredicate{})
	return a, base.newController(mgr, "activity", 1, 30*time.Second).
		WatchesRawSource(source.Kind[client.Object](a.cache, &corev1.ConfigMap{}, itself)).
		Watches(previewApps.object(), itself, sleepers).
		Watches(webApps.object(), itself, sleepers).
		Complete(a)
}

func sleeperUID(app v1alpha1.App) []string {
	if lifecycle.IdleTime(app) == 0 || lifecycle.Expired(app) {
		return nil
	}
	return []string{string(app.GetUID())}
}

func (a *activity) Reconcile(ctx context.Context, _ reconcile.Request) (reconcile.Result, error) {
	var before corev1.ConfigMap
	if err := a.cache.Get(ctx, a.key, &before); apierrors.IsNotFound(err) {
		created := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: a.key.Namespace, Name: a.key.Name, Labels: map[string]string{
			v1alpha1.LabelManagedBy: v1alpha1.ManagedBy, v1alpha1.LabelExcludeFromBackup: "true",
		}}}
		return reconcile.Result{}, client.IgnoreAlreadyExists(a.client.Create(ctx, created))
	} else if err != nil {
		return reconcile.Result{}, err
	}
	after := before.DeepCopy()
	maps.DeleteFunc(after.Data, func(uid, _ string) bool {
		return previewApps.find(ctx, a.client, byUID, uid) == nil && webApps.find(ctx, a.client, byUID, uid) == nil
	})
	if len(after.Data) == len(before.Data) {
		return reconcile.Result{}, nil
	}
	// The lock matters when the last entry goes: that patch clears the whole map, a new wake included.
	err := a.client.Patch(ctx, after, client.MergeFromWithOptions(&before, client.MergeFromWithOptimisticLock{}))
	if apierrors.IsConflict(err) {
		return reconcile.Result{}, nil
	}
	return reconcile.Result{}, client.IgnoreNotFound(err)
}

// changes enqueues the apps whose entry has changed, ahead of other work, since a visitor may be waiting.
func (a *activity) changes(kind appKind) source.Source {
	type queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	enqueue := func(ctx context.Context, q queue, before, after map[string]string) {
		for uid, until := range after {
			if before[uid] != until {
				urgently(q, kind.find(ctx, a.client, byUID, uid))
			}
		}
	}
	return source.Kind(a.cache, &corev1.ConfigMap{}, handler.TypedFuncs[*corev1.ConfigMap, reconcile.Request]{
		CreateFunc: func(ctx context.Context, e event.TypedCreateEvent[*corev1.ConfigMap], q queue) {
			enqueue(ctx, q, nil, e.Object.Data)
		},
		UpdateFunc: func(ctx context.Context, e event.TypedUpdateEvent[*corev1.ConfigMap], q queue) {
			enqueue(ctx, q, e.ObjectOld.Data, e.ObjectNew.Data)
		},
	})
}

// state returns until when an app counts as in use, and whether it should be asleep.
func (a *activity) state(ctx context.Context, app v1alpha1.App, now time.Time) (lastActive time.Time, asleep bool, err error) {
	if lifecycle.IdleTime(app) == 0 {
		return time.Time{}, false, nil
	}
	read := func(from client.Reader) error {
		var configMap corev1.ConfigMap
		err := from.Get(ctx, a.key, &configMap, client.UnsafeDisableDeepCopy)
		lastActive, _ = time.Parse(time.RFC3339, configMap.Data[string(app.GetUID())])
		sleepsAt, sleeps := lifecycle.SleepsAt(app, lastActive)
		asleep = sleeps && !now.Before(sleepsAt)
		return client.IgnoreNotFound(err)
	}
	if err = read(a.cache); err != nil || !asleep || app.AppStatus().Phase == v1alpha1.PhaseSleeping {
		return lastActive, asleep, err
	}
	// Falling asleep cuts connections, so it takes more than a cache's word.
	if err = read(a.live); err != nil {
		a.doubted.Store(a.clock.Now().UnixNano())
	} else if trusted := time.Unix(0, a.doubted.Load()).Add(routerCatchUp); asleep && now.Before(trusted) {
		return trusted.Add(-lifecycle.IdleTime(app)), false, nil
	}
	return lastActive, asleep, err
}
