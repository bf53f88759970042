// Package loop gives every reconciler the same kind of queue, and the same timers.
package loop

import (
	"time"

	"k8s.io/client-go/util/workqueue"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"
)

const firstRetry = 20 * time.Millisecond

// AwaitCache postpones a pass until the cache has caught up. The cache's own event normally comes before this timer.
var AwaitCache = reconcile.Result{RequeueAfter: 2 * time.Second}

type (
	// Queue holds the requests of one controller.
	Queue = workqueue.TypedRateLimitingInterface[reconcile.Request]
	// Backoff gives the delay before a failed request is retried.
	Backoff = workqueue.TypedRateLimiter[reconcile.Request]
)

// QueueProvider is a manager that supplies its controllers' queues, in place of controller-runtime's priority queue.
// The tests' manager is one, so that they can tell when all work is done, and run timers early.
type QueueProvider interface {
	// QueueFactory is called once for each controller, before the manager starts.
	QueueFactory() func(controllerName string, backoff Backoff) Queue
}

// New starts to build a controller. A request that keeps failing is retried at doubling intervals, up to longestRetry.
func New(mgr manager.Manager, name string, workers int, longestRetry time.Duration) *builder.Builder {
	options := controller.Options{
		MaxConcurrentReconciles: workers,
		ReconciliationTimeout:   5 * time.Minute,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](firstRetry, longestRetry),
	}
	if provider, ok := mgr.(QueueProvider); ok {
		options.NewQueue = provider.QueueFactory()
	}
	return builder.ControllerManagedBy(mgr).Named(name).WithOptions(options)
}

// RequeueAt asks for another pass at the given time, or for none if that is zero.
// The delay is at least a millisecond, because controller-runtime takes a delay of zero to mean never.
func RequeueAt(at, now time.Time) reconcile.Result {
	if at.IsZero() {
		return reconcile.Result{}
	}
	return reconcile.Result{RequeueAfter: max(at.Sub(now), time.Millisecond)}
}
