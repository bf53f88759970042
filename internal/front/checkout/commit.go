package checkout

import (
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/content"
)

var _ content.Commit = Checkout{}

// commit is all that a commit holds, but for its submodules' files.
type commit struct {
	id string
	// folders holds each folder's entries, by its path from the root of its own repository.
	folders map[string][]change.GitEntry
}

func (c Checkout) resolve(folder, revision string) (id string, err error) {
	id, err = c.git(folder, "rev-parse", "--verify", "--quiet", revision+"^{commit}")
	return strings.TrimSpace(id), err
}

// readCommit lists a commit of the repository, or of the submodule in a folder. It needs no history, so a shallow clone will do.
func (c Checkout) readCommit(folder, revision string) (commit, error) {
	id, err := c.resolve(folder, revision)
	if _, isAbsent := errors.AsType[*exec.ExitError](err); isAbsent {
		return commit{}, fmt.Errorf("%s has no commit. Commit something there, or write a tag in place of {{content}}", c.root)
	} else if err != nil {
		return commit{}, fmt.Errorf("git cannot tell the commit of %s (%w). Correct that, or write a tag in place of {{content}}", c.root, err)
	}
	read := commit{id: id, folders: map[string][]change.GitEntry{}}
	entries, err := c.listTree(folder, "-r", "-t", read.id)
	if err != nil {
		return commit{}, fmt.Errorf("git cannot list the commit %s: %w", change.Short(read.id), err)
	}
	for _, entry := range entries {
		above := path.Dir(entry.Name)
		entry.Name = path.Base(entry.Name)
		read.folders[above] = append(read.folders[above], entry)
	}
	return read, nil
}

// CommitID implements content.Commit.
func (c Checkout) CommitID() (string, error) {
	head, err := c.head()
	return head.id, err
}

// GitTree implements content.Commit.
func (c Checkout) GitTree(folder change.GitEntry, _ bool) ([]change.GitEntry, error) {
	head, err := c.head()
	return head.folders[folder.Name], err
}

// GitBlob implements content.Commit.
func (c Checkout) GitBlob(file change.GitEntry) ([]byte, error) {
	text, err := c.git(".", "cat-file", "blob", file.ID)
	if err != nil {
		return nil, fmt.Errorf("git cannot read %s: %w", file.Name, err)
	}
	return []byte(text), nil
}

// startsWith reports whether a file of the checkout starts with a text.
func (c Checkout) startsWith(name, text string) (starts bool) {
	_ = c.readChanged(name, func(file gitFile) error {
		start, err := io.ReadAll(io.LimitReader(file.content, int64(len(text))))
		starts = string(start) == text
		return err
	})
	return starts
}
