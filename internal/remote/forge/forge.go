// Package forge is the part of the APIs of GitHub, GitLab and Gitea that previews need.
package forge

import (
	"context"
	"fmt"
	"slices"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Forge is one repository. Every failure is, or wraps, an *Error or a client library's complaint
// about the reply; Explain turns either into words. A Forge is safe for concurrent use.
type Forge interface {
	Objects
	Branches
	// OpenPullRequests reads every page. Pages shift while they are read, so a request that is missing from the list may still be open.
	OpenPullRequests(ctx context.Context) ([]change.Change, error)
	PullRequest(ctx context.Context, number int64) (change.Change, error)
	// ChangedFiles lists the paths that a request changes, with both names of a renamed file.
	// It fails with change.ErrTooLarge if the forge will never list them all. If more may come later, it returns those that it has, and ErrIncomplete.
	ChangedFiles(ctx context.Context, number int64) ([]string, error)
	// OwnComments lists the comments on a request that these credentials wrote, oldest first.
	OwnComments(ctx context.Context, number int64) ([]Comment, error)
	CreateComment(ctx context.Context, number int64, body string) error
	EditComment(ctx context.Context, number int64, comment Comment) error
	// Statuses lists a commit's newest status of each name, whoever has set it.
	Statuses(ctx context.Context, commit string) ([]change.Status, error)
	// SetStatus always writes, so read first: GitHub allows only 1,000 for each commit and name, and GitLab refuses to go from pending to pending.
	SetStatus(ctx context.Context, status change.Status) error
}

// Deployer is a Forge that has deployments.
type Deployer interface {
	// SetDeployment makes this the environment's only active deployment, and writes nothing if it is.
	SetDeployment(ctx context.Context, deployment change.Deployment) error
}

// Comment is a comment on a request.
type Comment struct {
	ID   int64
	Body string
}

// WithState sets Open from a forge's word for the state. It refuses a reply that does not look like a request at all.
// That would otherwise be taken for a closed request, and its preview would be deleted.
func WithState(request change.Change, state string) (change.Change, error) {
	switch state {
	case "open", "opened", "locked":
		request.Open = true
	case "closed", "merged":
	default:
		return change.Change{}, ErrMalformed
	}
	if request.Number <= 0 || request.BaseBranch == "" {
		return change.Change{}, ErrMalformed
	}
	return request, nil
}

// ReadPages reads pages from the first on, and converts their items.
func ReadPages[Item, T any](read func(page int) (items []Item, more bool, err error), convert func(Item) (T, error)) ([]T, error) {
	return readPagesUpTo(100, read, convert)
}

func readPagesUpTo[Item, T any](mostPages int, read func(page int) (items []Item, more bool, err error), convert func(Item) (T, error)) ([]T, error) {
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
	return nil, tooLarge(fmt.Sprintf("the list has more than %d pages", mostPages))
}

// DropStrangers drops the comments that have no ID. A provider's converter returns such an empty comment for one that another user wrote.
func DropStrangers(comments []Comment, err error) ([]Comment, error) {
	var own []Comment
	for _, comment := range comments {
		if comment.ID != 0 {
			own = append(own, comment)
		}
	}
	return own, err
}

// ChangedPaths flattens the old and new names of changed files. A list that reaches the forge's longest has been cut short for good.
// One that is empty, or shorter than the request's own count, is incomplete for now, since a forge computes a diff in the background.
func ChangedPaths(files [][2]string, counted, longest int) (names []string, err error) {
	if len(files) >= longest {
		return nil, ErrTooManyChanges
	}
	for _, file := range files {
		names = append(names, file[:]...)
	}
	if len(files) < max(counted, 1) {
		err = ErrIncomplete
	}
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" }), err
}
