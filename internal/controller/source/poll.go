package source

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/lifecycle"
)

// poll asks the forge for the requests and follows them. It returns the first thing that went wrong.
func (p *pass) poll(ctx context.Context) *problem {
	connection := p.remembered.connection
	open, err := connection.forge.OpenPullRequests(ctx)
	if err != nil {
		p.remembered.requests = nil
		return connection.failed(&connection.polls, "list the pull requests", err)
	}
	p.seen.Requests = map[int64]forge.PullRequest{}
	for _, request := range open {
		p.seen.Requests[request.Number] = request
	}
	p.remembered.unconfirmed = p.confirm(ctx)
	p.remembered.requests = p.seen.Requests
	connection.reporter.checkComments()
	return p.follow(ctx)
}

// confirm reads each request whose preview the list would end, and forgets those that cannot be read.
func (p *pass) confirm(ctx context.Context) (failure *problem) {
	connection, giveUp := p.remembered.connection, false
	for _, number := range p.seen.NeedConfirmation() {
		delete(p.seen.Requests, number)
		if giveUp {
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
			p.seen.Requests[number] = forge.PullRequest{Number: number} // As if it had closed.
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
