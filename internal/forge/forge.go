// Package forge is the little that previews need of GitHub, GitLab or Gitea.
package forge

import (
	"context"
	"time"
)

// Forge is one repository. Every failure is, or wraps, an *Error or a client library's complaint
// about the reply; Explain turns either into words. A Forge is not for concurrent use.
type Forge interface {
	// OpenPullRequests reads every page. Pages shift while they are read, so a request's absence proves nothing.
	OpenPullRequests(ctx context.Context) ([]PullRequest, error)
	PullRequest(ctx context.Context, number int64) (PullRequest, error)
	// OwnComments lists the comments on a request that these credentials wrote, oldest first.
	OwnComments(ctx context.Context, number int64) ([]Comment, error)
	CreateComment(ctx context.Context, number int64, body string) error
	EditComment(ctx context.Context, number int64, comment Comment) error
	SetStatus(ctx context.Context, status Status) error
}

// PullRequest is a pull or merge request.
type PullRequest struct {
	Number     int64
	Title      string
	URL        string
	Author     string
	Branch     string
	BaseBranch string
	// Commit is the head, never the merge commit. It may be empty while a forge prepares a request.
	Commit  string
	Labels  []string
	Updated time.Time
	Open    bool
	Draft   bool
	// Fork is true unless the head is known to be a branch of the repository itself.
	Fork bool
}

// Comment is a comment on a request.
type Comment struct {
	ID   int64
	Body string
}

// State is the verdict of a commit status.
type State string

// The verdicts, as GitHub and Gitea spell them.
const (
	Pending State = "pending"
	Success State = "success"
	Failure State = "failure"
)

// Status is a mark on a commit. A later one with the same Name replaces it.
type Status struct {
	Commit      string
	Name        string
	State       State
	Description string
	URL         string
}

// Checked sets Open from a forge's word for the state. It refuses what does not look like a
// request at all, which would otherwise read as a closed one.
func Checked(request PullRequest, state string) (PullRequest, error) {
	switch state {
	case "open", "opened", "locked":
		request.Open = true
	case "closed", "merged":
	default:
		return PullRequest{}, ErrMalformed
	}
	if request.Number <= 0 || request.BaseBranch == "" {
		return PullRequest{}, ErrMalformed
	}
	return request, nil
}

const mostPages = 100

// Pages reads pages from the first on, and converts their items.
func Pages[Item, T any](read func(page int) (items []Item, more bool, err error), convert func(Item) (T, error)) ([]T, error) {
	var all []T
	for page := 1; page <= mostPages; page++ {
		items, more, err := read(page)
		if err != nil {
			return nil, err
		}
		for _, item := range items {
			converted, err := convert(item)
			if err != nil {
				return nil, err
			}
			all = append(all, converted)
		}
		if !more {
			return all, nil
		}
	}
	return nil, &Error{Kind: Unavailable, Detail: "the list has more than 100 pages"}
}

// Own keeps the comments whose ID a converter has set, which it does for those of its own user.
func Own(comments []Comment, err error) ([]Comment, error) {
	var own []Comment
	for _, comment := range comments {
		if comment.ID != 0 {
			own = append(own, comment)
		}
	}
	return own, err
}
