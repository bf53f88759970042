package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// relevance is what the path filter makes of a request's changes.
type relevance int

const (
	irrelevant relevance = iota
	relevant
	// doubtful means that no listed file counts, but that the list may not be whole. It neither starts a preview nor ends one.
	doubtful
)

// learnChanges fills in which requests pass the path filter, as far as that has been read, and starts to read the rest.
func (p *pass) learnChanges() (failure *problem) {
	connection, filter := p.remembered.connection, *p.seen.Source.Spec.Filter.DeepCopy()
	requests, needed := p.seen.NeedChanges(), map[int64]bool{}
	slices.SortFunc(requests, func(a, b change.Change) int { return cmp.Compare(b.Number, a.Number) })
	p.seen.Relevant = map[int64]bool{}
	for _, request := range requests {
		needed[request.Number] = true
		version := fmt.Sprintf("%s %q %q %q", request.Commit, request.BaseBranch, filter.Paths, filter.ExcludePaths)
		// A forge may list the changes of the commit before for a moment after a push. So a request that
		// does not pass is read again whenever it is touched; one that passes, only for a new commit.
		verdict := connection.changes.known(request.Number, version)
		if verdict == nil {
			var failed *problem
			verdict, failed = connection.changes.need(request.Number, fmt.Sprint(version, request.Updated.UnixNano()), func(ctx context.Context) (relevance, error) {
				return connection.readChanges(ctx, request.Number, filter)
			})
			failure = cmp.Or(failure, failed)
		}
		if verdict == nil {
			continue
		}
		p.seen.Relevant[request.Number] = *verdict == relevant || *verdict == doubtful && p.seen.HasPreview(request.Number)
		if *verdict == relevant {
			connection.changes.keep(request.Number, version, relevant)
		}
	}
	connection.changes.forget(func(number int64) bool { return !needed[number] })
	return failure
}

func (c *connection) readChanges(ctx context.Context, number int64, filter v1alpha1.Filter) (relevance, error) {
	var changed []string
	err := c.changes.inTurn(ctx, func() (err error) {
		changed, err = c.forge.ChangedFiles(ctx, number)
		return err
	})
	switch {
	case errors.Is(err, change.ErrTooLarge): // Any file may be among those that are not listed.
		return relevant, nil
	case pullrequest.Relevant(filter, changed):
		return relevant, nil
	case errors.Is(err, forge.ErrIncomplete):
		return doubtful, nil
	default:
		return irrelevant, err
	}
}
