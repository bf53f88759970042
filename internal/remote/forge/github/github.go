// Package github is the forge for github.com, ghe.com and GitHub Enterprise Server.
package github

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/bradleyfalzon/ghinstallation/v2"
	"github.com/google/go-github/v88/github"
	"golang.org/x/time/rate"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

const pageSize = 100

type repository struct {
	client      *github.Client
	owner, name string
	// app is signed in as the App itself, not as its installation. It is nil for a token.
	app    *github.Client
	login  atomic.Pointer[string]
	writes *rate.Limiter
}

// API is where a GitHub's REST API is.
func API(config forge.Config) *url.URL {
	if forge.HostedByGitHub(config.Root.Host) {
		return &url.URL{Scheme: "https", Host: "api." + config.Root.Host, Path: "/"}
	}
	return config.Root.JoinPath("api/v3/")
}

// New makes no request.
func New(config forge.Config, transport *forge.Transport) (forge.Forge, error) {
	owner, name, err := config.OwnerAndName()
	if err != nil {
		return nil, err
	}
	r := &repository{owner: owner, name: name, writes: rate.NewLimiter(rate.Inf, 1)}
	if forge.HostedByGitHub(config.Root.Host) {
		r.writes.SetLimit(rate.Every(time.Second)) // GitHub's secondary rate limit blocks a token that writes faster.
	}
	api := API(config).String()
	connect := func(options ...github.ClientOptionsFunc) (*github.Client, error) {
		return github.NewClient(append(options, github.WithURLs(&api, &api), github.WithDisableRateLimitCheck())...)
	}
	if config.App == nil {
		r.client, err = connect(github.WithHTTPClient(forge.Client(transport)), github.WithAuthToken(config.Token))
		return r, err
	}
	asApp, err := ghinstallation.NewAppsTransport(transport, config.App.ID, config.App.PrivateKey)
	if err != nil {
		return nil, errors.New("its privateKey is not an RSA key in PEM form")
	}
	asApp.BaseURL = api
	if r.app, err = connect(github.WithHTTPClient(forge.Client(asApp))); err != nil {
		return nil, err
	}
	r.client, err = connect(github.WithHTTPClient(forge.Client(ghinstallation.NewFromAppsTransport(asApp, config.App.InstallationID))))
	return r, err
}

func convert(pull *github.PullRequest) (change.Change, error) {
	head := pull.GetHead().GetRepo().GetID()
	request := change.Change{
		Number: int64(pull.GetNumber()), Title: pull.GetTitle(), URL: pull.GetHTMLURL(), Author: pull.GetUser().GetLogin(),
		Branch: pull.GetHead().GetRef(), BaseBranch: pull.GetBase().GetRef(), Commit: pull.GetHead().GetSHA(),
		Updated: pull.GetUpdatedAt().Time, Draft: pull.GetDraft(), Fork: head == 0 || head != pull.GetBase().GetRepo().GetID(),
		Repository: pull.GetBase().GetRepo().GetID(),
	}
	for _, label := range pull.GetLabels() {
		request.Labels = append(request.Labels, label.GetName())
	}
	return forge.WithState(request, pull.GetState())
}

// withHasMore assumes that another page follows a full one. The Link header may come from the transport's cache, and so be out of date.
func withHasMore[T any](items []T, response *github.Response, err error) ([]T, bool, error) {
	return items, err == nil && (response.NextPage != 0 || len(items) == pageSize), err
}

func (r *repository) OpenPullRequests(ctx context.Context) ([]change.Change, error) {
	return forge.ReadPages(func(page int) ([]*github.PullRequest, bool, error) {
		options := &github.PullRequestListOptions{State: "open", ListOptions: github.ListOptions{Page: page, PerPage: pageSize}}
		return withHasMore(r.client.PullRequests.List(ctx, r.owner, r.name, options))
	}, convert)
}

func (r *repository) PullRequest(ctx context.Context, number int64) (change.Change, error) {
	pull, _, err := r.client.PullRequests.Get(ctx, r.owner, r.name, int(number))
	if err != nil {
		return change.Change{}, err
	}
	return convert(pull)
}

func (r *repository) identify(ctx context.Context) (login string, err error) {
	if known := r.login.Load(); known != nil {
		return *known, nil
	}
	if r.app != nil {
		var app *github.App
		app, _, err = r.app.Apps.Get(ctx, "")
		login = app.GetSlug() + "[bot]"
	} else {
		login, err = r.user(ctx)
	}
	if err == nil {
		r.login.Store(&login)
	}
	return login, err
}

func (r *repository) user(ctx context.Context) (login string, err error) {
	user, _, err := r.client.Users.Get(ctx, "")
	switch {
	case err == nil && user.GetLogin() == "":
		return "", forge.ErrMalformed
	case err != nil && forge.Explain(err).Kind == forge.Forbidden:
		// A user's token may always read its user, and an installation's token never may. So no added permission would help.
		return "", &forge.Error{
			Kind: forge.Forbidden, Code: http.StatusForbidden, Detail: "the token belongs to no user, as is the case with an App's installation token",
			Advice: "Put the App's appID, installationID and privateKey in the Secret, in place of token.",
		}
	}
	return user.GetLogin(), err
}

func (r *repository) OwnComments(ctx context.Context, number int64) ([]forge.Comment, error) {
	login, err := r.identify(ctx)
	if err != nil {
		return nil, err
	}
	return forge.DropStrangers(forge.ReadPages(func(page int) ([]*github.IssueComment, bool, error) {
		options := &github.IssueListCommentsOptions{ListOptions: github.ListOptions{Page: page, PerPage: pageSize}}
		return withHasMore(r.client.Issues.ListComments(ctx, r.owner, r.name, int(number), options))
	}, func(comment *github.IssueComment) (forge.Comment, error) {
		if comment.GetUser().GetLogin() != login {
			return forge.Comment{}, nil
		}
		return forge.Comment{ID: comment.GetID(), Body: comment.GetBody()}, nil
	}))
}

func (r *repository) CreateComment(ctx context.Context, number int64, body string) (err error) {
	if err = r.writes.Wait(ctx); err == nil {
		_, _, err = r.client.Issues.CreateComment(ctx, r.owner, r.name, int(number), &github.IssueComment{Body: &body})
	}
	return err
}

func (r *repository) EditComment(ctx context.Context, _ int64, comment forge.Comment) (err error) {
	if err = r.writes.Wait(ctx); err == nil {
		_, _, err = r.client.Issues.EditComment(ctx, r.owner, r.name, comment.ID, &github.IssueComment{Body: &comment.Body})
	}
	return err
}
