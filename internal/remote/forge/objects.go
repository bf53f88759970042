package forge

import (
	"context"
	"io/fs"
	"time"

	"neuralops.ca/preview-operator/internal/model/change"
)

// LargestFile is the size of the largest file whose content can be read.
const LargestFile = 512 << 10

// Objects reads a repository's Git objects. The forges' APIs for paths are not used, since some of them follow links.
type Objects interface {
	// Tree lists one folder, and not those below it.
	Tree(ctx context.Context, folder Folder) ([]Entry, error)
	// Blob reads a file, or a link's target. A result of more than LargestFile bytes may be cut short, and shows only that the file is too large.
	Blob(ctx context.Context, id string) ([]byte, error)
}

// Folder is one folder of one commit. GitLab asks for it by commit and path, and the other forges by ID.
type Folder struct {
	Commit string
	// Path is "." for the root.
	Path string
	// ID is that of the Git tree. For the root it is the commit's.
	ID string
}

// Entry is a line of a Git tree.
type Entry struct {
	Name, ID string
	// Mode is Git's, in octal.
	Mode string
	// Size is 0 where the forge does not tell.
	Size int64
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
