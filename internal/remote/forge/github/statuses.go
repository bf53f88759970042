package github

import (
	"context"

	"github.com/google/go-github/v88/github"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

func (r *repository) Statuses(ctx context.Context, commit string) ([]change.Status, error) {
	return forge.ReadPages(func(page int) ([]*github.RepoStatus, bool, error) {
		combined, response, err := r.client.Repositories.GetCombinedStatus(ctx, r.owner, r.name, commit, &github.ListOptions{Page: page, PerPage: pageSize})
		return withHasMore(combined.GetStatuses(), response, err)
	}, func(has *github.RepoStatus) (change.Status, error) {
		return change.Status{Commit: commit, Name: has.GetContext(), State: change.State(has.GetState()), Description: has.GetDescription(), URL: has.GetTargetURL()}, nil
	})
}

func (r *repository) SetStatus(ctx context.Context, status change.Status) (err error) {
	mark := github.RepoStatus{State: new(string(status.State)), Context: &status.Name, Description: &status.Description}
	if status.URL != "" {
		mark.TargetURL = &status.URL
	}
	if err = r.writes.Wait(ctx); err == nil {
		_, _, err = r.client.Repositories.CreateStatus(ctx, r.owner, r.name, status.Commit, mark)
	}
	return err
}
