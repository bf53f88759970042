package forge

import (
	"context"
	"net/http"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Branches is the part of a Forge that reads branches and their history.
type Branches interface {
	Describe(ctx context.Context) (Summary, error)
	// BranchHead fails with a 404 if there is no such branch. A repository that the token cannot see gives the same answer.
	BranchHead(ctx context.Context, name string) (commit string, err error)
	// BranchHeads gives the heads of the branches whose names start with a prefix, in a few calls however many there are.
	// It may give others too, and a branch that is missing from it may still exist.
	BranchHeads(ctx context.Context, prefix string) (map[string]string, error)
	// Contains reports whether a commit is the head or one of its ancestors. A commit that the repository lacks is not.
	Contains(ctx context.Context, head, commit string) (bool, error)
}

// Summary describes a repository.
type Summary struct {
	// ID is the number that change.Change.Repository has.
	ID            int64
	DefaultBranch string
	// BranchPages, followed by a branch's name, is the address of that branch's page.
	BranchPages string
}

// Checked refuses a reply that does not look like a repository at all.
func (s Summary) Checked() (Summary, error) {
	if s.ID <= 0 {
		return Summary{}, ErrMalformed
	}
	return s, nil
}

// ErrNoBranch is for a forge that answers with another branch than the one that was asked for, as it may after a renaming.
var ErrNoBranch = &Error{Kind: NotFound, Code: http.StatusNotFound, Detail: "it has no such branch"}

// IsAbsent reports whether the forge has answered that it has no such thing.
func IsAbsent(err error) bool { return err != nil && Explain(err).Code == http.StatusNotFound }

// HeadOf checks a forge's reply for one branch.
func HeadOf(asked, name, commit string) (string, error) {
	switch {
	case name == "" || !change.IsCommit(commit):
		return "", ErrMalformed
	case name != asked:
		return "", ErrNoBranch
	default:
		return commit, nil
	}
}

// BranchOfRef returns "" for a ref that is no branch.
func BranchOfRef(ref string) string {
	if name, is := strings.CutPrefix(ref, "refs/heads/"); is {
		return name
	}
	return ""
}

// Heads collects a forge's list of branches.
func Heads[Item any](items []Item, read func(Item) (name, commit string)) map[string]string {
	heads := map[string]string{}
	for _, item := range items {
		if name, commit := read(item); name != "" && change.IsCommit(commit) {
			heads[name] = commit
		}
	}
	return heads
}
