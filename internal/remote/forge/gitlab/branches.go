package gitlab

import (
	"context"
	"net/http"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"neuralops.ca/preview-operator/internal/remote/forge"
)

// mostBranchPages bounds the calls for one prefix. The branches that are left out are those that have gone longest without a commit.
const mostBranchPages = 5

func (p *project) Describe(ctx context.Context) (forge.Summary, error) {
	found, _, err := p.client.Projects.GetProject(p.path, nil, gitlab.WithContext(ctx))
	if err != nil {
		return forge.Summary{}, err
	}
	return forge.Summary{ID: found.ID, DefaultBranch: found.DefaultBranch, BranchPages: found.WebURL + "/-/tree/"}.Checked()
}

func nameAndHead(branch *gitlab.Branch) (name, commit string) {
	if branch == nil || branch.Commit == nil {
		return "", ""
	}
	return branch.Name, branch.Commit.ID
}

func (p *project) BranchHead(ctx context.Context, name string) (string, error) {
	branch, _, err := p.client.Branches.GetBranch(p.path, name, gitlab.WithContext(ctx))
	if err != nil {
		return "", err
	}
	found, commit := nameAndHead(branch)
	return forge.HeadOf(name, found, commit)
}

func (p *project) BranchHeads(ctx context.Context, prefix string) (map[string]string, error) {
	branches, err := forge.ReadPages(func(page int) ([]*gitlab.Branch, bool, error) {
		options := &gitlab.ListBranchesOptions{ListOptions: gitlab.ListOptions{Page: int64(page), PerPage: pageSize, Sort: "updated_desc"}}
		if prefix != "" {
			options.Search = new("^" + prefix)
		}
		items, more, err := withHasMore(p.client.Branches.ListBranches(p.path, options, gitlab.WithContext(ctx)))
		return items, more && page < mostBranchPages, err
	}, func(branch *gitlab.Branch) (*gitlab.Branch, error) { return branch, nil })
	return forge.Heads(branches, nameAndHead), err
}

// Contains asks for the merge base. GitLab answers 400 for a commit that it lacks, and 404 for two that have no common ancestor.
func (p *project) Contains(ctx context.Context, head, commit string) (bool, error) {
	base, _, err := p.client.Repositories.MergeBase(p.path, &gitlab.MergeBaseOptions{Ref: &[]string{head, commit}}, gitlab.WithContext(forge.ForListing(ctx)))
	switch {
	case forge.IsAbsent(err), err != nil && forge.Explain(err).Code == http.StatusBadRequest:
		return false, nil
	case err != nil:
		return false, err
	case base.ID == "":
		return false, forge.ErrMalformed
	default:
		return base.ID == commit, nil
	}
}
