// Package loop gives every reconciler the same queue and timers.
package loop

import (
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

// AwaitCache puts a pass off until the cache has caught up. An event normally comes before this timer.
var AwaitCache = reconcile.Result{RequeueAfter: 2 * time.Second}

// New starts to build a controller.
func New(mgr manager.Manager, name string, workers int, longestRetry time.Duration) *builder.Builder {
	return builder.ControllerManagedBy(mgr).Named(name).WithOptions(controller.Options{
		MaxConcurrentReconciles: workers,
		ReconciliationTimeout:   5 * time.Minute,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](20*time.Millisecond, longestRetry),
	})
}

// RequeueAt asks for another pass at the given time, if there is one. A zero delay would mean never.
func RequeueAt(at, now time.Time) reconcile.Result {
	if at.IsZero() {
		return reconcile.Result{}
	}
	return reconcile.Result{RequeueAfter: max(at.Sub(now), time.Millisecond)}
}
