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

// PullRequest is the Kind of a pull or merge request.
const PullRequest Kind = iota

// Key identifies a change within one repository.
type Key struct {
	Kind Kind
	// ID is a pull request's number, in decimal.
	ID string
}

// Request is the key of the pull request with this number.
func Request(number int64) Key { return Key{Kind: PullRequest, ID: strconv.FormatInt(number, 10)} }

// Number is the number of the pull request that the key identifies.
func (k Key) Number() int64 {
	number, _ := strconv.ParseInt(k.ID, 10, 64)
	return number
}

// Compare orders keys by kind, and pull requests by number.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Kind, other.Kind), cmp.Compare(len(k.ID), len(other.ID)), cmp.Compare(k.ID, other.ID))
}

// Change is a pull or merge request, as the forge last described it.
type Change struct {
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
func (c Change) Key() Key { return Request(c.Number) }

var commitForm = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)

// IsCommit reports whether text is a whole SHA-1 or SHA-256 commit ID.
func IsCommit(text string) bool { return commitForm.MatchString(text) }

// Short is the abbreviation of a commit.
func Short(commit string) string { return commit[:min(len(commit), 7)] }
