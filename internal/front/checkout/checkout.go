// Package checkout reads what Git tracks of a project on this machine, and makes images of its folders.
package checkout

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"iter"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// Checkout is a project's files on this machine, and what Git knows of them.
type Checkout struct {
	fs.FS
	ctx         context.Context
	root        string
	withChanges bool
	// head reads the commit, and differences finds how the files differ from it. Each runs once.
	head        func() (commit, error)
	differences func() (map[string]string, error)
}

var (
	_ change.Tracked = Checkout{}
	_ fs.ReadLinkFS  = Checkout{}
)

// New runs nothing yet. With withChanges, the uncommitted changes to the files that Git tracks count too.
func New(ctx context.Context, root string, withChanges bool) Checkout {
	c := Checkout{FS: os.DirFS(root), ctx: ctx, root: root, withChanges: withChanges}
	c.head = sync.OnceValues(func() (commit, error) { return c.readCommit(".", "HEAD") })
	c.differences = sync.OnceValues(c.readDifferences)
	return c
}

// Lstat implements fs.ReadLinkFS.
func (c Checkout) Lstat(name string) (fs.FileInfo, error) { return fs.Lstat(c.FS, name) }

// ReadLink implements fs.ReadLinkFS.
func (c Checkout) ReadLink(name string) (string, error) { return fs.ReadLink(c.FS, name) }

// GitEntries implements change.Tracked. Each changed file adds an entry, so an unchanged folder has exactly those that a forge lists.
func (c Checkout) GitEntries(folder string, private []string) ([]change.GitEntry, error) {
	entries, _ := c.listTree(folder, "HEAD") // Where Git cannot tell, nothing is tracked.
	for name, isTracked := range c.changedFiles(folder, private) {
		entry := change.GitEntry{Name: name, ID: "deleted"}
		if isTracked {
			err := c.readChanged(path.Join(folder, name), func(file gitFile) error {
				sum := sha256.New()
				_, err := io.Copy(sum, file.content)
				entry.Mode, entry.ID = file.mode, hex.EncodeToString(sum.Sum(nil))
				return err
			})
			if err != nil {
				return nil, err
			}
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// command runs Git in a folder, which may belong to a submodule.
func (c Checkout) command(folder string, args ...string) *exec.Cmd {
	command := exec.CommandContext(c.ctx, "git", args...) //nolint:gosec // The arguments are ours, Git's own IDs, or paths after --.
	command.Dir = filepath.Join(c.root, folder)
	return command
}

// git fails with Git's own words, or else with an *exec.ExitError.
func (c Checkout) git(folder string, args ...string) (string, error) {
	output, err := c.command(folder, args...).Output()
	if exit, is := errors.AsType[*exec.ExitError](err); is && len(exit.Stderr) > 0 {
		err = errors.New(strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return string(output), err
}

// Untracked lists the files at a path that count as changes, but that no image gets since Git does not track them.
func (c Checkout) Untracked(name string) []string {
	if !c.withChanges {
		return nil
	}
	return c.untracked(name)
}

func (c Checkout) untracked(name string) []string {
	listed, _ := c.git(".", "--literal-pathspecs", "ls-files", "--others", "--exclude-standard", "-z", "--", name)
	return strings.FieldsFunc(listed, func(r rune) bool { return r == 0 })
}

// listTree lists a commit's entries in a folder, by their paths from it.
func (c Checkout) listTree(folder string, args ...string) (entries []change.GitEntry, err error) {
	listed, err := c.git(folder, append([]string{"ls-tree", "-z"}, args...)...)
	for line := range strings.SplitSeq(listed, "\x00") {
		about, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && fs.ValidPath(strings.ToValidUTF8(name, "?")) {
			entries = append(entries, change.GitEntry{Mode: fields[0], ID: fields[2], Name: name})
		}
	}
	return entries, err
}

// changedFiles yields the files below a folder that differ from the commit, by their paths from it, and whether Git still tracks each.
// What lies at the path of one that it does not may be ignored and private. The env files are left out, since people put their own keys in those.
func (c Checkout) changedFiles(folder string, private []string) iter.Seq2[string, bool] {
	return func(yield func(string, bool) bool) {
		if !c.withChanges {
			return
		}
		listed, _ := c.git(folder, "diff", "HEAD", "--name-status", "--no-renames", "--relative", "--ignore-submodules", "-z")
		for fields := strings.Split(listed, "\x00"); len(fields) >= 2; fields = fields[2:] {
			status, name := fields[0], fields[1]
			isEnvFile := compose.IsEnvFileName(path.Base(name)) || slices.Contains(private, path.Join(folder, name))
			if !isEnvFile && !yield(name, status != "D") {
				return
			}
		}
	}
}

// Git's modes.
const (
	modeFile       = "100644"
	modeExecutable = "100755"
	modeLink       = "120000"
	modeSubmodule  = "160000"
)

// gitFile is a file or a link, with Git's mode. The content of a link is its target.
type gitFile struct {
	mode    string
	size    int64
	content io.Reader
}

// readChanged passes on a file of the checkout, unless it is deleted or a folder has taken its place.
func (c Checkout) readChanged(name string, read func(gitFile) error) error {
	switch info, err := c.Lstat(name); {
	case err != nil || info.IsDir():
		return nil
	case info.Mode()&fs.ModeSymlink != 0:
		target, err := c.ReadLink(name)
		return cmp.Or(err, read(gitFile{modeLink, int64(len(target)), strings.NewReader(target)}))
	default:
		file, err := c.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		mode := modeFile
		if info.Mode()&0o100 != 0 {
			mode = modeExecutable
		}
		return read(gitFile{mode, info.Size(), file})
	}
}
