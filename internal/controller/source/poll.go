package source

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/api/equality"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/util/retry"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/controller/events"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/pullrequest"
)

// mostListed is the schema's bound on the lists in a source's status.
const mostListed = 1000

// poll brings the previews in line with the forge, and returns the first thing that went wrong.
func (p *pass) poll(ctx context.Context) *problem {
	open, err := p.remembered.forge.OpenPullRequests(ctx)
	if p.remembered.reachable = err == nil; err != nil {
		return p.forgeFailed("list the pull requests", err)
	}
	p.seen.Requests = map[int64]forge.PullRequest{}
	for _, request := range open {
		p.seen.Requests[request.Number] = request
	}
	failure := p.confirm(ctx)
	had, skipped := maps.Clone(p.seen.Previews), map[int64]v1alpha1.SkipReason{}
	for _, step := range p.seen.Plan() {
		skipped[step.Number] = step.Skipped
		if err := p.carryOut(ctx, step); err != nil {
			failure = cmp.Or(failure, p.refused(step, err))
			if p.seen.Previews[step.Number] == nil {
				skipped[step.Number] = v1alpha1.SkipRefused
			}
		}
	}
	p.noteEnded(had, skipped)
	p.listRequests(skipped)
	return failure
}

// confirm reads each request whose preview the list would end, and forgets those that cannot be read.
func (p *pass) confirm(ctx context.Context) (failure *problem) {
	giveUp := false
	for _, number := range p.seen.NeedConfirmation() {
		delete(p.seen.Requests, number)
		if giveUp {
			continue
		}
		request, err := p.remembered.forge.PullRequest(ctx, number)
		if err == nil && request.Number != number {
			err = forge.ErrMalformed
		}
		if err == nil {
			p.seen.Requests[number] = request
			continue
		}
		failed := p.forgeFailed(fmt.Sprintf("read pull request %d", number), err)
		// Only a refusal of this one request says nothing of the others.
		cause := forge.Explain(err)
		giveUp = cause.Code == 0 || cause.Kind == forge.Unauthorized || cause.Kind == forge.RateLimited || !cause.RetryAt.IsZero()
		if cause.Code == http.StatusNotFound || cause.Code == http.StatusGone {
			failed.message += fmt.Sprintf(" If the request was deleted, delete PreviewApp %s.", p.seen.Previews[number].Name)
		}
		failure = cmp.Or(failure, failed)
	}
	return failure
}

func (p *pass) carryOut(ctx context.Context, step pullrequest.Step) error {
	existing := p.seen.Previews[step.Number]
	if step.Action == pullrequest.Delete || step.Action == pullrequest.Replace {
		if err := p.Writer.Delete(ctx, existing); err != nil {
			return err
		}
		delete(p.seen.Previews, step.Number)
		p.Events.Normal(p.seen.Source, events.PreviewDeleted, fmt.Sprintf("Deleted %s.", existing.Name))
	}
	switch step.Action {
	case pullrequest.Create, pullrequest.Replace:
		return p.create(ctx, p.seen.Requests[step.Number])
	case pullrequest.Update:
		return p.update(ctx, p.seen.Requests[step.Number], existing)
	default:
		return nil
	}
}

func (p *pass) create(ctx context.Context, request forge.PullRequest) error {
	preview, err := p.seen.Preview(request, nil)
	if err == nil {
		err = p.Client.Create(ctx, preview)
	}
	if err != nil {
		return err
	}
	p.Writer.Wrote(p.seen.Source.UID, preview)
	p.seen.Previews[request.Number] = preview
	p.Events.Normal(p.seen.Source, events.PreviewCreated, fmt.Sprintf("Created %s for commit %s.", preview.Name, pullrequest.Short(request.Commit)))
	return nil
}

// update reads the preview again after a conflict: the poll may have taken a while.
func (p *pass) update(ctx context.Context, request forge.PullRequest, existing *v1alpha1.PreviewApp) error {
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
		preview, err := p.seen.Preview(request, existing)
		if err != nil || equality.Semantic.DeepEqual(preview, existing) {
			return err
		}
		if err := p.Client.Update(ctx, preview); err != nil {
			return err
		}
		p.Writer.Wrote(p.seen.Source.UID, preview)
		p.seen.Previews[request.Number] = preview
		return nil
	}))
}

func (p *pass) refused(step pullrequest.Step, err error) *problem {
	name := pullrequest.Name(p.seen.Source, step.Number)
	switch {
	case apierrors.IsAlreadyExists(err):
		return &problem{v1alpha1.ReasonNameConflict,
			fmt.Sprintf("PreviewApp %s already exists and is not this source's. Delete it, or give the source another name.", name)}
	case apierrors.IsInvalid(err):
		return &problem{v1alpha1.ReasonInvalidTemplate, fmt.Sprintf("%.1000v", err)}
	default:
		return &problem{v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot write PreviewApp %s: %.1000v", name, err)}
	}
}

// noteEnded finds the previews that have gone since the last stored status, so that a restart loses no last word.
func (p *pass) noteEnded(had map[int64]*v1alpha1.PreviewApp, skipped map[int64]v1alpha1.SkipReason) {
	status, ended := &p.seen.Source.Status, map[int64]v1alpha1.EndedPreview{}
	for _, entry := range status.PullRequests {
		if entry.Preview != "" {
			ended[entry.Number] = v1alpha1.EndedPreview{Number: entry.Number, Skipped: skipped[entry.Number]}
		}
	}
	for number, preview := range had {
		entry := v1alpha1.EndedPreview{Number: number, Skipped: skipped[number]}
		if wanted := preview.Annotations[v1alpha1.AnnotationCommit]; wanted != pullrequest.RunningCommit(preview) {
			entry.Commit = fmt.Sprintf("%.64s", wanted)
		}
		ended[number] = entry
	}
	for _, entry := range status.Ended {
		ended[entry.Number] = entry
	}
	maps.DeleteFunc(ended, func(number int64, _ v1alpha1.EndedPreview) bool { return p.seen.Previews[number] != nil })
	status.Ended = slices.SortedFunc(maps.Values(ended), func(a, b v1alpha1.EndedPreview) int { return cmp.Compare(b.Number, a.Number) })
	status.Ended = status.Ended[:min(len(status.Ended), mostListed)]
}

func (p *pass) listRequests(skipped map[int64]v1alpha1.SkipReason) {
	var with, without []v1alpha1.PullRequestStatus
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(p.seen.Previews))) {
		with = append(with, v1alpha1.PullRequestStatus{Number: number, Preview: p.seen.Previews[number].Name, Skipped: skipped[number]})
	}
	for _, number := range slices.Backward(slices.Sorted(maps.Keys(skipped))) {
		if p.seen.Previews[number] == nil && p.seen.Requests[number].Open {
			without = append(without, v1alpha1.PullRequestStatus{Number: number, Skipped: skipped[number]})
		}
	}
	p.seen.Source.Status.PullRequests = slices.Concat(with, without)[:min(len(with)+len(without), mostListed)]
}
