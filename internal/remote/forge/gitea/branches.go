package gitea

import (
	"context"
	"strings"

	"code.gitea.io/sdk/gitea"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

func (r *repository) Describe(ctx context.Context) (forge.Summary, error) {
	found, _, err := r.clientFor(ctx).GetRepo(r.owner, r.name)
	if err != nil {
		return forge.Summary{}, err
	}
	return forge.Summary{ID: found.ID, DefaultBranch: found.DefaultBranch, BranchPages: found.HTMLURL + "/src/branch/"}.Checked()
}

func (r *repository) BranchHead(ctx context.Context, name string) (string, error) {
	branch, _, err := r.clientFor(ctx).GetRepoBranch(r.owner, r.name, name)
	if err != nil {
		return "", err
	}
	if branch.Commit == nil {
		return "", forge.ErrMalformed
	}
	return forge.HeadOf(name, branch.Name, branch.Commit.ID)
}

// BranchHeads reads refs, which come in one reply. The list of branches has no filter, and only 50 on a page.
func (r *repository) BranchHeads(ctx context.Context, prefix string) (map[string]string, error) {
	refs, _, err := r.clientFor(ctx).GetRepoRefs(r.owner, r.name, strings.TrimSuffix("heads/"+prefix, "/"))
	if forge.IsAbsent(err) { // No ref has the prefix.
		err = nil
	}
	return forge.Heads(refs, func(ref *gitea.Reference) (name, commit string) {
		if ref == nil || ref.Object == nil {
			return "", ""
		}
		return forge.BranchOfRef(ref.Ref), ref.Object.SHA
	}), err
}

// Contains lists the commit's history without the head's, which leaves nothing if the head contains it.
func (r *repository) Contains(ctx context.Context, head, commit string) (bool, error) {
	options := gitea.ListCommitOptions{SHA: commit, Not: head, ListOptions: gitea.ListOptions{Page: 1, PageSize: 1}}
	beyond, _, err := r.clientFor(forge.ForListing(ctx)).ListRepoCommits(r.owner, r.name, options)
	if forge.IsAbsent(err) {
		return false, nil
	}
	return err == nil && len(beyond) == 0, err
}
