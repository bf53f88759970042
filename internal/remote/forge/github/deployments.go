package github

import (
	"context"
	"slices"

	"github.com/google/go-github/v88/github"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

const inactive = "inactive"

// deployed is a deployment with its latest status, which is nil if it has none.
type deployed struct {
	id     int64
	commit string
	status *github.DeploymentStatus
}

// SetDeployment ends the earlier deployments itself, since GitHub's auto_inactive skips transient environments.
func (r *repository) SetDeployment(ctx context.Context, wanted change.Deployment) error {
	active, err := r.activeDeployments(ctx, wanted.Environment)
	if err != nil {
		return err
	}
	if wanted.Commit != "" {
		var current deployed
		if len(active) > 0 && active[0].commit == wanted.Commit {
			current, active = active[0], active[1:]
		} else if current.id, err = r.createDeployment(ctx, wanted); err != nil {
			return err
		}
		if current.status.GetState() != string(change.Success) || current.status.GetEnvironmentURL() != wanted.URL {
			if err := r.markDeployment(ctx, current.id, string(change.Success), wanted.URL); err != nil {
				return err
			}
		}
	}
	for _, earlier := range slices.Backward(active) {
		if err := r.markDeployment(ctx, earlier.id, inactive, ""); err != nil {
			return err
		}
	}
	return nil
}

// activeDeployments lists the newest first. Deployments are ended oldest first, so the list can stop at the first inactive one.
func (r *repository) activeDeployments(ctx context.Context, environment string) (active []deployed, _ error) {
	all, _, err := r.client.Repositories.ListDeployments(ctx, r.owner, r.name, &github.DeploymentsListOptions{Environment: environment})
	if err != nil {
		return nil, err
	}
	for _, deployment := range all {
		statuses, _, err := r.client.Repositories.ListDeploymentStatuses(ctx, r.owner, r.name, deployment.GetID(), &github.ListOptions{PerPage: 1})
		if err != nil {
			return nil, err
		}
		one := deployed{id: deployment.GetID(), commit: deployment.GetSHA()}
		if len(statuses) > 0 {
			one.status = statuses[0]
		}
		if one.status.GetState() == inactive {
			break
		}
		active = append(active, one)
	}
	return active, nil
}

func (r *repository) createDeployment(ctx context.Context, wanted change.Deployment) (id int64, _ error) {
	if err := r.writes.Wait(ctx); err != nil {
		return 0, err
	}
	created, _, err := r.client.Repositories.CreateDeployment(ctx, r.owner, r.name, &github.DeploymentRequest{
		// The branch may have moved on, so name the commit.
		Ref: &wanted.Commit, Environment: &wanted.Environment, TransientEnvironment: new(true), ProductionEnvironment: new(false),
		// By default GitHub would merge the default branch into the ref, and demand that every status is green.
		AutoMerge: new(false), RequiredContexts: &[]string{},
	})
	if err == nil && created.GetID() == 0 {
		err = forge.ErrMalformed
	}
	return created.GetID(), err
}

func (r *repository) markDeployment(ctx context.Context, id int64, state, url string) (err error) {
	status := &github.DeploymentStatusRequest{State: &state}
	if url != "" {
		status.EnvironmentURL = &url
	}
	if err = r.writes.Wait(ctx); err == nil {
		_, _, err = r.client.Repositories.CreateDeploymentStatus(ctx, r.owner, r.name, id, status)
	}
	return err
}
