package source

import (
	"cmp"
	"context"
	"net/http"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// poll asks the forge for the source's changes, and records its answer. A poll that was interrupted records nothing.
func (p *pass) poll(ctx context.Context) error {
	answer := p.ask(ctx)
	if ctx.Err() != nil {
		return errEdited
	}
	p.source.LastPoll = p.entries.RecordPoll(p.source, answer, p.Clock.Now())
	if p.source.LastPoll.Listed {
		p.connection.outbox.recheckComments()
	}
	return nil
}

// ask lists the open changes, and then reads by itself each change whose preview that list would end. The branches come last.
func (p *pass) ask(ctx context.Context) (answer previews.Answer) {
	open, err := p.connection.forge.OpenPullRequests(ctx)
	if err != nil {
		return previews.Answer{Problem: p.pollFailed(ctx, "list the pull requests", err)}
	}
	answer.Changes = map[change.Key]change.Change{}
	for _, found := range open {
		answer.Changes[found.Key()] = found
	}
	toConfirm := previews.ToConfirm(p.source, p.entries, answer.Changes)
	for _, key := range toConfirm {
		delete(answer.Changes, key)
	}
	for _, key := range toConfirm {
		found, err := p.confirm(ctx, key)
		if err == nil {
			answer.Changes[key] = found
			continue
		}
		problem := p.pollFailed(ctx, "read "+key.String(), err)
		if problem != nil && isDeleted(err) {
			problem.Message += " If the request was deleted, delete PreviewApp " + p.entries[key].Preview.Name + "."
		}
		if answer.Problem = cmp.Or(answer.Problem, problem); !concernsOneChange(err) {
			return answer
		}
	}
	p.askBranches(ctx, &answer)
	return answer
}

// confirm reads one change. A change that the forge has deleted outright counts as closed, but only once its expired preview is due to be deleted.
func (p *pass) confirm(ctx context.Context, key change.Key) (change.Change, error) {
	found, err := p.connection.forge.PullRequest(ctx, key.Number())
	if err == nil && found.Key() != key {
		return change.Change{}, forge.ErrMalformed
	}
	if at, ends := lifecycle.RecordEnds(p.entries[key].Preview, p.Settings.RecordRetention); isDeleted(err) && ends && !p.now.Before(at) {
		return change.Change{Number: key.Number()}, nil
	}
	return found, err
}

func isDeleted(err error) bool {
	code := forge.Explain(err).Code
	return code == http.StatusNotFound || code == http.StatusGone
}

// concernsOneChange reports whether a call for another change might still succeed after this failure.
func concernsOneChange(err error) bool {
	cause := forge.Explain(err)
	return cause.Code != 0 && cause.Kind != forge.Unauthorized && cause.Kind != forge.RateLimited && cause.RetryAt.IsZero()
}

// pollFailed obeys any hint to wait, and explains the failure. It returns nil for an interruption, which is not the forge's fault.
func (p *pass) pollFailed(ctx context.Context, action string, err error) *previews.Problem {
	if ctx.Err() != nil {
		return nil
	}
	p.connection.polls.Extend(forge.Explain(err).RetryAt)
	return p.connection.explain(action, err)
}
