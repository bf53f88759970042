// Package app keeps PreviewApps and WebApps running. Ending a preview is the expiry package's job.
package app

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/activity"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/rollout"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Reconciler reconciles the apps of one kind.
type Reconciler struct {
	Kind       index.AppKind
	Client     client.Client
	Live       client.Reader
	Writer     *converge.Writer
	Settings   settings.Settings
	Clock      clock.PassiveClock
	Events     *events.Recorder
	Activity   *activity.Reconciler
	References *References

	lostRaces *loop.Streaks
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	cached := r.Kind.New()
	if err := r.Client.Get(ctx, request.NamespacedName, cached, client.UnsafeDisableDeepCopy); err != nil || r.over(cached) {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if r.Writer.Behind(cached) {
		return loop.AwaitCache, nil
	}
	app, _ := cached.DeepCopyObject().(v1alpha1.App)
	seen, err := r.observe(ctx, app)
	if err != nil {
		return reconcile.Result{}, err
	}
	plan := rollout.Plan(seen.Seen)
	r.lendPullSecrets(ctx, seen, plan)
	done := r.carryOut(ctx, seen, plan)
	return r.report(ctx, seen, plan, done)
}

func (r *Reconciler) over(app v1alpha1.App) bool {
	preview, expires := app.(*v1alpha1.PreviewApp)
	return app.GetDeletionTimestamp() != nil || expires && lifecycle.Ended(preview, r.Settings.MaxLifetime, r.Clock.Now())
}

// Setup adds the reconciler to a manager.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	r.lostRaces = loop.NewStreaks()
	lookUp := func(indexName string, key func(client.Object) string) handler.EventHandler {
		return handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, object client.Object) []reconcile.Request {
			return r.Kind.Find(ctx, r.Client, indexName, key(object))
		})
	}
	build := loop.New(mgr, strings.ToLower(r.Kind.New().AppKind()), 16, 30*time.Second).WithEventFilter(r.Writer.Observer()).
		For(r.Kind.New()).
		Watches(&corev1.Pod{}, lookUp(index.ByApp, index.PodKey)).
		Watches(&corev1.LimitRange{}, handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, _ client.Object) []reconcile.Request {
			return r.Kind.Find(ctx, r.Client, index.ByReason, v1alpha1.ReasonPodRejected)
		})).
		WatchesRawSource(r.Activity.Changes(r.Kind))
	for _, child := range converge.Watched() {
		build = build.Owns(child)
	}
	for _, named := range []client.Object{
		converge.Metadata(workload.ConfigMap), converge.Metadata(workload.Secret), converge.Metadata(workload.ServiceAccount), &corev1.Service{},
	} {
		kind := converge.KindOf(named)
		build = build.Watches(named, lookUp(index.ByReference, func(object client.Object) string {
			return index.ReferenceKey(workload.Object{Kind: kind, Name: object.GetName()})
		}))
	}
	return build.Complete(r)
}
