package gitlab

import (
	"context"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

var states = map[change.State]gitlab.BuildStateValue{
	change.Pending: gitlab.Pending, change.Success: gitlab.Success, change.Failure: gitlab.Failed, change.Canceled: gitlab.Canceled,
}

// Statuses covers all of the commit's pipelines, with their jobs. A state that the operator never sets is left empty.
func (p *project) Statuses(ctx context.Context, commit string) ([]change.Status, error) {
	return forge.NewestStatuses(forge.ReadPages(func(page int) ([]*gitlab.CommitStatus, bool, error) {
		options := &gitlab.GetCommitStatusesOptions{ListOptions: gitlab.ListOptions{Page: int64(page), PerPage: pageSize}}
		return withHasMore(p.client.Commits.GetCommitStatuses(p.path, commit, options, gitlab.WithContext(ctx)))
	}, func(has *gitlab.CommitStatus) (forge.PastStatus, error) {
		if has == nil {
			return forge.PastStatus{}, forge.ErrMalformed
		}
		status := change.Status{Commit: commit, Name: has.Name, Description: has.Description, URL: has.TargetURL, Branch: has.Ref, Pipeline: has.PipelineID}
		for ours, theirs := range states {
			if string(theirs) == has.Status {
				status.State = ours
			}
		}
		return forge.PastStatus{ID: has.ID, Status: status}, nil
	}))
}

func (p *project) SetStatus(ctx context.Context, status change.Status) error {
	options := &gitlab.SetCommitStatusOptions{State: states[status.State], Name: &status.Name, Description: &status.Description}
	if status.URL != "" {
		options.TargetURL = &status.URL
	}
	if status.Branch != "" {
		options.Ref = &status.Branch
	}
	if status.Pipeline != 0 {
		options.PipelineID = &status.Pipeline
	}
	_, _, err := p.client.Commits.SetCommitStatus(p.path, status.Commit, options, gitlab.WithContext(ctx))
	return err
}
