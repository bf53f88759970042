package fill

import (
	"bufio"
	"encoding/binary"
	"io"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// file is the record of one file, folder or link.
type file struct {
	Put version
	// Next is what is about to take its place, which is the zero version for a removal.
	Next *version
	// Layers are those whose sources have it.
	Layers []int
	// isInSource is true once the present task has met it. It is not stored.
	isInSource bool
}

type version struct {
	content
	disk.Access
}

// A file's record is stored as unsigned varints: the length of its path, which follows; the number of its versions, and six
// for each; and the number of its layers, and one for each. JSON would cost more than copying a small file, and a path need not be UTF-8.

//nolint:gosec // No size or index is negative.
func appendRecord(to []byte, name string, f *file) []byte {
	to = append(binary.AppendUvarint(to, uint64(len(name))), name...)
	versions := []*version{&f.Put, f.Next}
	if f.Next == nil {
		versions = versions[:1]
	}
	to = binary.AppendUvarint(to, uint64(len(versions)))
	for _, v := range versions {
		for _, number := range [...]uint64{uint64(v.Kind), uint64(v.Size), v.Sum, uint64(v.UID), uint64(v.GID), uint64(v.Mode)} {
			to = binary.AppendUvarint(to, number)
		}
	}
	to = binary.AppendUvarint(to, uint64(len(f.Layers)))
	for _, layer := range f.Layers {
		to = binary.AppendUvarint(to, uint64(layer))
	}
	return to
}

// readRecord returns nil at the end, and for a damaged record.
//
//nolint:gosec // Each number had that type when it was stored.
func readRecord(from *bufio.Reader) (name string, f *file) {
	var err error
	next := func() (number uint64) {
		if err == nil {
			number, err = binary.ReadUvarint(from)
		}
		return number
	}
	nextVersion := func() version {
		return version{content{uint32(next()), int64(next()), next()}, disk.Access{UID: uint32(next()), GID: uint32(next()), Mode: uint32(next())}}
	}
	path := make([]byte, min(next(), unix.PathMax+maxDepth*(unix.NAME_MAX+1)))
	if err == nil {
		_, err = io.ReadFull(from, path)
	}
	versions := next()
	if f = (&file{Put: nextVersion()}); versions > 1 {
		f.Next = new(nextVersion())
	}
	for layers := next(); layers > 0 && err == nil; layers-- {
		f.Layers = append(f.Layers, int(uint16(next())))
	}
	if err != nil {
		return "", nil
	}
	return string(path), f
}
