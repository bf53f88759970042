package gitea

import (
	"context"

	"code.gitea.io/sdk/gitea"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// Statuses reads the commit's history of statuses, because the client can read only the first page of the combined status.
func (r *repository) Statuses(ctx context.Context, commit string) ([]change.Status, error) {
	return forge.NewestStatuses(forge.ReadPages(func(page int) ([]*gitea.Status, bool, error) {
		options := gitea.ListStatusesOption{ListOptions: gitea.ListOptions{Page: page, PageSize: pageSize}}
		return withHasMore(r.clientFor(ctx).ListStatuses(r.owner, r.name, commit, options))
	}, func(has *gitea.Status) (forge.PastStatus, error) {
		if has == nil {
			return forge.PastStatus{}, forge.ErrMalformed
		}
		return forge.PastStatus{ID: has.ID, Status: change.Status{
			Commit: commit, Name: has.Context, State: change.State(has.State), Description: has.Description, URL: has.TargetURL,
		}}, nil
	}))
}

func (r *repository) SetStatus(ctx context.Context, status change.Status) error {
	_, _, err := r.clientFor(ctx).CreateStatus(r.owner, r.name, status.Commit, gitea.CreateStatusOption{
		State: gitea.StatusState(status.State), Context: status.Name, Description: status.Description, TargetURL: status.URL,
	})
	return err
}
