package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
)

// outcome is what came of one step.
type outcome struct {
	skipped v1alpha1.SkipReason
	// message says why the head commit cannot run.
	message string
	// undecided is true while the request waits for a reading, or for its old preview to go.
	undecided bool
	// failure is what keeps the source from being Ready. A fault in one request's files does not.
	failure *problem
}

// follow brings the previews in line with the last poll and with what has been read since. It never waits for the forge.
func (p *pass) follow(ctx context.Context) *problem {
	p.seen.Requests = p.remembered.requests
	failure := cmp.Or(p.remembered.unconfirmed, p.remembered.env.refusal, p.learnChanges())
	p.learnFaults()
	had, outcomes := sets.KeySet(p.seen.Previews), map[int64]outcome{}
	for _, step := range p.seen.Plan() {
		outcomes[step.Number] = p.carryOut(ctx, step)
		failure = cmp.Or(failure, outcomes[step.Number].failure)
	}
	// Once a preview holds what its files say, or the request needs none, only a fault is worth remembering.
	p.remembered.connection.files.forget(func(number int64) bool {
		o := outcomes[number]
		return !o.undecided && o.message == "" && o.failure == nil
	})
	p.list(had, outcomes)
	return failure
}

func (p *pass) carryOut(ctx context.Context, step pullrequest.Step) outcome {
	request := p.seen.Requests[step.Number]
	switch step.Action {
	case pullrequest.Keep:
		if step.Skipped == v1alpha1.SkipInvalidFile {
			return outcome{skipped: step.Skipped, message: p.seen.Faults[step.Number]}
		}
		return outcome{skipped: step.Skipped}
	case pullrequest.Wait:
		return outcome{undecided: true}
	case pullrequest.Delete:
		done := p.wrote(step.Number, p.remove(ctx, step.Number))
		return outcome{skipped: step.Skipped, failure: done.failure}
	}
	if p.terminating.Has(step.Number) {
		return outcome{undecided: true}
	}
	if p.seen.Source.Spec.From != nil {
		return p.runFiles(ctx, step.Action, request)
	}
	definition, err := pullrequest.FromTemplate(p.seen.Source, request)
	if err == nil {
		err = p.write(ctx, step.Action, request, definition)
	}
	return p.wrote(step.Number, err)
}

// runFiles makes a preview run what the request's own files say.
func (p *pass) runFiles(ctx context.Context, action pullrequest.Action, request change.Change) outcome {
	number, env := request.Number, p.remembered.env
	if env.refusal != nil {
		return p.awaitEnv(request)
	}
	version := pullrequest.FilesVersion(p.seen.Source.Spec.From, env.keys, request)
	if action == pullrequest.Update && pullrequest.Holds(p.seen.Previews[number], request, version) {
		return p.wrote(number, p.update(ctx, number, func(existing *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
			if !pullrequest.Holds(existing, request, version) { // It was edited meanwhile; the next poll reads the files.
				return existing
			}
			return p.seen.Preview(request, pullrequest.Definition{Version: version}, existing)
		}))
	}
	read, failure := p.readFiles(request)
	done := outcome{undecided: read == nil, failure: failure}
	if read != nil && read.Fault == "" {
		err := p.write(ctx, action, request, pullrequest.Definition{Template: read.Template, Version: version, Notes: read.Notes, Services: read.Services})
		if !apierrors.IsInvalid(err) && !apierrors.IsRequestEntityTooLargeError(err) {
			return p.wrote(number, err)
		}
		read = new(read.Refused(err))
		p.remembered.connection.files.keep(number, version, *read)
	}
	if read != nil {
		if done.message = read.Fault; action != pullrequest.Update {
			done.skipped = v1alpha1.SkipInvalidFile
			// The plan gave this request a place, which another may be waiting for.
			if p.seen.Faults[number] == "" {
				p.remembered.connection.hasRead.Store(true)
				p.remembered.connection.wake()
			}
		}
	}
	return done
}

func (p *pass) write(ctx context.Context, action pullrequest.Action, request change.Change, definition pullrequest.Definition) error {
	wanted := func(existing *v1alpha1.PreviewApp) *v1alpha1.PreviewApp {
		return p.seen.Preview(request, definition, existing)
	}
	if action == pullrequest.Update {
		return p.update(ctx, request.Number, wanted)
	}
	if action == pullrequest.Replace {
		if err := p.remove(ctx, request.Number); err != nil {
			return err
		}
	}
	preview := wanted(nil)
	if err := p.Client.Create(ctx, preview); apierrors.IsAlreadyExists(err) && p.owns(ctx, preview) {
		return errRestarted
	} else if err != nil {
		return err
	}
	p.Writer.Wrote(p.seen.Source.UID, preview)
	p.seen.Previews[request.Number] = preview
	p.Events.Normal(p.seen.Source, events.PreviewCreated, fmt.Sprintf("Created %s for commit %s.", preview.Name, change.Short(request.Commit)))
	return nil
}

// errRestarted means that a restart has made the preview again, and the cache does not show it yet.
var errRestarted = errors.New("the preview has just been restarted")

// owns reports whether the stored preview of this name is the source's.
func (p *pass) owns(ctx context.Context, preview *v1alpha1.PreviewApp) bool {
	var stored v1alpha1.PreviewApp
	return p.Live.Get(ctx, client.ObjectKeyFromObject(preview), &stored) == nil && metav1.IsControlledBy(&stored, p.seen.Source)
}

func (p *pass) remove(ctx context.Context, number int64) error {
	existing := p.seen.Previews[number]
	if err := p.Writer.Delete(ctx, existing); err != nil {
		return err
	}
	delete(p.seen.Previews, number)
	p.Events.Normal(p.seen.Source, events.PreviewDeleted, fmt.Sprintf("Deleted %s.", existing.Name))
	return nil
}

// update reads the preview again after a conflict: the poll may have taken a while.
func (p *pass) update(ctx context.Context, number int64, wanted func(existing *v1alpha1.PreviewApp) *v1alpha1.PreviewApp) error {
	existing := p.seen.Previews[number]
	uid, stale := existing.UID, false
	return client.IgnoreNotFound(retry.RetryOnConflict(retry.DefaultRetry, func() error {
		if stale {
			latest := &v1alpha1.PreviewApp{}
			if err := p.Live.Get(ctx, client.ObjectKeyFromObject(existing), latest); err != nil || latest.UID != uid || !p.seen.Live(latest) {
				return err
			}
			existing = latest
		}
		stale = true
		preview := wanted(existing)
		if equality.Semantic.DeepEqual(preview, existing) {
			return nil
		}
		if err := p.Client.Update(ctx, preview); err != nil {
			return err
		}
		p.Writer.Wrote(p.seen.Source.UID, preview)
		p.seen.Previews[number] = preview
		return nil
	}))
}

// wrote explains a write to a request's preview. The request hears only of a refusal, since any other failure may pass at once.
func (p *pass) wrote(number int64, err error) (done outcome) {
	name := pullrequest.Name(p.seen.Source, number)
	switch {
	case err == nil:
		return outcome{}
	case errors.Is(err, errRestarted):
		return outcome{undecided: true}
	case apierrors.IsAlreadyExists(err):
		done.failure = &problem{v1alpha1.ReasonNameConflict,
			fmt.Sprintf("PreviewApp %s already exists and is not this source's. Delete it, or give the source another name.", name)}
	case apierrors.IsInvalid(err):
		done.failure = &problem{v1alpha1.ReasonInvalidTemplate, fmt.Sprintf("%.1000v", err)}
	default:
		done.failure = &problem{v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot write PreviewApp %s: %.1000v", name, err)}
		done.undecided = !apierrors.IsForbidden(err) && !apierrors.IsBadRequest(err)
	}
	if !done.undecided {
		if done.message = change.OneLine(done.failure.message); p.seen.Previews[number] == nil {
			done.skipped = v1alpha1.SkipRefused
		}
	}
	return done
}
