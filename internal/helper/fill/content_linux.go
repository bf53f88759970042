package fill

import (
	"bytes"
	"encoding/binary"
	"errors"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// content identifies what a node holds. Times and inode numbers would not do: a reproducible image gives all files one time,
// and a volume that is restored has new inodes. The zero value stands for no node.
type content struct {
	Kind uint32
	Size int64
	// Sum is no hash. Whoever forges one can only lose a file of their own.
	Sum uint64
}

func (c *content) add(data []byte) { c.Sum = disk.Sum(c.Sum, data) }

// blockSize is part of the stored format, since a block of zeros is left out of a sum. That lets a hole be passed over unread.
const blockSize = 128 << 10

var block, zeros [blockSize]byte

// noCopy is the destination of a file that is only read.
const noCopy = -1

func contentOf(n disk.Node) (content, error) {
	switch n.Kind() {
	case disk.KindFile:
		file, err := n.OpenFile()
		if err != nil {
			return content{}, err
		}
		defer unix.Close(file)
		return readContent(n, file, noCopy)
	case disk.KindLink:
		target, err := n.LinkTarget()
		c := content{Kind: disk.KindLink, Size: n.Size}
		c.add([]byte(target))
		return c, err
	default:
		return content{Kind: n.Kind()}, nil
	}
}

// holds is false of a node that cannot be read.
func holds(n disk.Node, wanted content) bool {
	if n.Kind() != wanted.Kind || n.Kind() == disk.KindFile && n.Size != wanted.Size {
		return false
	}
	found, err := contentOf(n)
	return err == nil && found == wanted
}

// readContent sums the node's open file, and writes it to another with the same holes.
func readContent(n disk.Node, from, to int) (content, error) {
	c, hasHoles := content{Kind: disk.KindFile, Size: n.Size}, n.Blocks*512 < n.Size
	for offset := int64(0); offset < n.Size; offset += blockSize {
		if hasHoles {
			next, err := unix.Seek(from, offset, unix.SEEK_DATA)
			if errors.Is(err, unix.ENXIO) || next >= n.Size {
				break
			}
			offset = max(offset, next-next%blockSize)
		}
		data := block[:min(blockSize, n.Size-offset)]
		if err := disk.TransferAll(unix.Pread, from, data, offset); err != nil {
			return c, err
		}
		isZero := bytes.Equal(data, zeros[:len(data)])
		if !isZero {
			c.add(binary.BigEndian.AppendUint64(nil, uint64(offset)))
			c.add(data)
		}
		if to != noCopy && (!isZero || !hasHoles) {
			if err := disk.TransferAll(unix.Pwrite, to, data, offset); err != nil {
				return c, err
			}
		}
	}
	if to != noCopy && hasHoles {
		return c, unix.Ftruncate(to, n.Size)
	}
	return c, nil
}
