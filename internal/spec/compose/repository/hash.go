package repository

import (
	"errors"

	"neuralops.ca/preview-operator/internal/spec/content"
)

// Hash gives a build's {{content}}, and the suffix that a checkout adds for its own files. With exact, the checkout may add none.
func (r *Reader) Hash(build content.Build, exact bool) (hash content.Hash, suffix string, err error) {
	commit, is := r.files.(content.Commit)
	if !is {
		return hash, "", errors.New("the project is not in a Git repository")
	}
	if r.hasher == nil {
		r.hasher = content.NewHasher(commit)
	}
	hash, err = r.hasher.Of(build)
	if checkout, is := r.files.(content.Checkout); is && err == nil {
		suffix, err = checkout.Suffix(hash, exact)
	}
	return hash, suffix, err
}
