package archive

import (
	"archive/tar"
	"fmt"
	"io"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// An archive is a stored format. Version 1 is the line in magic, a PAX tar stream, and a trailer.
//
// The first entry is the volume's top, named ".". The others come depth first, each folder before what it holds.
// A file with several names has recordInode on its first entry, and each later name is a hard link with the same record.
// A file with holes has recordLength and no content. Entries of typeExtent follow it, of which the last is empty.
//
// The trailer is two big-endian numbers of 64 bits: the room that the files take, and disk.Sum of all that comes before the sum.
const (
	magicPrefix = "preview-archive "
	magic       = magicPrefix + "1\n"
	trailerSize = 16

	typeExtent = 'E'

	recordInode  = "PREVIEW.inode"
	recordLength = "PREVIEW.length"
	recordOffset = "PREVIEW.offset"
	// recordAttribute comes before an extended attribute's name, in hexadecimal. The value begins with "=", since an empty record counts as none.
	recordAttribute = "PREVIEW.xattr."
)

const (
	// maxDepth bounds the open folders. maxPath and maxName are Linux's own limits.
	maxDepth = 256
	maxPath  = 4095
	maxName  = 255

	// lostAndFound, at the top, belongs to the file system.
	lostAndFound = "lost+found"
	// unfinished is a folder at the top of a volume, from before the first file of a fetch until the disk has the last.
	unfinished = ".preview-restoring"

	bufferSize = 256 << 10
)

// roomFor is what some data takes on a file system with the usual blocks.
func roomFor(size int64) int64 {
	const block = 4096
	return (size + block - 1) / block * block
}

func failf(kind Kind, format string, args ...any) *Failure {
	return &Failure{Kind: kind, Message: fmt.Sprintf("%.400s", fmt.Sprintf(format, args...))}
}

// summer computes the checksum of what is written to it.
type summer uint64

func (s *summer) Write(data []byte) (int, error) {
	*s = summer(disk.Sum(uint64(*s), data))
	return len(data), nil
}

// watched remembers the first error of a stream, which the tar package would pass off as its own.
type watched struct {
	io.Reader
	io.Writer
	err error
}

func (w *watched) Read(data []byte) (int, error) {
	length, err := w.Reader.Read(data)
	if w.err == nil && err != io.EOF {
		w.err = err
	}
	return length, err
}

func (w *watched) Write(data []byte) (int, error) {
	length, err := w.Writer.Write(data)
	if w.err == nil {
		w.err = err
	}
	return length, err
}

// kinds gives the kind of node for each type of entry that makes one.
var kinds = map[byte]uint32{tar.TypeReg: disk.KindFile, tar.TypeDir: disk.KindFolder, tar.TypeSymlink: disk.KindLink, tar.TypeFifo: disk.KindPipe}
