package controller

import (
	"context"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/handler"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/converge"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/pullrequest"
	"neuralops.ca/preview-operator/internal/workload"
)

// sourceWorkers is far more than there are sources, so that a forge that hangs holds up only its own.
const sourceWorkers = 64

// sourceReconciler keeps one preview for each pull request. It polls at the source's interval, and
// between polls only passes changes in the previews on to the forge.
type sourceReconciler struct {
	shared
	// sessions maps a source's name to its *session.
	sessions sync.Map
}

// session is what is remembered of a source between passes. Losing it costs only some requests to the forge.
type session struct {
	uid types.UID
	// credentials identifies the provider and the version of the Secret that forge was made from.
	credentials string
	forge       forge.Forge
	generation  int64
	nextPoll    time.Time
	// quietUntil is when the forge asked to be left alone until.
	quietUntil time.Time
	// reachable is true if the last poll got a list.
	reachable bool
	told      map[int64]*told
}

// sourcePass is one pass over one source, whose status it edits in place.
type sourcePass struct {
	shared
	*session
	pullrequest.Situation
}

func (r *sourceReconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	before := &v1alpha1.PreviewSource{}
	if err := r.client.Get(ctx, request.NamespacedName, before); apierrors.IsNotFound(err) || before.DeletionTimestamp != nil {
		r.sessions.Delete(request.Name)
		forgeRemaining.DeleteLabelValues(request.Name)
		forgeErrors.DeletePartialMatch(prometheus.Labels{"source": request.Name})
		return reconcile.Result{}, nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	if r.writer.Behind(before) {
		return reconcile.Result{RequeueAfter: cacheWait}, nil
	}
	pass, err := r.begin(ctx, before.DeepCopy())
	if err != nil {
		return reconcile.Result{}, err
	}
	next, err := pass.run(ctx)
	if err != nil {
		return reconcile.Result{}, err
	}
	if err := r.report(ctx, before, pass.Source); err != nil {
		// What the poll found is in that status alone.
		pass.nextPoll = time.Time{}
		if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
			return reconcile.Result{RequeueAfter: cacheWait}, nil
		}
		return reconcile.Result{}, err
	}
	return r.wakeAt(next), nil
}

func (r *sourceReconciler) begin(ctx context.Context, source *v1alpha1.PreviewSource) (*sourcePass, error) {
	entry, _ := r.sessions.Load(source.Name)
	remembered, known := entry.(*session)
	if !known || remembered.uid != source.UID {
		remembered = &session{uid: source.UID, told: map[int64]*told{}}
		r.sessions.Store(source.Name, remembered)
	}
	var previews v1alpha1.PreviewAppList
	if err := r.client.List(ctx, &previews, client.MatchingFields{bySource: string(source.UID)}); err != nil {
		return nil, err
	}
	pass := &sourcePass{shared: r.shared, session: remembered, Situation: pullrequest.Situation{
		Source: source, Previews: map[int64]*v1alpha1.PreviewApp{}, MaxLifetime: r.settings.MaxLifetime, Now: r.clock.Now(),
	}}
	for i := range previews.Items {
		if number, ours := pullrequest.Number(source, previews.Items[i].Name); ours && !r.writer.IsTerminating(&previews.Items[i]) {
			pass.Previews[number] = &previews.Items[i]
		}
	}
	return pass, nil
}

// run returns when to come back, which is never if only an edit can help.
func (p *sourcePass) run(ctx context.Context) (next time.Time, err error) {
	defer p.count()
	if problem, err := p.connect(ctx); err != nil || problem != nil {
		p.nextPoll = time.Time{}
		if problem != nil {
			p.setReady(problem, true)
		}
		return time.Time{}, err
	}
	if p.Now.Before(p.quietUntil) {
		return p.quietUntil, nil
	}
	due := p.generation != p.Source.Generation || !p.Now.Before(p.nextPoll)
	if due {
		p.setReady(p.poll(ctx), false)
		p.generation, p.nextPoll = p.Source.Generation, p.clock.Now().Add(time.Duration(p.Source.Spec.IntervalSeconds)*time.Second)
	}
	if p.reachable && !p.tell(ctx, due) {
		return p.Now, nil
	}
	return p.nextPoll, nil
}

func (p *sourcePass) count() {
	p.Source.Status.Previews = 0
	for _, preview := range p.Previews {
		if p.Live(preview) {
			p.Source.Status.Previews++
		}
	}
}

// problem is why a condition is false.
type problem struct{ reason, message string }

func (p *sourcePass) setCondition(conditionType string, value metav1.ConditionStatus, why problem) {
	meta.SetStatusCondition(&p.Source.Status.Conditions, metav1.Condition{
		Type: conditionType, Status: value, Reason: why.reason, Message: why.message,
		ObservedGeneration: p.Source.Generation, LastTransitionTime: metav1.NewTime(p.Now.Truncate(time.Second)),
	})
}

// setReady marks a source Stalled if only an edit can help, and Reconciling if another poll may.
func (p *sourcePass) setReady(failure *problem, stalled bool) {
	p.Source.Status.ObservedGeneration = p.Source.Generation
	if failure == nil {
		p.setCondition(v1alpha1.ConditionReady, metav1.ConditionTrue, problem{v1alpha1.ReasonPolled, "The previews follow the open requests."})
	} else {
		p.setCondition(v1alpha1.ConditionReady, metav1.ConditionFalse, *failure)
	}
	for conditionType, applies := range map[string]bool{v1alpha1.ConditionStalled: stalled, v1alpha1.ConditionReconciling: failure != nil && !stalled} {
		if applies {
			p.setCondition(conditionType, metav1.ConditionTrue, *failure)
		} else {
			meta.RemoveStatusCondition(&p.Source.Status.Conditions, conditionType)
		}
	}
}

func (r *sourceReconciler) report(ctx context.Context, before, after *v1alpha1.PreviewSource) error {
	if equality.Semantic.DeepEqual(before.Status, after.Status) {
		return nil
	}
	if err := r.writeStatus(ctx, after); err != nil {
		return err
	}
	for _, condition := range after.Status.Conditions {
		old := meta.FindStatusCondition(before.Status.Conditions, condition.Type)
		if condition.Status == metav1.ConditionFalse && (old == nil || old.Reason != condition.Reason) {
			r.events.warn(after, condition.Reason, condition.Message)
		}
	}
	return nil
}

func (r *sourceReconciler) setup(mgr manager.Manager) error {
	users := handler.EnqueueRequestsFromMapFunc(func(ctx context.Context, secret client.Object) (requests []reconcile.Request) {
		var sources v1alpha1.PreviewSourceList
		_ = r.client.List(ctx, &sources, client.UnsafeDisableDeepCopy) // A cache fails only while it stops.
		for i := range sources.Items {
			if string(sources.Items[i].Spec.SecretRef.Name) == secret.GetName() {
				requests = append(requests, reconcile.Request{NamespacedName: client.ObjectKeyFromObject(&sources.Items[i])})
			}
		}
		return requests
	})
	return r.newController(mgr, "previewsource", sourceWorkers, 30*time.Second).
		For(&v1alpha1.PreviewSource{}).
		Owns(&v1alpha1.PreviewApp{}).
		Watches(converge.Metadata(workload.Secret), users).
		Complete(r)
}
