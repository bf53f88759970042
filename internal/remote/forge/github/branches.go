package github

import (
	"context"

	"github.com/google/go-github/v88/github"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

func (r *repository) Describe(ctx context.Context) (forge.Summary, error) {
	found, _, err := r.client.Repositories.Get(ctx, r.owner, r.name)
	if err != nil {
		return forge.Summary{}, err
	}
	return forge.Summary{ID: found.GetID(), DefaultBranch: found.GetDefaultBranch(), BranchPages: found.GetHTMLURL() + "/tree/"}.Checked()
}

func (r *repository) BranchHead(ctx context.Context, name string) (string, error) {
	ref, _, err := r.client.Git.GetRef(ctx, r.owner, r.name, "heads/"+name)
	if err != nil {
		return "", err
	}
	return forge.HeadOf(name, forge.BranchOfRef(ref.GetRef()), ref.GetObject().GetSHA())
}

func (r *repository) BranchHeads(ctx context.Context, prefix string) (map[string]string, error) {
	refs, _, err := r.client.Git.ListMatchingRefs(ctx, r.owner, r.name, "heads/"+prefix)
	return forge.Heads(refs, func(ref *github.Reference) (string, string) {
		return forge.BranchOfRef(ref.GetRef()), ref.GetObject().GetSHA()
	}), err
}

// Contains asks how far the commit is ahead of the head. The reply holds their diff, and so may be large.
func (r *repository) Contains(ctx context.Context, head, commit string) (bool, error) {
	compared, _, err := r.client.Repositories.CompareCommits(forge.ForWholeTree(ctx), r.owner, r.name, head, commit, &github.ListOptions{PerPage: 1})
	switch {
	case forge.IsAbsent(err):
		return false, nil
	case err != nil:
		return false, err
	case compared.AheadBy == nil:
		return false, forge.ErrMalformed
	default:
		return compared.GetAheadBy() == 0, nil
	}
}
