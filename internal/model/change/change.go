// Package change describes, as plain data, what a source makes a preview for and what the forge shows of that preview.
package change

import (
	"cmp"
	"regexp"
	"strconv"
	"time"
)

// Kind says what sort of thing a change is.
type Kind int

// The kinds of change.
const (
	// PullRequest is a pull or merge request.
	PullRequest Kind = iota
	// Branch is a branch that gets a preview for its own sake.
	Branch
)

// Key identifies a change within one repository.
type Key struct {
	Kind Kind
	// ID is a pull request's number, in decimal, or a branch's name.
	ID string
}

// Request is the key of the pull request with this number.
func Request(number int64) Key { return Key{Kind: PullRequest, ID: strconv.FormatInt(number, 10)} }

// OfBranch is the key of the branch with this name.
func OfBranch(name string) Key { return Key{Kind: Branch, ID: name} }

// KeyOf is the inverse of Number and Branch, which is how a source's status holds a key.
func KeyOf(number int64, branch string) Key {
	if branch != "" {
		return OfBranch(branch)
	}
	return Request(number)
}

// Branch is the name of the branch that the key identifies. It is empty for a pull request.
func (k Key) Branch() string {
	if k.Kind != Branch {
		return ""
	}
	return k.ID
}

// String names the change in a message.
func (k Key) String() string {
	if k.Kind == Branch {
		return "branch " + Shorten(k.ID, 255)
	}
	return "pull request " + k.ID
}

// Number is the number of the pull request that the key identifies. It is zero for a branch.
func (k Key) Number() int64 {
	if k.Kind != PullRequest {
		return 0
	}
	number, _ := strconv.ParseInt(k.ID, 10, 64)
	return number
}

// Compare orders keys by kind, and pull requests by number.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Kind, other.Kind), cmp.Compare(len(k.ID), len(other.ID)), cmp.Compare(k.ID, other.ID))
}

// Change is a pull or merge request, or a branch, as the forge last described it.
// A branch has only a Branch, URL, Commit and Repository, and is Open for as long as it exists.
type Change struct {
	Kind       Kind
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
	// Repository is the forge's number for the repository that the change is in. A new name or owner does not alter it.
	Repository int64
}

// Key identifies the change.
func (c Change) Key() Key {
	if c.Kind == Branch {
		return OfBranch(c.Branch)
	}
	return Request(c.Number)
}

var commitForm = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// IsCommit reports whether text is a whole SHA-1 or SHA-256 commit ID.
func IsCommit(text string) bool { return commitForm.MatchString(text) }

// Short is the abbreviation of a commit.
func Short(commit string) string { return commit[:min(len(commit), 7)] }
