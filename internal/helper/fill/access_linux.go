package fill

import (
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

func (t Task) keepsAccess() bool { return t.Kind == Fill || t.Kind == Follow }

// accessFor is what the copy of a node should have. Under Docker Desktop any user may write to a bound folder, and
// a server's workers are seldom in the pod's groups. MySQL ignores an option file that any user may write to.
func (t Task) accessFor(n node) access {
	if t.keepsAccess() {
		return n.access()
	}
	given := access{t.UID, t.GID, 0o644}
	if n.Mode&0o100 != 0 {
		given.Mode = 0o755
	}
	if n.kind() == kindFolder || n.kind() == kindLink {
		given.Mode = 0o777
	} else if t.IsOpen && path.Ext(n.name) != ".cnf" {
		given.Mode |= 0o666
	}
	return given
}

// accessWithoutSource is that of the place if there is no folder to take it from.
func (t Task) accessWithoutSource() access {
	switch t.Kind {
	case Temporary:
		return access{Mode: unix.S_ISVTX | 0o777}
	case Copy:
		return access{t.UID, t.GID, 0o777}
	default:
		return access{Mode: 0o755}
	}
}

// user is who the helper runs as.
type user struct {
	uid, gid uint32
	groups   []int
}

func currentUser() user {
	groups, _ := os.Getgroups()                                     // With none, files keep the user's own group.
	return user{uint32(os.Geteuid()), uint32(os.Getegid()), groups} //nolint:gosec // An ID has 32 bits.
}

// nearest is the nearest access that the user can give. Where that is another owner, the volume's group gets the rights of the true one.
func (u user) nearest(wanted access, kind uint32) access {
	if u.uid == 0 {
		return wanted
	}
	given := wanted
	if wanted.UID != u.uid {
		given = access{u.uid, Group, wanted.Mode&^(unix.S_ISUID|unix.S_ISGID) | wanted.Mode&0o700>>3}
	}
	if !slices.Contains(u.groups, int(given.GID)) {
		given.GID = u.gid
	}
	if kind == kindFolder {
		given.Mode |= 0o700 // Only root can move, or later update, a folder that it may not write to.
	}
	return given
}

// give sets the owner and then the mode of an open file, since a new owner clears the setuid bit.
func (w *work) give(file int, wanted access, kind uint32, name string) error {
	given := w.user.nearest(wanted, kind)
	err := unix.Fchown(file, int(given.UID), int(given.GID))
	// A file server may refuse root, and a user namespace may lack the number.
	if err != nil && !errors.Is(err, unix.EPERM) && !errors.Is(err, unix.EINVAL) {
		return err
	}
	if w.keepsAccess() && wanted.UID != 0 && (err != nil || given.UID != wanted.UID) {
		w.fallShort(fmt.Sprintf("give %.200q to user %d", w.sourceName(name), wanted.UID))
	}
	if err := unix.Fchmod(file, given.Mode); !errors.Is(err, unix.EPERM) {
		return err
	}
	return nil
}

// created is the access with which the copy of a file begins. Most need no other, which saves two calls for each.
func (w *work) created(source node) access {
	return access{w.user.uid, w.user.gid, w.accessFor(source).Mode & 0o777}
}

// finish gives the open copy of a node its access.
func (w *work) finish(source node, from, to int, name string) (err error) {
	if wanted := w.accessFor(source); source.kind() != kindFile || wanted != w.created(source) {
		err = w.give(to, wanted, source.kind(), name)
	}
	if w.keepsAccess() {
		copyAttributes(from, to)
	}
	return err
}

// keepTimes leaves a Copy the present time, since ETags and compiled files go by that.
func (w *work) keepTimes(source node, in folder, name string) error {
	if !w.keepsAccess() {
		return nil
	}
	if err := unix.UtimesNanoAt(int(in), name, []unix.Timespec{source.Atim, source.Mtim}, unix.AT_SYMLINK_NOFOLLOW); !errors.Is(err, unix.EPERM) {
		return err
	}
	return nil
}

// copyAttributes copies the extended attributes that the user and the file system allow. The SELinux label belongs to the volume.
func copyAttributes(from, to int) {
	const longest = 64 << 10
	length, err := unix.Flistxattr(from, block[:longest])
	if err != nil || length == 0 {
		return
	}
	for name := range strings.SplitSeq(string(block[:length-1]), "\x00") {
		if length, err := unix.Fgetxattr(from, name, block[:longest]); err == nil && name != "security.selinux" {
			_ = unix.Fsetxattr(to, name, block[:length], 0)
		}
	}
}
