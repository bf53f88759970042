package source

import (
	"cmp"
	"context"
	"maps"
	"net/url"
	"slices"
	"sync"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/plan/previews"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// askBranches adds the source's branches to an answer. A branch that cannot be read is left out, so its preview is left alone.
func (p *pass) askBranches(ctx context.Context, answer *previews.Answer) {
	spec, remote, withPreviews := &p.source.Spec, p.connection.forge, p.entries.BranchesWithPreviews()
	toRead, prefixes := previews.ExactBranches(spec), previews.BranchPrefixes(spec)
	if len(toRead)+len(prefixes)+len(withPreviews) == 0 {
		return
	}
	// mayGoOn records a failure.
	mayGoOn := func(action string, err error) bool {
		answer.Problem = cmp.Or(answer.Problem, p.pollFailed(ctx, action, err))
		return concernsOneChange(err)
	}
	repository, err := remote.Describe(ctx)
	if err != nil {
		mayGoOn("read the repository", err)
		return
	}
	// An empty commit stands for a branch that is gone, or that the source no longer names.
	record := func(name, commit string) {
		answer.Changes[change.OfBranch(name)] = change.Change{
			Kind: change.Branch, Branch: name, Commit: commit, Open: commit != "", Repository: repository.ID,
			URL: repository.BranchPages + (&url.URL{Path: name}).EscapedPath(),
		}
	}
	heads := map[string]string{}
	for _, prefix := range prefixes {
		found, err := remote.BranchHeads(ctx, prefix)
		if err != nil && !mayGoOn("list the branches", err) {
			return
		}
		maps.Copy(heads, found)
	}
	for _, key := range previews.ChooseBranches(p.source, p.entries, heads) {
		record(key.ID, heads[key.ID])
	}
	for _, key := range withPreviews {
		if !previews.NamesBranch(spec, key.ID) {
			record(key.ID, "")
		} else if !slices.Contains(toRead, key.ID) {
			toRead = append(toRead, key.ID)
		}
	}
	// A forge also answers 404 to a token that may not see the code. So that means "gone" only if the default branch can be read.
	readDefault := sync.OnceValue(func() error {
		_, err := remote.BranchHead(ctx, repository.DefaultBranch)
		return err
	})
	for _, name := range toRead {
		commit, err := heads[name], error(nil)
		if commit == "" {
			commit, err = remote.BranchHead(ctx, name)
		}
		if forge.IsAbsent(err) && name != repository.DefaultBranch && repository.DefaultBranch != "" {
			err = readDefault()
		}
		if err == nil {
			record(name, commit)
		} else if !mayGoOn("read "+change.OfBranch(name).String(), err) {
			return
		}
	}
}
