package source

import (
	"context"
	"errors"

	"golang.org/x/sync/semaphore"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/background"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/remote/forge"
	"neuralops.ca/preview-operator/internal/remote/sealer"
	"neuralops.ca/preview-operator/internal/spec/branch"
	"neuralops.ca/preview-operator/internal/spec/placeholder"
)

// startReads has the plan's reads run in the background, and cancels any others.
func (p *pass) startReads(plan previews.Decision) {
	// The tasks outlast the pass, so they get a copy of the source's spec, and nothing else that a later pass edits.
	r, c, namespace, spec, keys := p.Reconciler, p.connection, p.source.Namespace, p.source.Spec.DeepCopy(), p.source.EnvKeys
	c.paths.Want(tasks(plan.PathReads, func(ctx context.Context, read previews.Read) (previews.Relevance, error) {
		return c.readPaths(ctx, read.Change, spec.Filter)
	}))
	c.ancestries.Want(tasks(plan.AncestryReads, c.readAncestry))
	c.files.Want(tasks(plan.FileReads, func(ctx context.Context, read previews.Read) (branch.Reading, error) {
		acquireConversionSlot()
		defer conversionSlots.Release(1)
		preview := client.ObjectKey{Namespace: namespace, Name: status.PreviewNameOf(c.sourceName, read.Change.Key())}
		objects := c.objects.Objects(limitedObjects{c}, placeholder.UsesContent(string(spec.From.Images)))
		files := forge.NewFiles(ctx, slotReleasingObjects{objects}, read.Change.Commit)
		return branch.Read(files, spec.From.DeepCopy(), branch.Cluster{
			Keys: keys, Seal: sealer.For(ctx, r.Live, preview), Running: read.Running,
			ReadConfigs: func(images []string) []v1alpha1.ImageConfig { return r.readConfigs(ctx, spec.From, images) },
		}, read.Change)
	}))
}

func tasks[T any](reads []previews.Read, run func(context.Context, previews.Read) (T, error)) (all []background.Task[change.Key, T]) {
	for _, read := range reads {
		all = append(all, background.Task[change.Key, T]{
			Key: read.Change.Key(), Version: read.Version, NotBefore: read.NotBefore,
			Run: func(ctx context.Context) (T, error) { return run(ctx, read) },
		})
	}
	return all
}

// collectReads records the results of the reads that have ended since the last pass.
func (p *pass) collectReads() {
	for _, result := range p.connection.paths.Take() {
		p.entries.RecordPaths(result.Key, readingOf(p.connection, "list the changed files", result))
	}
	for _, result := range p.connection.files.Take() {
		p.entries.RecordFiles(result.Key, readingOf(p.connection, "read the files", result))
	}
	for _, result := range p.connection.ancestries.Take() {
		p.entries.RecordAncestry(result.Key, readingOf(p.connection, "compare the commits", result))
	}
}

func readingOf[T any](c *connection, action string, result background.Result[change.Key, T]) previews.Reading[T] {
	if result.Err != nil {
		problem := c.explain(action+" of "+result.Key.String(), result.Err)
		return previews.Reading[T]{Version: result.Version, Problem: problem, RetryAt: forge.Explain(result.Err).RetryAt}
	}
	return previews.Reading[T]{Version: result.Version, Value: &result.Value}
}

func (c *connection) readPaths(ctx context.Context, found change.Change, filter v1alpha1.Filter) (previews.Relevance, error) {
	files, err := unlessPaused(c, func() ([]string, error) { return c.forge.ChangedFiles(ctx, found.Number) })
	switch {
	case errors.Is(err, change.ErrTooLarge): // Any file may be among those that the forge will never list.
		return previews.Relevant, nil
	case errors.Is(err, forge.ErrIncomplete):
		return previews.RelevanceOf(filter, files, false), nil
	default:
		return previews.RelevanceOf(filter, files, true), err
	}
}

// readAncestry takes a refusal for an answer, since a token for a template need not be allowed to read commits.
func (c *connection) readAncestry(ctx context.Context, read previews.Read) (previews.Ancestry, error) {
	contains, err := unlessPaused(c, func() (bool, error) { return c.forge.Contains(ctx, read.Change.Commit, read.DataCommit) })
	switch {
	case err != nil && (forge.Explain(err).Kind == forge.Forbidden || errors.Is(err, change.ErrTooLarge)):
		return previews.AncestryRefused, nil
	case contains:
		return previews.ContainsData, nil
	default:
		return previews.LacksData, err
	}
}

// unlessPaused makes one call of a read, unless the forge has asked to be left alone.
func unlessPaused[T any](c *connection, call func() (T, error)) (value T, err error) {
	if until := background.Later(c.polls.Until(), c.reads.Until()); c.clock.Now().Before(until) {
		return value, &forge.Error{Kind: forge.RateLimited, Detail: "it has asked to be left alone for a while", RetryAt: until}
	}
	value, err = call()
	obeyRateLimit(&c.reads, err)
	return value, err
}

// conversionSlots bounds the conversions that compute at once, for all sources together, and with that their memory.
var conversionSlots = semaphore.NewWeighted(2)

// acquireConversionSlot cannot be cancelled, so its caller always has a slot to release. The wait is short, since no holder waits for a forge.
func acquireConversionSlot() { _ = conversionSlots.Acquire(context.Background(), 1) }

// slotReleasingObjects reads Git objects for a conversion, and gives up the conversion's slot while it waits for the forge.
type slotReleasingObjects struct{ objects forge.Objects }

func (o slotReleasingObjects) Tree(ctx context.Context, folder forge.Folder) ([]forge.Entry, error) {
	conversionSlots.Release(1)
	defer acquireConversionSlot()
	return o.objects.Tree(ctx, folder)
}

func (o slotReleasingObjects) Blob(ctx context.Context, id string) ([]byte, error) {
	conversionSlots.Release(1)
	defer acquireConversionSlot()
	return o.objects.Blob(ctx, id)
}

// limitedObjects asks the forge for Git objects, within the source's share of calls.
type limitedObjects struct{ connection *connection }

func (o limitedObjects) Tree(ctx context.Context, folder forge.Folder) ([]forge.Entry, error) {
	return inTurn(ctx, o.connection, func() ([]forge.Entry, error) { return o.connection.forge.Tree(ctx, folder) })
}

func (o limitedObjects) Blob(ctx context.Context, id string) ([]byte, error) {
	return inTurn(ctx, o.connection, func() ([]byte, error) { return o.connection.forge.Blob(ctx, id) })
}

func inTurn[T any](ctx context.Context, c *connection, call func() (T, error)) (value T, err error) {
	if err := c.fileCalls.Acquire(ctx, 1); err != nil {
		return value, err
	}
	defer c.fileCalls.Release(1)
	return unlessPaused(c, call)
}
