package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/semaphore"

	"neuralops.ca/preview-operator/internal/branch"
	"neuralops.ca/preview-operator/internal/forge"
	"neuralops.ca/preview-operator/internal/pullrequest"
)

// learnChanges fills in which requests pass the path filter, as far as that has been read, and starts to read the rest.
func (p *pass) learnChanges() (failure *problem) {
	connection, filter := p.remembered.connection, *p.seen.Source.Spec.Filter.DeepCopy()
	requests, needed := p.seen.NeedChanges(), map[int64]bool{}
	slices.SortFunc(requests, func(a, b forge.PullRequest) int { return cmp.Compare(b.Number, a.Number) })
	p.seen.Relevant = map[int64]bool{}
	for _, request := range requests {
		needed[request.Number] = true
		version := fmt.Sprintf("%s %q %q %q", request.Commit, request.BaseBranch, filter.Paths, filter.ExcludePaths)
		// A forge may list the changes of the commit before for a moment after a push. So a request that
		// does not pass is read again whenever it is touched; one that passes, only for a new commit.
		read := func(ctx context.Context) (relevant bool, err error) {
			var changed []string
			err = connection.changes.inTurn(ctx, func() (err error) {
				changed, err = connection.forge.ChangedFiles(ctx, request.Number)
				return err
			})
			if errors.Is(err, forge.ErrTooLarge) {
				return true, nil // Any file may be among those that are not listed.
			}
			return pullrequest.Relevant(filter, changed), err
		}
		relevant := connection.changes.known(request.Number, version)
		if relevant == nil {
			var failed *problem
			relevant, failed = connection.changes.need(request.Number, fmt.Sprint(version, request.Updated.UnixNano()), read)
			failure = cmp.Or(failure, failed)
		}
		if relevant != nil {
			p.seen.Relevant[request.Number] = *relevant
		}
		if relevant != nil && *relevant {
			connection.changes.keep(request.Number, version, true)
		}
	}
	connection.changes.forget(func(number int64) bool { return !needed[number] })
	return failure
}

// learnFaults fills in the faults that have been found in the requests' files.
func (p *pass) learnFaults() {
	p.seen.Faults = map[int64]string{}
	from := p.seen.Source.Spec.From
	if from == nil {
		return
	}
	for number, request := range p.seen.Requests {
		if read := p.remembered.connection.files.known(number, pullrequest.FilesVersion(from, request)); read != nil && read.Fault != "" {
			p.seen.Faults[number] = read.Fault
		}
	}
}

// readFiles gives what a request's files say, or nil while they are being read.
func (p *pass) readFiles(request forge.PullRequest) (*branch.Reading, *problem) {
	connection, from := p.remembered.connection, p.seen.Source.Spec.From.DeepCopy()
	return connection.files.need(request.Number, pullrequest.FilesVersion(from, request), func(ctx context.Context) (branch.Reading, error) {
		takeProcessor()
		defer processors.Release(1)
		return branch.Read(forge.NewFiles(ctx, patientObjects{connection}, request.Commit), from, request)
	})
}

// processors bounds the conversions that compute at once, for all sources together, and with that their memory.
var processors = semaphore.NewWeighted(2)

// takeProcessor cannot be cancelled, so that whoever called it holds one. A conversion is short.
func takeProcessor() { _ = processors.Acquire(context.Background(), 1) }

// patientObjects gives up its conversion's processor while it waits for the forge.
type patientObjects struct{ connection *connection }

func (o patientObjects) await(ctx context.Context, call func() error) error {
	processors.Release(1)
	defer takeProcessor()
	return o.connection.files.inTurn(ctx, call)
}

func (o patientObjects) Tree(ctx context.Context, folder forge.Folder) (entries []forge.Entry, err error) {
	err = o.await(ctx, func() (err error) {
		entries, err = o.connection.forge.Tree(ctx, folder)
		return err
	})
	return entries, err
}

func (o patientObjects) Blob(ctx context.Context, id string) (content []byte, err error) {
	err = o.await(ctx, func() (err error) {
		content, err = o.connection.forge.Blob(ctx, id)
		return err
	})
	return content, err
}
