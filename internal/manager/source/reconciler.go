// Package source reconciles PreviewSources.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/workqueue"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/manager/index"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	"neuralops.ca/preview-operator/internal/process/settings"
)

var (
	forgeErrors = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "preview_forge_errors_total", Help: "Polls and reports that a forge failed or refused.",
	}, []string{"source", "reason"})
	forgeRemaining = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "preview_forge_rate_limit_remaining", Help: "Requests left in the forge's rate limit, where it tells.",
	}, []string{"source"})
)

// workers is far more than there are sources, so that a forge that hangs holds up only its own.
const workers = 64

// Reconciler keeps one preview for each pull request. A pass asks the forge only for the requests, at the source's
// interval. Reading a request's files and reporting to it go on in the background, and ask for a pass when they have news.
type Reconciler struct {
	Client   client.Client
	Live     client.Reader
	Writer   *converge.Writer
	Settings settings.Settings
	Clock    clock.PassiveClock
	Events   *events.Recorder

	// sessions maps a source's name to its *session.
	sessions sync.Map
	// interrupts maps a source's name to the context.CancelFunc of its pass's untilEdited.
	interrupts sync.Map
	// running and queue are the controller's, for the work in the background.
	running context.Context
	queue   workqueue.TypedRateLimitingInterface[reconcile.Request]
}

// pass is one pass over one source, whose status it edits in place.
type pass struct {
	*Reconciler
	// remembered outlasts the pass, in memory.
	remembered *session
	// seen is the source, its previews and the forge's requests, as far as this pass knows them.
	seen pullrequest.Situation
	// terminating holds the requests whose deleted preview still has the name.
	terminating sets.Set[int64]
	// untilEdited is for calls to the forge. It ends when the spec changes, so that a forge that hangs delays no revocation.
	untilEdited context.Context
}

// Reconcile implements reconcile.Reconciler.
func (r *Reconciler) Reconcile(ctx context.Context, request reconcile.Request) (reconcile.Result, error) {
	untilEdited, interrupt := context.WithCancel(ctx)
	defer interrupt()
	r.interrupts.Store(request.Name, interrupt)
	defer r.interrupts.Delete(request.Name)

	before := &v1alpha1.PreviewSource{}
	if err := r.Client.Get(ctx, request.NamespacedName, before); apierrors.IsNotFound(err) || before.DeletionTimestamp != nil {
		return r.reportDeletion(ctx, request.Name, before), nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	if r.Writer.Behind(before) {
		return loop.AwaitCache, nil
	}
	p, err := r.begin(ctx, before.DeepCopy())
	if err != nil {
		return reconcile.Result{}, err
	}
	p.untilEdited = untilEdited
	// This comes first, and needs neither the forge nor a valid source.
	grantErr := p.imposeGrant(ctx)
	next, err := p.run(ctx)
	if errors.Is(err, errEdited) {
		return reconcile.Result{RequeueAfter: time.Millisecond}, nil
	} else if err != nil {
		return reconcile.Result{}, err
	}
	if err := r.report(ctx, before, p.seen.Source); err != nil {
		// What the poll found is in that status alone.
		p.remembered.nextPoll = time.Time{}
		if apierrors.IsConflict(err) || apierrors.IsNotFound(err) {
			return loop.AwaitCache, nil
		}
		return reconcile.Result{}, err
	}
	p.rememberCommits()
	if grantErr != nil {
		return reconcile.Result{}, grantErr
	}
	return loop.RequeueAt(next, r.Clock.Now()), nil
}

func (r *Reconciler) begin(ctx context.Context, source *v1alpha1.PreviewSource) (*pass, error) {
	entry, _ := r.sessions.Load(source.Name)
	remembered, known := entry.(*session)
	if !known || remembered.uid != source.UID {
		r.forget(source.Name)
		remembered = &session{uid: source.UID, commits: map[int64]v1alpha1.EndedCommit{}}
		r.sessions.Store(source.Name, remembered)
	}
	remembered.source = source
	var previews v1alpha1.PreviewAppList
	if err := r.Client.List(ctx, &previews, client.MatchingFields{index.BySource: string(source.UID)}); err != nil {
		return nil, err
	}
	p := &pass{Reconciler: r, remembered: remembered, terminating: sets.New[int64](), seen: pullrequest.Situation{
		Source: source, Previews: map[int64]*v1alpha1.PreviewApp{},
		MaxLifetime: r.Settings.MaxLifetime, CopiedLabels: r.Settings.CopiedLabels, Now: r.Clock.Now(),
	}}
	for i := range previews.Items {
		if number, ours := pullrequest.Number(source, previews.Items[i].Name); ours && !r.Writer.IsTerminating(&previews.Items[i]) {
			p.seen.Previews[number] = &previews.Items[i]
		} else if ours && previews.Items[i].DeletionTimestamp != nil {
			p.terminating.Insert(number)
		}
	}
	return p, nil
}

// run returns when to come back, which is never if only an edit can help.
func (p *pass) run(ctx context.Context) (next time.Time, err error) {
	defer p.count()
	p.noteCommits()
	unusable, err := p.connect(ctx)
	if err != nil {
		return time.Time{}, err
	} else if unusable != nil {
		p.remembered.disconnect(p.seen.Now)
	}
	if invalid := cmp.Or(p.checkSpec(), unusable); invalid != nil {
		p.remembered.stopPolling()
		p.setReady(invalid, true)
		p.noteEndedCommits()
		return time.Time{}, nil
	}
	connection := p.remembered.connection
	if until := connection.polls.until(); p.seen.Now.Before(until) {
		p.noteEndedCommits()
		return until, nil
	}
	envChanged, err := p.readEnv(ctx)
	if err != nil {
		return time.Time{}, err
	}
	// Take the flag before the readings are looked at, so that one that ends meanwhile raises it again.
	read := connection.hasRead.Swap(false) || envChanged
	// Whoever restarts a preview is waiting for it, so that earns one early poll.
	restarts := p.returning()
	if p.remembered.generation != p.seen.Source.Generation || !p.remembered.restarts.IsSuperset(restarts) || !p.seen.Now.Before(p.remembered.nextPoll) {
		if err := p.poll(ctx); err != nil {
			return time.Time{}, err
		}
		p.remembered.restarts = p.returning()
		p.remembered.generation, p.remembered.nextPoll = p.seen.Source.Generation, p.Clock.Now().Add(time.Duration(p.seen.Source.Spec.IntervalSeconds)*time.Second)
	} else if read && p.remembered.requests != nil {
		p.setReady(p.follow(ctx), false)
	}
	p.noteEndedCommits()
	if retry := p.offerReports(); !retry.IsZero() && retry.Before(p.remembered.nextPoll) {
		return retry, nil
	}
	return p.remembered.nextPoll, nil
}

// imposeGrant takes from each stored preview what the source no longer grants.
func (p *pass) imposeGrant(ctx context.Context) error {
	var failures []error
	for number, preview := range p.seen.Previews {
		err := p.update(ctx, number, func(stored *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
			return pullrequest.Granted(p.seen.Source, stored)
		})
		if err != nil {
			p.Events.Warn(p.seen.Source, v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot hold PreviewApp %s to what the source grants: %.700v", preview.Name, err))
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

func (p *pass) count() {
	p.seen.Source.Status.Previews = 0
	for _, preview := range p.seen.Previews {
		if p.seen.Live(preview) {
			p.seen.Source.Status.Previews++
		}
	}
}

// problem is why a condition is false.
type problem struct{ reason, message string }

func (p *pass) setCondition(conditionType string, value metav1.ConditionStatus, why problem) {
	meta.SetStatusCondition(&p.seen.Source.Status.Conditions, metav1.Condition{
		Type: conditionType, Status: value, Reason: why.reason, Message: why.message,
		ObservedGeneration: p.seen.Source.Generation, LastTransitionTime: metav1.NewTime(p.seen.Now.Truncate(time.Second)),
	})
}

// setReady marks a source Stalled if only an edit can help, and Reconciling if another poll may.
func (p *pass) setReady(failure *problem, stalled bool) {
	p.seen.Source.Status.ObservedGeneration = p.seen.Source.Generation
	if failure == nil {
		p.setCondition(v1alpha1.ConditionReady, metav1.ConditionTrue, problem{v1alpha1.ReasonPolled, "The previews follow the open requests."})
	} else {
		p.setCondition(v1alpha1.ConditionReady, metav1.ConditionFalse, *failure)
	}
	for conditionType, applies := range map[string]bool{v1alpha1.ConditionStalled: stalled, v1alpha1.ConditionReconciling: failure != nil && !stalled} {
		if applies {
			p.setCondition(conditionType, metav1.ConditionTrue, *failure)
		} else {
			meta.RemoveStatusCondition(&p.seen.Source.Status.Conditions, conditionType)
		}
	}
}

func (r *Reconciler) report(ctx context.Context, before, after *v1alpha1.PreviewSource) error {
	if equality.Semantic.DeepEqual(before.Status, after.Status) {
		return nil
	}
	if err := r.Writer.WriteStatus(ctx, after); err != nil {
		return err
	}
	for _, condition := range after.Status.Conditions {
		old := meta.FindStatusCondition(before.Status.Conditions, condition.Type)
		if condition.Status == metav1.ConditionFalse && (old == nil || old.Reason != condition.Reason) {
			r.Events.Warn(after, condition.Reason, condition.Message)
		}
	}
	return nil
}
