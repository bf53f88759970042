package fill

import (
	"errors"
	"fmt"
	"path"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

func (t Task) keepsAccess() bool { return t.Kind == Fill || t.Kind == Follow }

// accessFor is what the copy of a node should have. Under Docker Desktop any user may write to a bound folder, and
// a server's workers are seldom in the pod's groups. MySQL ignores an option file that any user may write to.
func (t Task) accessFor(n disk.Node) disk.Access {
	if t.keepsAccess() {
		return n.Access()
	}
	given := disk.Access{UID: t.UID, GID: t.GID, Mode: 0o644}
	if n.Mode&0o100 != 0 {
		given.Mode = 0o755
	}
	if n.Kind() == disk.KindFolder || n.Kind() == disk.KindLink {
		given.Mode = 0o777
	} else if t.IsOpen && path.Ext(n.Name) != ".cnf" {
		given.Mode |= 0o666
	}
	return given
}

// accessWithoutSource is that of the place if there is no folder to take it from.
func (t Task) accessWithoutSource() disk.Access {
	switch t.Kind {
	case Temporary:
		return disk.Access{Mode: unix.S_ISVTX | 0o777}
	case Copy:
		return disk.Access{UID: t.UID, GID: t.GID, Mode: 0o777}
	default:
		return disk.Access{Mode: 0o755}
	}
}

// give gives an open file the nearest access that it can, and notes an owner that it could not.
func (w *work) give(file int, wanted disk.Access, kind uint32, name string) error {
	given := w.user.Nearest(wanted, kind)
	isOwned, err := disk.Give(file, given)
	if w.keepsAccess() && wanted.UID != 0 && (!isOwned || given.UID != wanted.UID) {
		w.fallShort(fmt.Sprintf("give %.200q to user %d", w.sourceName(name), wanted.UID))
	}
	return err
}

// created is the access with which the copy of a file begins. Most need no other, which saves two calls for each.
func (w *work) created(source disk.Node) disk.Access {
	return disk.Access{UID: w.user.UID, GID: w.user.GID, Mode: w.accessFor(source).Mode & 0o777}
}

// finish gives the open copy of a node its access.
func (w *work) finish(source disk.Node, from, to int, name string) (err error) {
	if wanted := w.accessFor(source); source.Kind() != disk.KindFile || wanted != w.created(source) {
		err = w.give(to, wanted, source.Kind(), name)
	}
	if w.keepsAccess() {
		copyAttributes(from, to)
	}
	return err
}

// keepTimes leaves a Copy the present time, since ETags and compiled files go by that.
func (w *work) keepTimes(source disk.Node, in disk.Folder, name string) error {
	if !w.keepsAccess() {
		return nil
	}
	if err := unix.UtimesNanoAt(int(in), name, []unix.Timespec{source.Atim, source.Mtim}, unix.AT_SYMLINK_NOFOLLOW); !errors.Is(err, unix.EPERM) {
		return err
	}
	return nil
}

// copyAttributes copies the extended attributes that the user and the file system allow.
func copyAttributes(from, to int) {
	_ = disk.EachAttribute(from, block[:], func(name string, value []byte) { _ = unix.Fsetxattr(to, name, value, 0) })
}
