package disk

import (
	"errors"
	"strings"

	"golang.org/x/sys/unix"
)

// Folder is an open directory. Every step from it takes one name and follows no link, so neither an image nor a workload can lead the helper elsewhere.
// An os.Root would follow a link that stays inside the volume, and so could be led to the helper's own records.
type Folder int

// OpenFolder opens a folder by its path.
func OpenFolder(path string) (Folder, error) { return Folder(unix.AT_FDCWD).Open(path) }

// Open opens a folder in this one.
func (f Folder) Open(name string) (Folder, error) {
	fd, err := unix.Openat(int(f), name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	return Folder(fd), err
}

// Close closes it.
func (f Folder) Close() { _ = unix.Close(int(f)) }

// Below opens a folder by a relative path. Unless like is nil, it makes the missing ones with that access.
func (f Folder) Below(path string, like *Access) (Folder, error) {
	at, err := f.Open(".")
	for name := range strings.SplitSeq(path, "/") {
		if err != nil {
			break
		}
		parent := at
		if name == ".." {
			err = unix.EINVAL
		} else if at, err = parent.Open(name); errors.Is(err, unix.ENOENT) && like != nil {
			at, err = parent.Make(name, *like)
		}
		parent.Close()
	}
	return at, err
}

// Make makes a folder, and opens it.
func (f Folder) Make(name string, with Access) (Folder, error) {
	if err := unix.Mkdirat(int(f), name, with.Mode); err != nil && !errors.Is(err, unix.EEXIST) {
		return -1, err
	}
	made, err := f.Open(name)
	if err == nil {
		// Without root the owner cannot be given away, and the folder serves all the same.
		_ = unix.Fchown(int(made), int(with.UID), int(with.GID))
		_ = unix.Fchmod(int(made), with.Mode)
	}
	return made, err
}

// EachName visits the names in a folder, in no order. Its memory does not grow with their number.
func (f Folder) EachName(visit func(name string) error) error {
	if _, err := unix.Seek(int(f), 0, 0); err != nil {
		return err
	}
	var buffer [8 << 10]byte
	for {
		length, err := unix.ReadDirent(int(f), buffer[:])
		if err != nil || length == 0 {
			return err
		}
		_, _, names := unix.ParseDirent(buffer[:length], -1, nil)
		for _, name := range names {
			if err := visit(name); err != nil {
				return err
			}
		}
	}
}

// Node is a name in a folder, with what was there when it was looked at.
type Node struct {
	In   Folder
	Name string
	unix.Stat_t
}

// Find gives a node of kind absent if there is no such name.
func (f Folder) Find(name string) (Node, error) {
	n := Node{In: f, Name: name}
	if err := unix.Fstatat(int(f), name, &n.Stat_t, unix.AT_SYMLINK_NOFOLLOW); !errors.Is(err, unix.ENOENT) {
		return n, err
	}
	return n, nil
}

// The common kinds of node.
const (
	Absent     = 0
	KindFile   = unix.S_IFREG
	KindFolder = unix.S_IFDIR
	KindLink   = unix.S_IFLNK
	KindPipe   = unix.S_IFIFO
)

// Kind is the type of file, such as KindFolder.
func (n Node) Kind() uint32 { return n.Mode & unix.S_IFMT }

// Access is its owner and mode.
func (n Node) Access() Access { return Access{n.Uid, n.Gid, n.Mode &^ unix.S_IFMT} }

// IsEmptyFile reports whether it is a file with no content.
func (n Node) IsEmptyFile() bool { return n.Kind() == KindFile && n.Size == 0 }

// OpenFile does not wait if a pipe has taken the file's place.
func (n Node) OpenFile() (int, error) {
	return unix.Openat(int(n.In), n.Name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
}

// LinkTarget reads a symbolic link.
func (n Node) LinkTarget() (string, error) {
	var buffer [unix.PathMax]byte
	length, err := unix.Readlinkat(int(n.In), n.Name, buffer[:])
	return string(buffer[:max(length, 0)]), err
}

// Remove fails for a folder that is not empty.
func (n Node) Remove() error {
	if n.Kind() == KindFolder {
		return unix.Unlinkat(int(n.In), n.Name, unix.AT_REMOVEDIR)
	}
	return unix.Unlinkat(int(n.In), n.Name, 0)
}

// IsInTheWay reports whether a folder could not be opened because a file or a link has its name.
func IsInTheWay(err error) bool { return errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP) }
