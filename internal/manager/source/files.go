package source

import (
	"context"

	"golang.org/x/sync/semaphore"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/pullrequest"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	"neuralops.ca/preview-operator/internal/spec/branch"
)

// learnFaults fills in the faults that have been found in the requests' files.
func (p *pass) learnFaults() {
	p.seen.Faults = map[int64]string{}
	from := p.seen.Source.Spec.From
	if from == nil {
		return
	}
	for number, request := range p.seen.Requests {
		if read := p.remembered.connection.files.known(number, pullrequest.FilesVersion(from, p.remembered.env.keys, request)); read != nil && read.Fault != "" {
			p.seen.Faults[number] = read.Fault
		}
	}
}

// readFiles gives what a request's files say, or nil while they are being read.
func (p *pass) readFiles(request change.Change) (*branch.Reading, *problem) {
	connection, from, keys := p.remembered.connection, p.seen.Source.Spec.From.DeepCopy(), p.remembered.env.keys
	live, preview := p.Live, client.ObjectKey{Namespace: p.seen.Source.Namespace, Name: pullrequest.Name(p.seen.Source, request.Number)}
	return connection.files.need(request.Number, pullrequest.FilesVersion(from, keys, request), func(ctx context.Context) (branch.Reading, error) {
		takeProcessor()
		defer processors.Release(1)
		cluster := branch.Cluster{Keys: keys, Seal: sealer.For(ctx, live, preview)}
		return branch.Read(forge.NewFiles(ctx, patientObjects{connection}, request.Commit), from, cluster, request)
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
