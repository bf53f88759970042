package forge

import (
	"context"
	"io/fs"
	"slices"
	"strings"
	"time"

	"neuralops.ca/preview-operator/internal/model/change"
)

// LargestFile is the size of the largest file whose content can be read.
const LargestFile = 512 << 10

// Objects reads a repository's Git objects. The forges' APIs for paths are not used, since some of them follow links.
type Objects interface {
	// Tree lists one folder. With Deep it lists all that is below it too, by the paths from there, or fails with change.ErrTooLarge.
	Tree(ctx context.Context, folder Folder) ([]Entry, error)
	// Blob reads a file, or a link's target. A result of more than LargestFile bytes may be cut short, and shows only that the file is too large.
	Blob(ctx context.Context, id string) ([]byte, error)
}

// WholeLister is a forge that sends a Deep listing in one reply.
type WholeLister interface{ ListsTreesWhole() }

// The limits on a listing that comes in pages. MostTreePages keeps within GitLab's default limit on the offset of a page.
const (
	MostTreePages   = 500
	MostTreeEntries = 100_000
	mostTreeBytes   = 16 << 20
)

// ReadTree is ReadPages for a tree, whose size is its author's choice.
func ReadTree[Item any](read func(page int) (items []Item, more bool, err error), convert func(Item) Entry) ([]Entry, error) {
	size := 0
	return readPagesUpTo(MostTreePages, read, func(item Item) (Entry, error) {
		entry := convert(item)
		if size += entryBytes + len(entry.Name); size > mostTreeBytes {
			return Entry{}, ErrTreeTooLarge
		}
		return entry, nil
	})
}

// ErrTreeTooLarge is a listing that the forge has cut short, or that has too many entries.
var ErrTreeTooLarge = tooLarge("the folder has too many files to be listed")

// Folder is one folder of one commit. GitLab asks for it by commit and path, and the other forges by ID.
type Folder struct {
	Commit string
	// Path is "." for the root.
	Path string
	// ID is that of the Git tree. For the root it is the commit's.
	ID   string
	Deep bool
}

// Entry is a line of a Git tree.
type Entry struct {
	Name, ID string
	// Mode is Git's, in octal.
	Mode string
	// Size is 0 where the forge does not tell.
	Size int64
}

func (e Entry) isTree() bool { return e.Mode == "040000" || e.Mode == "40000" }

// hasBadName is true of a name that Git refuses to check out, but that a tree can hold.
func (e Entry) hasBadName() bool {
	return e.Name == "." || !fs.ValidPath(e.Name) || strings.Contains(e.Name, "/")
}

func checkEntries(entries []Entry) error {
	if slices.ContainsFunc(entries, func(entry Entry) bool { return entry.ID == "" || entry.Mode == "" }) {
		return ErrMalformed
	}
	return nil
}

// submodule is the mode of another repository's commit.
const submodule = "160000"

// info shows an Entry as a checkout would.
type info struct{ entry Entry }

func (i info) Name() string       { return i.entry.Name }
func (i info) Size() int64        { return i.entry.Size }
func (i info) ModTime() time.Time { return time.Time{} }
func (i info) IsDir() bool        { return i.Mode().IsDir() }

func (i info) Sys() any {
	if i.entry.Mode == submodule {
		return change.Submodule{}
	}
	return nil
}

func (i info) Mode() fs.FileMode {
	switch i.entry.Mode {
	case "040000", "40000", submodule:
		return fs.ModeDir | 0o755
	case "120000":
		return fs.ModeSymlink | 0o777
	case "100755":
		return 0o755
	default:
		return 0o644
	}
}
