// Package gitlab is the forge for gitlab.com and self-managed GitLab.
package gitlab

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"sync/atomic"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"
	"golang.org/x/time/rate"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

const pageSize = 100

type project struct {
	client *gitlab.Client
	path   string
	user   atomic.Int64
}

// API is where a GitLab's REST API is.
func API(config forge.Config) *url.URL { return config.Root.JoinPath("api/v4") }

// New makes no request.
func New(config forge.Config, transport *forge.Transport) (forge.Forge, error) {
	if config.Token == "" {
		return nil, errors.New("it needs the key token, since GitLab has no Apps")
	}
	// Waiting and retrying are left to the caller, which has other things to do meanwhile.
	client, err := gitlab.NewClient(config.Token, gitlab.WithBaseURL(API(config).String()), gitlab.WithHTTPClient(forge.Client(moveDetector{transport})),
		gitlab.WithoutRetries(), gitlab.WithCustomLimiter(rate.NewLimiter(rate.Inf, 1)))
	return &project{client: client, path: config.Path}, err
}

// moveDetector turns a write's 405 into ErrMoved. A project that has moved redirects reads, but answers writes with that code.
type moveDetector struct{ next http.RoundTripper }

func (n moveDetector) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := n.next.RoundTrip(request)
	if err != nil && request.Method != http.MethodGet && forge.Explain(err).Code == http.StatusMethodNotAllowed {
		return nil, forge.ErrMoved
	}
	return response, err
}

func convert(merge *gitlab.BasicMergeRequest) (change.Change, error) {
	if merge == nil {
		return change.Change{}, forge.ErrMalformed
	}
	request := change.Change{
		Number: merge.IID, Title: merge.Title, URL: merge.WebURL, Branch: merge.SourceBranch, BaseBranch: merge.TargetBranch,
		Commit: merge.SHA, Labels: merge.Labels, Draft: merge.Draft, Repository: merge.TargetProjectID,
		Fork: merge.SourceProjectID == 0 || merge.SourceProjectID != merge.TargetProjectID,
	}
	if merge.Author != nil {
		request.Author = merge.Author.Username
	}
	if merge.UpdatedAt != nil {
		request.Updated = *merge.UpdatedAt
	}
	return forge.WithState(request, merge.State)
}

// withHasMore assumes that another page follows a full one. The headers may come from the transport's cache, and so be out of date.
func withHasMore[T any](items []T, response *gitlab.Response, err error) ([]T, bool, error) {
	return items, err == nil && (response.NextPage != 0 || response.NextLink != "" || len(items) == pageSize), err
}

func (p *project) OpenPullRequests(ctx context.Context) ([]change.Change, error) {
	return forge.ReadPages(func(page int) ([]*gitlab.BasicMergeRequest, bool, error) {
		options := &gitlab.ListProjectMergeRequestsOptions{State: new("opened"), ListOptions: gitlab.ListOptions{Page: int64(page), PerPage: pageSize}}
		return withHasMore(p.client.MergeRequests.ListProjectMergeRequests(p.path, options, gitlab.WithContext(ctx)))
	}, convert)
}

func (p *project) PullRequest(ctx context.Context, number int64) (change.Change, error) {
	merge, _, err := p.client.MergeRequests.GetMergeRequest(p.path, number, nil, gitlab.WithContext(ctx))
	if err != nil {
		return change.Change{}, err
	}
	return convert(&merge.BasicMergeRequest)
}

func (p *project) OwnComments(ctx context.Context, number int64) ([]forge.Comment, error) {
	if p.user.Load() == 0 {
		user, _, err := p.client.Users.CurrentUser(gitlab.WithContext(ctx))
		if err != nil {
			return nil, err
		}
		if p.user.Store(user.ID); user.ID == 0 {
			return nil, forge.ErrMalformed
		}
	}
	return forge.DropStrangers(forge.ReadPages(func(page int) ([]*gitlab.Note, bool, error) {
		options := &gitlab.ListMergeRequestNotesOptions{Sort: new("asc"), ListOptions: gitlab.ListOptions{Page: int64(page), PerPage: pageSize}}
		return withHasMore(p.client.Notes.ListMergeRequestNotes(p.path, number, options, gitlab.WithContext(ctx)))
	}, func(note *gitlab.Note) (forge.Comment, error) {
		if note == nil || note.System || note.Author.ID != p.user.Load() {
			return forge.Comment{}, nil
		}
		return forge.Comment{ID: note.ID, Body: note.Body}, nil
	}))
}

func (p *project) CreateComment(ctx context.Context, number int64, body string) error {
	options := &gitlab.CreateMergeRequestNoteOptions{Body: &body}
	_, _, err := p.client.Notes.CreateMergeRequestNote(p.path, number, options, gitlab.WithContext(ctx))
	return err
}

func (p *project) EditComment(ctx context.Context, number int64, comment forge.Comment) error {
	options := &gitlab.UpdateMergeRequestNoteOptions{Body: &comment.Body}
	_, _, err := p.client.Notes.UpdateMergeRequestNote(p.path, number, comment.ID, options, gitlab.WithContext(ctx))
	return err
}
