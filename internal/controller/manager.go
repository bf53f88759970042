// Package controller holds the reconcilers. Each reads, asks the pure packages, converges and writes status.
package controller

import (
	"context"
	"errors"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller"
	"sigs.k8s.io/controller-runtime/pkg/controller/priorityqueue"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/settings"
)

// The manager's Role. The finalizers rule lets children block their owner's deletion where
// OwnerReferencesPermissionEnforcement is on; the operator adds no finalizer.
//
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=webapps;previewsources,verbs=get;list;watch
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps/status;webapps/status;previewsources/status,verbs=update
// +kubebuilder:rbac:namespace=system,groups=platform.neuralops.ca,resources=previewapps/finalizers;webapps/finalizers;previewsources/finalizers,verbs=update
// +kubebuilder:rbac:namespace=system,groups=apps,resources=deployments,verbs=get;list;watch;create;update;patch;delete
// +kubebuilder:rbac:namespace=system,groups=batch,resources=jobs,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups=networking.k8s.io,resources=networkpolicies,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups="",resources=services;persistentvolumeclaims;secrets,verbs=get;list;watch;create;update;delete
// +kubebuilder:rbac:namespace=system,groups="",resources=configmaps,verbs=get;list;watch;create
// +kubebuilder:rbac:namespace=system,groups="",resources=configmaps,resourceNames=preview-activity,verbs=patch
// +kubebuilder:rbac:namespace=system,groups="",resources=serviceaccounts,verbs=list;watch
// +kubebuilder:rbac:namespace=system,groups="",resources=pods,verbs=list;watch;delete
// +kubebuilder:rbac:namespace=system,groups="",resources=events,verbs=list;create;patch
// +kubebuilder:rbac:namespace=system,groups=events.k8s.io,resources=events,verbs=create;patch
// +kubebuilder:rbac:namespace=system,groups=coordination.k8s.io,resources=leases,verbs=create
// +kubebuilder:rbac:namespace=system,groups=coordination.k8s.io,resources=leases,resourceNames=preview-operator,verbs=get;update

// cacheWait is the fallback for a pass that was put off until the cache catches up. An event normally comes first.
const cacheWait = 2 * time.Second

// shared is what all reconcilers work with.
type shared struct {
	client   client.Client
	live     client.Reader
	writer   *converge.Writer
	settings settings.Settings
	clock    clock.PassiveClock
	events   *announcer
}

// Options gives a manager the scheme and the cache that Setup needs.
func Options(s settings.Settings) manager.Options {
	scheme := runtime.NewScheme()
	for _, add := range []func(*runtime.Scheme) error{
		corev1.AddToScheme, appsv1.AddToScheme, batchv1.AddToScheme, networkingv1.AddToScheme, v1alpha1.AddToScheme,
	} {
		utilruntime.Must(add(scheme))
	}
	return manager.Options{Scheme: scheme, Cache: cacheOptions(s.Namespace)}
}

// Setup adds every controller to a manager that was made with Options.
func Setup(ctx context.Context, mgr manager.Manager, s settings.Settings, now clock.PassiveClock) error {
	if err := addIndexes(ctx, mgr.GetFieldIndexer()); err != nil {
		return err
	}
	base := shared{
		client: mgr.GetClient(), live: mgr.GetAPIReader(), settings: s, clock: now,
		writer: converge.NewWriter(mgr.GetClient(), mgr.GetAPIReader(), now),
		events: newAnnouncer(mgr.GetEventRecorder(v1alpha1.ManagerName)),
	}
	activity, err := setupActivity(mgr, base)
	if err != nil {
		return err
	}
	configs := newConfigs(base)
	return errors.Join(
		(&appReconciler{shared: base, kind: previewApps, activity: activity, configs: configs}).setup(mgr),
		(&appReconciler{shared: base, kind: webApps, activity: activity, configs: configs}).setup(mgr),
		(&expiryReconciler{shared: base}).setup(mgr),
		(&sourceReconciler{shared: base}).setup(mgr),
	)
}

// newController starts to build a controller whose watches keep the writer informed.
func (s shared) newController(mgr manager.Manager, name string, workers int, longestRetry time.Duration) *builder.Builder {
	return builder.ControllerManagedBy(mgr).Named(name).WithEventFilter(s.writer.Observer()).WithOptions(controller.Options{
		MaxConcurrentReconciles: workers,
		ReconciliationTimeout:   5 * time.Minute,
		RateLimiter:             workqueue.NewTypedItemExponentialFailureRateLimiter[reconcile.Request](20*time.Millisecond, longestRetry),
	})
}

// writeStatus fails with a conflict unless the object is the latest.
func (s shared) writeStatus(ctx context.Context, object client.Object) error {
	if err := s.client.Status().Update(ctx, object); err != nil {
		return err
	}
	s.writer.Wrote(object.GetUID(), object)
	return nil
}

// wakeAt asks for another pass at the given time, if there is one. A zero delay would mean never.
func (s shared) wakeAt(at time.Time) reconcile.Result {
	if at.IsZero() {
		return reconcile.Result{}
	}
	return reconcile.Result{RequeueAfter: max(at.Sub(s.clock.Now()), time.Millisecond)}
}

// urgently puts requests ahead of all others.
func urgently(queue workqueue.TypedRateLimitingInterface[reconcile.Request], requests []reconcile.Request) {
	if ordered, ok := queue.(priorityqueue.PriorityQueue[reconcile.Request]); ok {
		ordered.AddWithOpts(priorityqueue.AddOpts{Priority: new(100)}, requests...)
		return
	}
	for _, request := range requests {
		queue.Add(request)
	}
}
