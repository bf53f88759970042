package controller

import (
	"context"
	"errors"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/render"
)

// longestTimer bounds the harm of a step in the wall clock, which timers do not follow.
const longestTimer = time.Minute

// expiryReconciler ends previews. It has its own queue and workers, so no failure or backlog elsewhere delays it.
type expiryReconciler struct{ shared }

func (r *expiryReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	cached := &v1alpha1.PreviewApp{}
	if err := r.client.Get(ctx, request.NamespacedName, cached, client.UnsafeDisableDeepCopy); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if !r.ended(cached) {
		return r.timer(cached), nil
	}
	preview := cached.DeepCopy()
	if err := r.record(ctx, preview); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if !lifecycle.Expired(preview) {
		return r.timer(preview), nil
	}
	return r.cleanUp(ctx, preview)
}

func (r *expiryReconciler) ended(preview *v1alpha1.PreviewApp) bool {
	return lifecycle.Ended(preview, r.settings.MaxLifetime, r.clock.Now())
}

func (r *expiryReconciler) timer(preview *v1alpha1.PreviewApp) reconcile.Result {
	result := r.wakeAt(lifecycle.Deadline(preview, r.settings.MaxLifetime))
	result.RequeueAfter = min(result.RequeueAfter, longestTimer)
	return result
}

// record marks the preview Expired, unless it turns out to have been extended or replaced. It
// reads past the cache after a conflict, since a slow watch must not delay the deadline.
func (r *expiryReconciler) record(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	stale := r.writer.Superseded(preview) && !lifecycle.Expired(preview)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if stale {
			latest := v1alpha1.PreviewApp{}
			if err := r.live.Get(ctx, client.ObjectKeyFromObject(preview), &latest); err != nil {
				return err
			}
			*preview = latest
		}
		stale = true
		if lifecycle.Expired(preview) || !r.ended(preview) {
			return nil
		}
		lifecycle.RecordDeadline(preview, r.settings.MaxLifetime)
		address := render.URL(preview, r.settings.BaseURL) // It may never have had one, and its link should explain.
		preview.Status.URL = address.String()
		diagnose.Expire(preview, diagnose.CleaningUp(), r.clock.Now())
		if err := r.writeStatus(ctx, preview); err != nil {
			return err
		}
		expiryLateness.Observe(r.clock.Since(preview.Status.ExpiresAt.Time).Seconds())
		r.events.normal(preview, v1alpha1.ReasonExpired, "The deadline has passed; removing the workloads.")
		return nil
	})
}

func (r *expiryReconciler) cleanUp(ctx context.Context, preview *v1alpha1.PreviewApp) (reconcile.Result, error) {
	// Looked at first: a child that is missing from the list below may be one that the cache has yet to see.
	incomplete := r.writer.ChildrenBehind(preview)
	children, err := r.writer.Children(ctx, preview)
	if err == nil {
		err = r.writer.Delete(ctx, children...)
	}
	if err == nil && incomplete {
		return reconcile.Result{RequeueAfter: cacheWait}, nil
	}
	after := preview.DeepCopy()
	diagnose.Expire(after, diagnose.CleanedUp(err), r.clock.Now())
	if equality.Semantic.DeepEqual(preview.Status, after.Status) {
		return reconcile.Result{}, err
	}
	if r.writer.Superseded(preview) {
		return reconcile.Result{RequeueAfter: cacheWait}, err
	}
	written := r.writeStatus(ctx, after)
	if apierrors.IsConflict(written) && err == nil {
		return reconcile.Result{RequeueAfter: cacheWait}, nil
	}
	if written == nil && err != nil {
		r.events.warn(after, v1alpha1.ReasonReconcileFailed, after.Status.ReadyCondition().Message)
	}
	return reconcile.Result{}, errors.Join(err, client.IgnoreNotFound(written))
}

func (r *expiryReconciler) setup(mgr manager.Manager) error {
	build := r.newController(mgr, "expiry", 16, 5*time.Second).For(&v1alpha1.PreviewApp{})
	// A pass that began before the deadline may still create a child after it.
	arrivals := builder.WithPredicates(predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return false }})
	for _, child := range converge.Watched() {
		build = build.Owns(child, arrivals)
	}
	return build.Complete(r)
}
