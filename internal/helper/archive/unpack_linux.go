package archive

import (
	"archive/tar"
	"cmp"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
	"neuralops.ca/preview-operator/internal/helper/fill"
)

// openedFolder is one whose entries may still come. It gets its own access and times after them.
type openedFolder struct {
	disk.Folder
	entry
}

// unpacker writes an archive's entries into a volume. It only ever makes new names, so it writes through no link and over no file.
type unpacker struct {
	top disk.Folder
	// linked holds one more name, the number of its inode, for each file that has several. So they take no memory.
	linked    disk.Folder
	folders   []openedFolder
	user      disk.User
	buffer    []byte
	progress  *progress
	shortfall string
}

// unpack leaves the top's own entry to the caller. An error is a *Failure unless it is the stream's.
func (u *unpacker) unpack(from io.Reader) (room int64, top entry, err error) {
	defer func() {
		for _, folder := range u.folders[min(1, len(u.folders)):] {
			folder.Close()
		}
	}()
	room, err = read(from, func(r *reader, e entry) error {
		if e.depth == 0 {
			top, u.folders = e, []openedFolder{{Folder: u.top}}
			return nil
		}
		if err := u.leaveFolders(e.depth); err != nil {
			return err
		}
		u.progress.files.Add(1)
		if err := u.add(r, e); r.stream.err != nil && err != nil {
			return r.stream.err
		} else if err != nil {
			return unwritable(e.Name, err)
		}
		return nil
	})
	if err == nil {
		err = u.leaveFolders(1)
	}
	return room, top, err
}

func unwritable(name string, err error) error {
	if _, isFailure := errors.AsType[*Failure](err); isFailure || err == nil {
		return err
	}
	if disk.IsFull(err) {
		return failf(NoRoom, "there is no room for %.200q", name)
	}
	return failf(Unwritable, "%.200q cannot be written: %v", name, err)
}

// leaveFolders finishes the open folders, but for the first few.
func (u *unpacker) leaveFolders(keep int) error {
	for last := len(u.folders) - 1; last >= keep; last-- {
		folder := u.folders[last]
		u.folders = u.folders[:last]
		err := cmp.Or(u.give(int(folder.Folder), folder.entry, u.accessFor(folder.entry)), setTimes(u.folders[last-1].Folder, folder.entry))
		if folder.Close(); err != nil {
			return unwritable(folder.Name, err)
		}
	}
	return nil
}

func (u *unpacker) add(r *reader, e entry) (err error) {
	in := u.folders[e.depth-1].Folder
	switch e.Typeflag {
	case tar.TypeDir:
		err = u.addFolder(in, e)
	case tar.TypeLink:
		if err = unix.Linkat(int(u.linked), e.inode, int(in), e.base, 0); errors.Is(err, unix.ENOENT) {
			return failf(Damaged, "the archive is damaged: %.200q is a hard link to no file of it", e.Name)
		}
	default:
		if err = u.addLeaf(r, in, e); err == nil && e.inode != "" {
			err = unix.Linkat(int(in), e.base, int(u.linked), e.inode, 0)
		}
	}
	if errors.Is(err, unix.EEXIST) {
		return failf(Damaged, "the archive is damaged: it has %.200q twice", e.Name)
	}
	return err
}

func (u *unpacker) addFolder(in disk.Folder, e entry) error {
	if err := unix.Mkdirat(int(in), e.base, 0o700); err != nil {
		return err
	}
	folder, err := in.Open(e.base)
	if err != nil {
		return err
	}
	// Each header may have 1 MiB of records, and all open folders' are in memory at once.
	if e.Header = attributesOnly(e.Header); recordBytes(e.Header) > maxFolderAttributes {
		u.fallShort(e, "keep the extended attributes of %.200q", e.Name)
		e.PAXRecords = nil
	}
	u.folders = append(u.folders, openedFolder{folder, entry{Header: e.Header, base: strings.Clone(e.base), depth: e.depth}})
	return nil
}

const maxFolderAttributes = 68 << 10

// attributesOnly copies what finishing a folder needs. The header's strings are all parts of one, which they would keep in memory.
func attributesOnly(header *tar.Header) *tar.Header {
	kept := &tar.Header{
		Typeflag: header.Typeflag, Name: strings.Clone(header.Name), Uid: header.Uid, Gid: header.Gid, Mode: header.Mode,
		ModTime: header.ModTime, AccessTime: header.AccessTime, PAXRecords: map[string]string{},
	}
	for key, value := range header.PAXRecords {
		if strings.HasPrefix(key, recordAttribute) {
			kept.PAXRecords[strings.Clone(key)] = strings.Clone(value)
		}
	}
	return kept
}

func recordBytes(header *tar.Header) (total int) {
	const perRecord = 64
	for key, value := range header.PAXRecords {
		total += perRecord + len(key) + len(value)
	}
	return total
}

func (u *unpacker) addLeaf(r *reader, in disk.Folder, e entry) (err error) {
	given, file := u.accessFor(e), -1
	switch e.Typeflag {
	case tar.TypeSymlink:
		if err := unix.Symlinkat(e.Linkname, int(in), e.base); err != nil {
			return err
		}
		_ = unix.Fchownat(int(in), e.base, int(given.UID), int(given.GID), unix.AT_SYMLINK_NOFOLLOW) // A link works whoever owns it.
		return setTimes(in, e)
	case tar.TypeFifo:
		if err = unix.Mknodat(int(in), e.base, disk.KindPipe|0o600, 0); err == nil {
			file, err = disk.Node{In: in, Name: e.base}.OpenFile()
		}
	default:
		if file, err = unix.Openat(int(in), e.base, unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, 0o600); err == nil {
			err = u.writeData(r, e, file)
		}
	}
	if err == nil {
		err = u.give(file, e, given)
	}
	if file >= 0 {
		err = cmp.Or(err, unix.Close(file))
	}
	if err != nil {
		return err
	}
	return setTimes(in, e)
}

func (u *unpacker) writeData(r *reader, e entry, file int) error {
	flushed := flusher{file: file}
	err := r.eachBlock(e, u.buffer, func(data []byte, offset int64) error {
		defer flushed.add(len(data))
		return disk.TransferAll(unix.Pwrite, file, data, offset)
	})
	if err == nil && e.length != e.Size {
		err = unix.Ftruncate(file, e.length)
	}
	return err
}

func accessOf(e entry) disk.Access {
	return disk.Access{UID: uint32(e.Uid), GID: uint32(e.Gid), Mode: uint32(e.Mode)} //nolint:gosec // The reader has checked them.
}

// accessFor is the nearest access that this user can give. A folder keeps its setgid bit, by which several users share it.
func (u *unpacker) accessFor(e entry) disk.Access {
	wanted := accessOf(e)
	given := u.user.Nearest(wanted, disk.KindFile)
	if e.Typeflag == tar.TypeDir {
		given.Mode |= wanted.Mode & unix.S_ISGID
	}
	return given
}

// give sets the owner, the extended attributes and the mode of an open file.
func (u *unpacker) give(file int, e entry, given disk.Access) error {
	var attributes []string
	for key := range e.PAXRecords {
		if strings.HasPrefix(key, recordAttribute) {
			attributes = append(attributes, key)
		}
	}
	// A new owner clears a file's capabilities, so they come after it. But a user sets attributes only on a file that it may write to.
	first := given
	if attributes != nil {
		first.Mode |= 0o600
	}
	isOwned, err := disk.Give(file, first)
	if e.Uid != 0 && e.depth > 0 && (!isOwned || int(given.UID) != e.Uid) {
		u.fallShort(e, "give %.200q to user %d", e.Name, e.Uid)
	}
	if err != nil || attributes == nil {
		return err
	}
	// An access control list sets the mode too, so system.* comes after user.*.
	slices.Sort(attributes)
	for _, key := range slices.Backward(attributes) {
		name, err := hex.DecodeString(key[len(recordAttribute):])
		if err == nil && string(name) != "security.selinux" {
			err = unix.Fsetxattr(file, string(name), []byte(strings.TrimPrefix(e.PAXRecords[key], "=")), 0)
		}
		if err != nil {
			u.fallShort(e, "set %.60q on %.200q", name, e.Name)
		}
	}
	return unlessDenied(unix.Fchmod(file, given.Mode))
}

// fallShort says nothing of the helper's own records, which any user may write to.
func (u *unpacker) fallShort(e entry, format string, args ...any) {
	if u.shortfall == "" && !fill.Within(e.Name, fill.RecordsFolder) {
		u.shortfall = fmt.Sprintf("%.300s", fmt.Sprintf(format, args...))
	}
}

func setTimes(in disk.Folder, e entry) error {
	accessed := e.AccessTime
	if accessed.IsZero() {
		accessed = e.ModTime
	}
	times := []unix.Timespec{{Sec: accessed.Unix(), Nsec: int64(accessed.Nanosecond())}, {Sec: e.ModTime.Unix(), Nsec: int64(e.ModTime.Nanosecond())}}
	return unlessDenied(unix.UtimesNanoAt(int(in), e.base, times, unix.AT_SYMLINK_NOFOLLOW))
}

// unlessDenied passes over a file server that keeps modes and times to itself, and the top of a volume, which is root's.
func unlessDenied(err error) error {
	if errors.Is(err, unix.EPERM) {
		return nil
	}
	return err
}

// flusher has the disk start on a large file while that is being written. The last sync is then short, and little of the container's memory is dirty.
type flusher struct{ file, pending int }

func (f *flusher) add(length int) {
	if f.pending += length; f.pending >= 8<<20 {
		f.pending = 0
		_ = unix.SyncFileRange(f.file, 0, 0, unix.SYNC_FILE_RANGE_WRITE) // The sync at the end reports any error.
	}
}
