package app

import (
	"context"
	"errors"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/reconcile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/loop"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/observe"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

const (
	// raceRecheck is the pause before a pass is tried again, when someone else's write came before one of its own.
	raceRecheck = 100 * time.Millisecond
	// raceTries is how many such races an app may lose in a row before that counts as a failure.
	raceTries = 10
)

// report is the one exit: it writes the status if that has changed, and only then announces the change.
func (p *pass) report(ctx context.Context, v *observe.View, plan rollout.Decisions, done rollout.Done) (reconcile.Result, error) {
	p.announceRepairs()
	for _, w := range v.Wanted {
		if conflict, isTaken := errors.AsType[converge.ConflictError](done.Failures[w.Label()]); isTaken {
			v.NameTaken(w, conflict.Kind, conflict.Name) // That is the user's to mend, so a quick retry is of no use.
		} else {
			p.failures = append(p.failures, done.Failures[w.Label()])
		}
	}
	failure := errors.Join(p.failures...)
	switch {
	case errors.Is(failure, errCacheBehind):
		return loop.AwaitCache, nil
	case !slices.ContainsFunc(p.failures, converge.Raced):
		p.lostRaces.Reset(p.app.GetUID())
	case p.lostRaces.Add(p.app.GetUID()) <= raceTries:
		return reconcile.Result{RequeueAfter: raceRecheck}, nil
	}
	after := p.withStatus(v, plan, done)
	if !equality.Semantic.DeepEqual(p.app, after) {
		switch err := p.Writer.WriteStatus(ctx, after); {
		case apierrors.IsConflict(err) || apierrors.IsNotFound(err):
			return loop.AwaitCache, nil
		case err != nil:
			p.announceUnwritten(after, err)
			return reconcile.Result{}, err
		}
		p.announceChanges(v, after)
	}
	if failure != nil {
		return reconcile.Result{}, failure
	}
	return loop.RequeueAt(v.NextPass(after, plan, p.children.RetryAfter), p.Clock.Now()), nil
}

// withStatus returns a copy of the app that holds what the pass has found and done.
func (p *pass) withStatus(v *observe.View, plan rollout.Decisions, done rollout.Done) v1alpha1.App {
	app, _ := p.app.DeepCopyObject().(v1alpha1.App)
	recorded := app.AppStatus()
	recorded.Revisions, recorded.Checks, recorded.Children = v.Revisions, p.checks, nil
	recorded.Restore, recorded.Saves = p.restore, p.saves
	for _, record := range p.children.Records() {
		recorded.Children = append(recorded.Children, v1alpha1.ChildStatus(record))
	}
	diagnose.RecordAddresses(app, p.Settings, plan.Routes, v.HasService(), p.mainDeployment)
	if v.Paused {
		diagnose.Paused(app, v.Evidence)
	} else {
		diagnose.Status(app, v.Evidence, plan, done)
	}
	return app
}
