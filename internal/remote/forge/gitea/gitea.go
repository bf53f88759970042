// Package gitea is the forge for Gitea.
package gitea

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"

	"code.gitea.io/sdk/gitea"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// pageSize is Gitea's default cap. A server with a lower one sends smaller pages.
const pageSize = 50

type repository struct {
	root, token string
	http        *http.Client
	owner, name string
	user        atomic.Int64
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
	return &repository{root: config.Root.String(), token: config.Token, http: forge.Client(transport), owner: owner, name: name}, nil
}

// clientFor makes a client for one call, since a client holds its context.
func (r *repository) clientFor(ctx context.Context) *gitea.Client {
	// None of these options can fail, and without a version to check there is no request.
	client, _ := gitea.NewClient(r.root, gitea.SetHTTPClient(r.http), gitea.SetToken(r.token), gitea.SetGiteaVersion(""), gitea.SetContext(ctx))
	return client
}

func convert(pull *gitea.PullRequest) (change.Change, error) {
	if pull == nil || pull.Head == nil || pull.Base == nil {
		return change.Change{}, forge.ErrMalformed
	}
	// Anyone who may read can open an AGit request. It claims the base repository, but has no branch there.
	branchless := pull.Head.Name == "" || strings.HasPrefix(pull.Head.Ref, "refs/pull/")
	request := change.Change{
		Number: pull.Index, Title: pull.Title, URL: pull.HTMLURL, Branch: pull.Head.Ref, BaseBranch: pull.Base.Ref,
		Commit: pull.Head.Sha, Draft: pull.Draft, Repository: pull.Base.RepoID,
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
	return forge.WithState(request, string(pull.State))
}

func withHasMore[T any](items []T, response *gitea.Response, err error) ([]T, bool, error) {
	return items, err == nil && response.NextPage != 0, err
}

func (r *repository) OpenPullRequests(ctx context.Context) ([]change.Change, error) {
	return forge.ReadPages(func(page int) ([]*gitea.PullRequest, bool, error) {
		options := gitea.ListPullRequestsOptions{State: gitea.StateOpen, ListOptions: gitea.ListOptions{Page: page, PageSize: pageSize}}
		return withHasMore(r.clientFor(ctx).ListRepoPullRequests(r.owner, r.name, options))
	}, convert)
}

func (r *repository) PullRequest(ctx context.Context, number int64) (change.Change, error) {
	pull, _, err := r.clientFor(ctx).GetPullRequest(r.owner, r.name, number)
	if err != nil {
		return change.Change{}, err
	}
	return convert(pull)
}

func (r *repository) OwnComments(ctx context.Context, number int64) ([]forge.Comment, error) {
	if r.user.Load() == 0 {
		user, _, err := r.clientFor(ctx).GetMyUserInfo()
		if err != nil {
			return nil, err
		}
		if r.user.Store(user.ID); user.ID == 0 {
			return nil, forge.ErrMalformed
		}
	}
	return forge.DropStrangers(forge.ReadPages(func(page int) ([]*gitea.Comment, bool, error) {
		options := gitea.ListIssueCommentOptions{ListOptions: gitea.ListOptions{Page: page, PageSize: pageSize}}
		return withHasMore(r.clientFor(ctx).ListIssueComments(r.owner, r.name, number, options))
	}, func(comment *gitea.Comment) (forge.Comment, error) {
		if comment == nil || comment.Poster == nil || comment.Poster.ID != r.user.Load() {
			return forge.Comment{}, nil
		}
		return forge.Comment{ID: comment.ID, Body: comment.Body}, nil
	}))
}

func (r *repository) CreateComment(ctx context.Context, number int64, body string) error {
	_, _, err := r.clientFor(ctx).CreateIssueComment(r.owner, r.name, number, gitea.CreateIssueCommentOption{Body: body})
	return err
}

func (r *repository) EditComment(ctx context.Context, _ int64, comment forge.Comment) error {
	_, _, err := r.clientFor(ctx).EditIssueComment(r.owner, r.name, comment.ID, gitea.EditIssueCommentOption{Body: comment.Body})
	return err
}
