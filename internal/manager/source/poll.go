package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// errEdited ends a pass whose source was edited or deleted while it waited for the forge.
var errEdited = errors.New("the source has changed during a poll")

// poll asks the forge for the requests and follows them. It sets Ready by the first thing that went wrong.
func (p *pass) poll(ctx context.Context) error {
	failure := p.ask(p.untilEdited)
	if p.untilEdited.Err() != nil {
		p.remembered.stopPolling()
		return errEdited
	}
	if failure != nil {
		p.remembered.requests = nil
	} else {
		p.remembered.requests = p.seen.Requests
		p.remembered.connection.reporter.checkComments()
		failure = p.follow(ctx)
	}
	p.setReady(failure, false)
	return nil
}

// ask fills in the requests. It returns a problem if none of them may be followed.
func (p *pass) ask(ctx context.Context) *problem {
	connection := p.remembered.connection
	open, err := connection.forge.OpenPullRequests(ctx)
	if ctx.Err() != nil {
		return nil
	} else if err != nil {
		return connection.failed(&connection.polls, "list the pull requests", err)
	}
	p.seen.Requests = map[int64]change.Change{}
	for _, request := range open {
		p.seen.Requests[request.Number] = request
	}
	p.remembered.unconfirmed = p.confirm(ctx)
	repository, same := p.seen.Repository()
	if same {
		p.seen.Source.Status.Repository = repository
		return nil
	}
	if len(p.seen.Requests) == 0 && p.remembered.unconfirmed != nil {
		return p.remembered.unconfirmed
	}
	return &problem{v1alpha1.ReasonInvalidSource, fmt.Sprintf(
		"spec.repository leads to another repository than the one whose requests have the previews. Set it to that one's address, or delete them and their data: kubectl delete previewapp -n %s -l %s=%s",
		p.seen.Source.Namespace, v1alpha1.LabelSource, p.seen.Source.Name)}
}

// confirm reads each request whose preview the list would end, and forgets those that cannot be read.
func (p *pass) confirm(ctx context.Context) (failure *problem) {
	connection, giveUp := p.remembered.connection, false
	for _, number := range p.seen.NeedConfirmation() {
		delete(p.seen.Requests, number)
		if giveUp || ctx.Err() != nil {
			continue
		}
		request, err := connection.forge.PullRequest(ctx, number)
		if err == nil && request.Number != number {
			err = forge.ErrMalformed
		}
		if err == nil {
			p.seen.Requests[number] = request
			continue
		}
		cause := forge.Explain(err)
		deleted := cause.Code == http.StatusNotFound || cause.Code == http.StatusGone
		if at, ends := lifecycle.RecordEnds(p.seen.Previews[number], p.Settings.RecordRetention); deleted && ends && !p.seen.Now.Before(at) {
			p.seen.Requests[number] = change.Change{Number: number} // As if it had closed.
			continue
		}
		failed := connection.failed(&connection.polls, fmt.Sprintf("read pull request %d", number), err)
		// Only a refusal of this one request says nothing of the others.
		giveUp = cause.Code == 0 || cause.Kind == forge.Unauthorized || cause.Kind == forge.RateLimited || !cause.RetryAt.IsZero()
		if deleted {
			failed.message += fmt.Sprintf(" If the request was deleted, delete PreviewApp %s.", p.seen.Previews[number].Name)
		}
		failure = cmp.Or(failure, failed)
	}
	return failure
}
