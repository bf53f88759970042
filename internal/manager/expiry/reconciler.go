// Package expiry ends previews. It has its own queue and workers, so no failure or backlog elsewhere delays it.
package expiry

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/builder"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/event"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/predicate"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// longestTimer bounds the harm of a step in the wall clock, which timers do not follow.
const longestTimer = time.Minute

// recordTries is how often recording the end fails before the children go without it.
const recordTries = 6

var lateness = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
	Name: "preview_expiry_lateness_seconds", Help: "Time from a preview's deadline until it was recorded as Expired.",
	Buckets: []float64{.01, .05, .25, 1, 5, 15, 60, 300, 3600},
})

// Reconciler records that a preview has expired, and then deletes its children.
type Reconciler struct {
	Client   client.Client
	Live     client.Reader
	Writer   *converge.Writer
	Settings settings.Settings
	Clock    clock.PassiveClock
	Events   *events.Recorder

	// unrecorded counts, for each preview, the failed tries at recording its end.
	unrecorded *loop.Streaks
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	cached := &v1alpha1.PreviewApp{}
	if err := r.Client.Get(ctx, request.NamespacedName, cached, client.UnsafeDisableDeepCopy); err != nil {
		return reconcile.Result{}, client.IgnoreNotFound(err)
	}
	if !r.ended(cached) {
		return r.timer(cached), nil
	}
	preview := cached.DeepCopy()
	if err := r.record(ctx, preview); apierrors.IsNotFound(err) {
		return reconcile.Result{}, nil
	} else if err != nil {
		return r.cleanUpUnrecorded(ctx, request.NamespacedName, err)
	}
	if !status.Expired(preview) {
		return r.timer(preview), nil
	}
	return r.cleanUp(ctx, preview)
}

func (r *Reconciler) ended(preview *v1alpha1.PreviewApp) bool {
	return lifecycle.Ended(preview, r.Settings.MaxLifetime, r.Clock.Now())
}

func (r *Reconciler) timer(preview *v1alpha1.PreviewApp) reconcile.Result {
	return r.timerAt(lifecycle.Deadline(preview, r.Settings.MaxLifetime))
}

func (r *Reconciler) timerAt(at time.Time) reconcile.Result {
	result := loop.RequeueAt(at, r.Clock.Now())
	result.RequeueAfter = min(result.RequeueAfter, longestTimer)
	return result
}

// record marks the preview Expired, unless it turns out to have been extended or replaced. It
// reads past the cache after a conflict, since a slow watch must not delay the deadline.
func (r *Reconciler) record(ctx context.Context, preview *v1alpha1.PreviewApp) error {
	stale := r.Writer.Superseded(preview) && !status.Expired(preview)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if stale {
			latest := v1alpha1.PreviewApp{}
			if err := r.Live.Get(ctx, client.ObjectKeyFromObject(preview), &latest); err != nil {
				return err
			}
			*preview = latest
		}
		stale = true
		if status.Expired(preview) || !r.ended(preview) {
			return nil
		}
		lifecycle.RecordDeadline(preview, r.Settings.MaxLifetime)
		address := render.URL(preview, r.Settings.BaseURL) // It may never have had one, and its link should explain.
		preview.Status.URL, preview.Status.URLs = address.String(), render.URLs(preview, r.Settings.BaseURL)
		diagnose.Expire(preview, diagnose.CleaningUp(), r.Clock.Now())
		if err := r.Writer.WriteStatus(ctx, preview); err != nil {
			return err
		}
		lateness.Observe(r.Clock.Since(preview.Status.ExpiresAt.Time).Seconds())
		r.Events.Normal(preview, v1alpha1.ReasonExpired, "The deadline has passed; removing the workloads.")
		return nil
	})
}

func (r *Reconciler) cleanUp(ctx context.Context, preview *v1alpha1.PreviewApp) (reconcile.Result, error) {
	// Looked at first: a child that is missing from the list below may be one that the cache has yet to see.
	incomplete := r.Writer.ChildrenBehind(preview)
	children, err := r.Writer.Children(ctx, preview)
	if err == nil {
		err = r.Writer.Delete(ctx, children...)
	}
	if err == nil && incomplete {
		return loop.AwaitCache, nil
	}
	after := preview.DeepCopy()
	diagnose.Expire(after, diagnose.CleanedUp(err), r.Clock.Now())
	if equality.Semantic.DeepEqual(preview.Status, after.Status) {
		if err != nil {
			return reconcile.Result{}, err
		}
		return r.dropRecord(ctx, preview)
	}
	if r.Writer.Superseded(preview) {
		return loop.AwaitCache, err
	}
	written := r.Writer.WriteStatus(ctx, after)
	if apierrors.IsConflict(written) && err == nil {
		return loop.AwaitCache, nil
	}
	if written == nil && err != nil {
		r.Events.Warn(after, v1alpha1.ReasonReconcileFailed, after.Status.ReadyCondition().Message)
	}
	return reconcile.Result{}, errors.Join(err, client.IgnoreNotFound(written))
}

// dropRecord deletes a record once it has been kept for long enough. Only a source knows whether a request is still open, so it sees to its own.
func (r *Reconciler) dropRecord(ctx context.Context, preview *v1alpha1.PreviewApp) (reconcile.Result, error) {
	at, ends := lifecycle.RecordEnds(preview, r.Settings.RecordRetention)
	switch {
	case !ends || lifecycle.SourceOf(preview) != "" || preview.DeletionTimestamp != nil:
		return reconcile.Result{}, nil
	case r.Clock.Now().Before(at):
		return r.timerAt(at), nil
	default:
		return reconcile.Result{}, r.Writer.Delete(ctx, preview)
	}
}

// cleanUpUnrecorded deletes the children of a preview whose status cannot be written. Without that
// write's lock an extension could slip in unseen, so a few failures come first, and a fresh look each time.
func (r *Reconciler) cleanUpUnrecorded(ctx context.Context, key client.ObjectKey, cause error) (reconcile.Result, error) {
	latest := &v1alpha1.PreviewApp{}
	if err := r.Live.Get(ctx, key, latest); err != nil || status.Expired(latest) || !r.ended(latest) {
		return reconcile.Result{}, cause
	}
	failures := r.unrecorded.Add(latest.UID)
	if failures < recordTries {
		return reconcile.Result{}, cause
	}
	children, err := r.Writer.Children(ctx, latest)
	if err != nil {
		return reconcile.Result{}, err
	}
	if len(children) > 0 || failures == recordTries {
		r.Events.Warn(latest, v1alpha1.ReasonExpired, fmt.Sprintf("The deadline has passed, so the workloads are removed, although the status cannot say so: %v.", cause))
	}
	if err := r.Writer.Delete(ctx, children...); err != nil {
		return reconcile.Result{}, err
	}
	return reconcile.Result{RequeueAfter: longestTimer / 4}, nil
}

// Setup adds the reconciler to a manager.
func (r *Reconciler) Setup(mgr manager.Manager) error {
	r.unrecorded = loop.NewStreaks()
	build := loop.New(mgr, "expiry", 16, 5*time.Second).WithEventFilter(r.Writer.Observer()).For(&v1alpha1.PreviewApp{})
	// A pass that began before the deadline may still create a child after it.
	arrivals := builder.WithPredicates(predicate.Funcs{DeleteFunc: func(event.DeleteEvent) bool { return false }})
	for _, child := range converge.Watched() {
		build = build.Owns(child, arrivals)
	}
	return build.Complete(r)
}
