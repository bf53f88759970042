package disk

import (
	"errors"
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// User is who the helper runs as.
type User struct {
	UID, GID uint32
	groups   []int
}

// CurrentUser is the user of this process.
func CurrentUser() User {
	groups, _ := os.Getgroups()                                     // With none, files keep the user's own group.
	return User{uint32(os.Geteuid()), uint32(os.Getegid()), groups} //nolint:gosec // An ID has 32 bits.
}

// Nearest is the nearest access that the user can give. Where that is another owner, the volume's group gets the rights of the true one.
func (u User) Nearest(wanted Access, kind uint32) Access {
	if u.UID == 0 {
		return wanted
	}
	given := wanted
	if wanted.UID != u.UID {
		given = Access{u.UID, Group, wanted.Mode&^(unix.S_ISUID|unix.S_ISGID) | wanted.Mode&0o700>>3}
	}
	if !slices.Contains(u.groups, int(given.GID)) {
		given.GID = u.GID
	}
	if kind == KindFolder {
		given.Mode |= 0o700 // Only root can move, or later update, a folder that it may not write to.
	}
	return given
}

// Give sets the owner and then the mode of an open file, since a new owner clears the setuid bit. It reports whether the owner was set.
func Give(file int, given Access) (isOwned bool, err error) {
	err = unix.Fchown(file, int(given.UID), int(given.GID))
	// A file server may refuse root, and a user namespace may lack the number.
	if err != nil && !errors.Is(err, unix.EPERM) && !errors.Is(err, unix.EINVAL) {
		return false, err
	}
	isOwned = err == nil
	if err := unix.Fchmod(file, given.Mode); !errors.Is(err, unix.EPERM) {
		return isOwned, err
	}
	return isOwned, nil
}

// EachAttribute visits the extended attributes of an open file, but not the SELinux label, which belongs to the volume.
// Each value lies in the buffer, which needs 64 KiB. An attribute that cannot be read is the error, once the others are visited.
func EachAttribute(file int, buffer []byte, visit func(name string, value []byte)) (failure error) {
	const longest = 64 << 10
	length, err := unix.Flistxattr(file, buffer[:longest])
	if err != nil || length == 0 {
		return UnlessUnsupported(err)
	}
	for name := range strings.SplitSeq(string(buffer[:length-1]), "\x00") {
		if name == "security.selinux" {
			continue
		}
		if length, err := unix.Fgetxattr(file, name, buffer[:longest]); err == nil {
			visit(name, buffer[:length])
		} else {
			failure = err
		}
	}
	return failure
}
