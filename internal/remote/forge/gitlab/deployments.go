package gitlab

import (
	"context"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"neuralops.ca/preview-operator/internal/model/change"
)

const stopped = "stopped"

// SetDeployment keeps the URL in the environment, which is where GitLab has it, and removes the environment when nothing runs.
func (p *project) SetDeployment(ctx context.Context, wanted change.Deployment) error {
	within := gitlab.WithContext(ctx)
	found, _, err := p.client.Environments.ListEnvironments(p.path, &gitlab.ListEnvironmentsOptions{Name: &wanted.Environment}, within)
	if err != nil {
		return err
	}
	running := len(found) > 0 && found[0].State != stopped
	switch {
	case wanted.Commit == "" && len(found) == 0:
		return nil
	case wanted.Commit == "":
		return p.removeEnvironment(ctx, found[0])
	case len(found) == 0:
		options := &gitlab.CreateEnvironmentOptions{Name: &wanted.Environment, Tier: new("development")}
		if wanted.URL != "" {
			options.ExternalURL = &wanted.URL
		}
		_, _, err = p.client.Environments.CreateEnvironment(p.path, options, within)
	case found[0].ExternalURL != wanted.URL:
		_, _, err = p.client.Environments.EditEnvironment(p.path, found[0].ID, &gitlab.EditEnvironmentOptions{ExternalURL: &wanted.URL}, within)
	}
	if err != nil {
		return err
	}
	last, err := p.lastDeployment(ctx, wanted.Environment)
	if err != nil || running && last.SHA == wanted.Commit && last.Status == string(gitlab.DeploymentStatusSuccess) {
		return err
	}
	// GitLab restarts a stopped environment only when a deployment changes to success. So a deployment is created as running, and then updated.
	if last.SHA != wanted.Commit || last.Status != string(gitlab.DeploymentStatusRunning) {
		last, _, err = p.client.Deployments.CreateProjectDeployment(p.path, &gitlab.CreateProjectDeploymentOptions{
			Environment: &wanted.Environment, Ref: &wanted.Branch, SHA: &wanted.Commit, Tag: new(false), Status: new(gitlab.DeploymentStatusRunning),
		}, within)
		if err != nil {
			return err
		}
	}
	_, _, err = p.client.Deployments.UpdateProjectDeployment(p.path, last.ID,
		&gitlab.UpdateProjectDeploymentOptions{Status: new(gitlab.DeploymentStatusSuccess)}, within)
	return err
}

// removeEnvironment stops an environment first, since GitLab deletes only a stopped one.
func (p *project) removeEnvironment(ctx context.Context, environment *gitlab.Environment) error {
	if environment.State != stopped {
		if _, _, err := p.client.Environments.StopEnvironment(p.path, environment.ID, &gitlab.StopEnvironmentOptions{Force: new(true)}, gitlab.WithContext(ctx)); err != nil {
			return err
		}
	}
	_, err := p.client.Environments.DeleteEnvironment(p.path, environment.ID, gitlab.WithContext(ctx))
	return err
}

// lastDeployment returns an empty deployment if the environment has none.
func (p *project) lastDeployment(ctx context.Context, environment string) (*gitlab.Deployment, error) {
	newest, _, err := p.client.Deployments.ListProjectDeployments(p.path, &gitlab.ListProjectDeploymentsOptions{
		Environment: &environment, OrderBy: new("id"), Sort: new("desc"), ListOptions: gitlab.ListOptions{PerPage: 1},
	}, gitlab.WithContext(ctx))
	if len(newest) == 0 {
		return &gitlab.Deployment{}, err
	}
	return newest[0], err
}
