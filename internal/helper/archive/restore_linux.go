package archive

import (
	"archive/tar"
	"errors"
	"io"
	"slices"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// Tests replace this, to see what a volume holds when it is synced.
var syncVolume = unix.Syncfs

// target is a volume that this helper has locked for a fetch. It is in one of three states, which outlast a kill or a crash:
// empty; marked as unfinished, when all in it is a fetch's and may go; or complete, when no fetch changes anything.
// So a fetcher that turns up late, after the workloads have started, does no harm.
type target struct {
	top       disk.Folder
	progress  *progress
	shortfall string
}

// lockTarget waits for any other fetcher. The kernel frees the lock of one that is killed.
func lockTarget(path string, progress *progress) (*target, error) {
	top, err := disk.OpenFolder(path)
	if err != nil {
		return nil, unwritable(".", err)
	}
	if err := unix.Flock(int(top), unix.LOCK_EX); err != nil {
		top.Close()
		return nil, unwritable(".", err)
	}
	return &target{top: top, progress: progress}, nil
}

var errNotEmpty = errors.New("not empty")

// prepare empties and marks the volume, unless that is complete.
func (t *target) prepare() (isComplete bool, err error) {
	mark, err := t.top.Find(unfinished)
	if err != nil {
		return false, err
	}
	if mark.Kind() == disk.KindFolder {
		if err := removeAll(t.top, lostAndFound, unfinished); err != nil {
			return false, err
		}
		return false, empty(mark)
	}
	if err := t.top.EachName(func(name string) error {
		if name != lostAndFound {
			return errNotEmpty
		}
		return nil
	}); err != nil {
		return true, ignore(err, errNotEmpty)
	}
	if err := unix.Mkdirat(int(t.top), unfinished, 0o700); err != nil {
		return false, err
	}
	return false, disk.UnlessUnsupported(unix.Fsync(int(t.top)))
}

func ignore(err, harmless error) error {
	if errors.Is(err, harmless) {
		return nil
	}
	return err
}

// restore fills a volume that is prepared, and takes its mark away once the disk has all of it.
func (t *target) restore(from io.Reader) (room int64, err error) {
	linked, err := t.top.Open(unfinished)
	if err != nil {
		return 0, unwritable(unfinished, err)
	}
	defer linked.Close()
	u := unpacker{top: t.top, linked: linked, user: disk.CurrentUser(), buffer: make([]byte, bufferSize), progress: t.progress}
	room, top, err := u.unpack(from)
	if err != nil {
		return 0, err
	}
	err = t.finish(&u, top)
	t.shortfall = u.shortfall
	return room, unwritable(".", err)
}

func (t *target) finish(u *unpacker, top entry) error {
	present, err := t.top.Find(".")
	if err != nil {
		return err
	}
	// Only root can reshape the top. The kubelet has marked it as the fsGroup's, and without that mark would change the mode of every file.
	if given := accessOf(top); u.user.UID == 0 {
		if present.Mode&unix.S_ISGID != 0 {
			given.GID, given.Mode = present.Gid, given.Mode|present.Mode&(unix.S_ISGID|0o770)
		}
		if err := u.give(int(t.top), top, given); err != nil {
			return err
		}
	}
	if err := removeAll(u.linked); err != nil {
		return err
	}
	if err := disk.UnlessUnsupported(syncVolume(int(t.top))); err != nil {
		return err
	}
	if err := unix.Unlinkat(int(t.top), unfinished, unix.AT_REMOVEDIR); err != nil {
		return err
	}
	return errors.Join(setTimes(t.top, top), disk.UnlessUnsupported(unix.Fsync(int(t.top))))
}

// confirm checks that a volume with files in it has the archive's, as after a fetcher that was killed before it could say so.
func (t *target) confirm(from io.Reader) (room int64, err error) {
	folders := []disk.Folder{t.top}
	leave := func(keep int) {
		for _, folder := range folders[keep:] {
			folder.Close()
		}
		folders = folders[:keep]
	}
	defer leave(1)
	return read(from, func(_ *reader, e entry) error {
		if e.depth == 0 {
			return nil
		}
		leave(e.depth)
		t.progress.files.Add(1)
		found, err := folders[e.depth-1].Find(e.base)
		isSame := found.Kind() == kinds[e.Typeflag] && (e.Typeflag != tar.TypeReg || found.Size == e.length)
		if e.Typeflag == tar.TypeLink {
			isSame = found.Nlink > 1
		}
		if err == nil && isSame && e.Typeflag == tar.TypeDir {
			var folder disk.Folder
			folder, err = found.In.Open(e.base)
			folders = append(folders, folder)
		}
		if err != nil || !isSame {
			return failf(Unwritable, "it already holds files, and %.200q is not as in the snapshot", e.Name)
		}
		return nil
	})
}

// removeAll empties a folder, but for some names. Not every file system lists all names while some are being removed, so it looks until it finds none.
func removeAll(in disk.Folder, except ...string) error {
	for isDone := false; !isDone; {
		isDone = true
		if err := in.EachName(func(name string) error {
			if slices.Contains(except, name) {
				return nil
			}
			isDone = false
			node, err := in.Find(name)
			if err == nil && node.Kind() == disk.KindFolder {
				err = empty(node)
			}
			if err != nil {
				return err
			}
			return ignore(node.Remove(), unix.ENOENT)
		}); err != nil {
			return err
		}
	}
	return nil
}

func empty(node disk.Node) error {
	// It may already have the snapshot's mode, which need not let its owner write.
	_ = unix.Fchmodat(int(node.In), node.Name, 0o700, 0)
	folder, err := node.In.Open(node.Name)
	if err != nil {
		return err
	}
	defer folder.Close()
	return removeAll(folder)
}
