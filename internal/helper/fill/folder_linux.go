package fill

import (
	"errors"
	"fmt"
	"strings"

	"golang.org/x/sys/unix"
)

// folder is an open directory. Every step from it takes one name and follows no link, so neither an image nor a workload can lead the helper elsewhere.
// An os.Root would follow a link that stays inside the volume, and so could be led to the helper's own records.
type folder int

const (
	// maxDepth bounds the open folders, and maxFiles the memory for the record.
	maxDepth = 100
	maxFiles = 500_000
)

var errTooMany = fmt.Errorf("there are more than %d files, or they lie more than %d folders deep", maxFiles, maxDepth)

func openFolder(path string) (folder, error) { return folder(unix.AT_FDCWD).open(path) }

func (f folder) open(name string) (folder, error) {
	fd, err := unix.Openat(int(f), name, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	return folder(fd), err
}

func (f folder) close() { _ = unix.Close(int(f)) }

// below opens a folder by a relative path. Unless like is nil, it makes the missing ones with that access.
func (f folder) below(path string, like *access) (folder, error) {
	at, err := f.open(".")
	for name := range strings.SplitSeq(path, "/") {
		if err != nil {
			break
		}
		parent := at
		if name == ".." {
			err = unix.EINVAL
		} else if at, err = parent.open(name); errors.Is(err, unix.ENOENT) && like != nil {
			at, err = parent.make(name, *like)
		}
		parent.close()
	}
	return at, err
}

// make makes a folder, and opens it.
func (f folder) make(name string, with access) (folder, error) {
	if err := unix.Mkdirat(int(f), name, with.Mode); err != nil && !errors.Is(err, unix.EEXIST) {
		return -1, err
	}
	made, err := f.open(name)
	if err == nil {
		// Without root the owner cannot be given away, and the folder serves all the same.
		_ = unix.Fchown(int(made), int(with.UID), int(with.GID))
		_ = unix.Fchmod(int(made), with.Mode)
	}
	return made, err
}

func (f folder) names() (names []string, err error) {
	if _, err := unix.Seek(int(f), 0, 0); err != nil {
		return nil, err
	}
	var buffer [8 << 10]byte
	for len(names) <= maxFiles {
		length, err := unix.ReadDirent(int(f), buffer[:])
		if err != nil || length == 0 {
			return names, err
		}
		_, _, names = unix.ParseDirent(buffer[:length], -1, names)
	}
	return nil, errTooMany
}

// node is a name in a folder, with what was there when it was looked at.
type node struct {
	in   folder
	name string
	unix.Stat_t
}

// find gives a node of kind absent if there is no such name.
func (f folder) find(name string) (node, error) {
	n := node{in: f, name: name}
	if err := unix.Fstatat(int(f), name, &n.Stat_t, unix.AT_SYMLINK_NOFOLLOW); !errors.Is(err, unix.ENOENT) {
		return n, err
	}
	return n, nil
}

// The kinds of node that the helper copies. It passes over devices, sockets and pipes.
const (
	absent     = 0
	kindFile   = unix.S_IFREG
	kindFolder = unix.S_IFDIR
	kindLink   = unix.S_IFLNK
)

func (n node) kind() uint32 { return n.Mode & unix.S_IFMT }

func (n node) access() access { return access{n.Uid, n.Gid, n.Mode &^ unix.S_IFMT} }

func (n node) isEmptyFile() bool { return n.kind() == kindFile && n.Size == 0 }

// openFile does not wait if a pipe has taken the file's place.
func (n node) openFile() (int, error) {
	return unix.Openat(int(n.in), n.name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
}

func (n node) linkTarget() (string, error) {
	var buffer [unix.PathMax]byte
	length, err := unix.Readlinkat(int(n.in), n.name, buffer[:])
	return string(buffer[:max(length, 0)]), err
}

// remove fails for a folder that is not empty.
func (n node) remove() error {
	if n.kind() == kindFolder {
		return unix.Unlinkat(int(n.in), n.name, unix.AT_REMOVEDIR)
	}
	return unix.Unlinkat(int(n.in), n.name, 0)
}

// isInTheWay reports whether a folder could not be opened because a file or a link has its name.
func isInTheWay(err error) bool { return errors.Is(err, unix.ENOTDIR) || errors.Is(err, unix.ELOOP) }
