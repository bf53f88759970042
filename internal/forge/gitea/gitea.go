// Package gitea is the forge for Gitea.
package gitea

import (
	"context"
	"errors"
	"net/url"
	"strings"

	"code.gitea.io/sdk/gitea"

	"neuralops.ca/preview-operator/internal/forge"
)

// pageSize is Gitea's default cap. A server with a lower one sends smaller pages.
const pageSize = 50

type repository struct {
	client      *gitea.Client
	owner, name string
	user        int64
}

// API is where a Gitea's REST API is.
func API(config forge.Config) *url.URL { return config.Root.JoinPath("api/v1") }

// New makes no request.
func New(config forge.Config, transport *forge.Transport) (forge.Forge, error) {
	if config.Token == "" {
		return nil, errors.New("it needs the key token, since Gitea has no Apps")
	}
	owner, name, err := config.OwnerAndName()
	if err != nil {
		return nil, err
	}
	client, err := gitea.NewClient(config.Root.String(),
		gitea.SetHTTPClient(forge.Client(transport)), gitea.SetToken(config.Token), gitea.SetGiteaVersion(""))
	return &repository{client: client, owner: owner, name: name}, err
}

func (r *repository) with(ctx context.Context) *gitea.Client {
	r.client.SetContext(ctx)
	return r.client
}

func convert(pull *gitea.PullRequest) (forge.PullRequest, error) {
	if pull == nil || pull.Head == nil || pull.Base == nil {
		return forge.PullRequest{}, forge.ErrMalformed
	}
	// Anyone who may read can open an AGit request. It claims the base repository, but has no branch there.
	branchless := pull.Head.Name == "" || strings.HasPrefix(pull.Head.Ref, "refs/pull/")
	request := forge.PullRequest{
		Number: pull.Index, Title: pull.Title, URL: pull.HTMLURL, Branch: pull.Head.Ref, BaseBranch: pull.Base.Ref,
		Commit: pull.Head.Sha, Draft: pull.Draft,
		Fork: branchless || pull.Head.Repository == nil || pull.Head.RepoID != pull.Base.RepoID,
	}
	if pull.Poster != nil {
		request.Author = pull.Poster.UserName
	}
	if pull.Updated != nil {
		request.Updated = *pull.Updated
	}
	for _, label := range pull.Labels {
		if label != nil {
			request.Labels = append(request.Labels, label.Name)
		}
	}
	return forge.Checked(request, string(pull.State))
}

func more[T any](items []T, response *gitea.Response, err error) ([]T, bool, error) {
	return items, err == nil && response.NextPage != 0, err
}

func (r *repository) OpenPullRequests(ctx context.Context) ([]forge.PullRequest, error) {
	return forge.Pages(func(page int) ([]*gitea.PullRequest, bool, error) {
		options := gitea.ListPullRequestsOptions{State: gitea.StateOpen, ListOptions: gitea.ListOptions{Page: page, PageSize: pageSize}}
		return more(r.with(ctx).ListRepoPullRequests(r.owner, r.name, options))
	}, convert)
}

func (r *repository) PullRequest(ctx context.Context, number int64) (forge.PullRequest, error) {
	pull, _, err := r.with(ctx).GetPullRequest(r.owner, r.name, number)
	if err != nil {
		return forge.PullRequest{}, err
	}
	return convert(pull)
}

func (r *repository) OwnComments(ctx context.Context, number int64) ([]forge.Comment, error) {
	if r.user == 0 {
		user, _, err := r.with(ctx).GetMyUserInfo()
		if err != nil {
			return nil, err
		}
		if r.user = user.ID; r.user == 0 {
			return nil, forge.ErrMalformed
		}
	}
	return forge.Own(forge.Pages(func(page int) ([]*gitea.Comment, bool, error) {
		options := gitea.ListIssueCommentOptions{ListOptions: gitea.ListOptions{Page: page, PageSize: pageSize}}
		return more(r.with(ctx).ListIssueComments(r.owner, r.name, number, options))
	}, func(comment *gitea.Comment) (forge.Comment, error) {
		if comment == nil || comment.Poster == nil || comment.Poster.ID != r.user {
			return forge.Comment{}, nil
		}
		return forge.Comment{ID: comment.ID, Body: comment.Body}, nil
	}))
}

func (r *repository) CreateComment(ctx context.Context, number int64, body string) error {
	_, _, err := r.with(ctx).CreateIssueComment(r.owner, r.name, number, gitea.CreateIssueCommentOption{Body: body})
	return err
}

func (r *repository) EditComment(ctx context.Context, _ int64, comment forge.Comment) error {
	_, _, err := r.with(ctx).EditIssueComment(r.owner, r.name, comment.ID, gitea.EditIssueCommentOption{Body: comment.Body})
	return err
}

func (r *repository) SetStatus(ctx context.Context, status forge.Status) error {
	_, _, err := r.with(ctx).CreateStatus(r.owner, r.name, status.Commit, gitea.CreateStatusOption{
		State: gitea.StatusState(status.State), Context: status.Name, Description: status.Description, TargetURL: status.URL,
	})
	return err
}
