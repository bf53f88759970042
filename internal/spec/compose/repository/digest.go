package repository

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
)

// ErrUntracked is the reason for which a path has no digest.
var ErrUntracked = errors.New("it is not committed to Git")

// Digest identifies what Git tracks at a path, in the same way for a checkout and for a forge. It lists one folder, however many lie below it.
func (r *Reader) Digest(name string, isFolder bool, private []string) ([]byte, error) {
	tracked, is := r.files.(change.Tracked)
	if !is {
		return nil, ErrUntracked
	}
	folder := name
	if !isFolder {
		folder = path.Dir(name)
	}
	entries, err := tracked.GitEntries(folder, private)
	if err != nil {
		return nil, r.classify(err)
	}
	var lines []string
	for _, entry := range entries {
		if isFolder || entry.Name == path.Base(name) {
			// Some forges write a folder's mode with a leading zero.
			lines = append(lines, fmt.Sprintf("%s %s %q", strings.TrimLeft(entry.Mode, "0"), entry.ID, entry.Name))
		}
	}
	if len(lines) == 0 {
		return nil, ErrUntracked
	}
	slices.Sort(lines)
	sum := sha256.Sum256(fmt.Append(nil, isFolder, lines))
	return sum[:], nil
}
