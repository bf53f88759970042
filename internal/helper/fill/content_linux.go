package fill

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"

	"golang.org/x/sys/unix"
)

// content identifies what a node holds. Times and inode numbers would not do: a reproducible image gives all files one time,
// and a volume that is restored has new inodes. The zero value stands for no node.
type content struct {
	Kind uint32
	Size int64
	// Sum is two CRCs, which processors compute faster than they copy. Whoever forges one can only lose a file of their own.
	Sum uint64
}

func (c *content) add(data []byte) {
	high, low := uint32(c.Sum>>32), uint32(c.Sum) //nolint:gosec // Each half is one CRC.
	c.Sum = uint64(crc32.Update(high, crc32.MakeTable(crc32.Castagnoli), data))<<32 | uint64(crc32.Update(low, crc32.IEEETable, data))
}

// blockSize is part of the stored format, since a block of zeros is left out of a sum. That lets a hole be passed over unread.
const blockSize = 128 << 10

var block, zeros [blockSize]byte

// noCopy is the destination of a file that is only read.
const noCopy = -1

func (n node) content() (content, error) {
	switch n.kind() {
	case kindFile:
		file, err := n.openFile()
		if err != nil {
			return content{}, err
		}
		defer unix.Close(file)
		return n.read(file, noCopy)
	case kindLink:
		target, err := n.linkTarget()
		c := content{Kind: kindLink, Size: n.Size}
		c.add([]byte(target))
		return c, err
	default:
		return content{Kind: n.kind()}, nil
	}
}

// holds is false of a node that cannot be read.
func (n node) holds(wanted content) bool {
	if n.kind() != wanted.Kind || n.kind() == kindFile && n.Size != wanted.Size {
		return false
	}
	found, err := n.content()
	return err == nil && found == wanted
}

// read sums the node's open file, and writes it to another with the same holes.
func (n node) read(from, to int) (content, error) {
	c, hasHoles := content{Kind: kindFile, Size: n.Size}, n.Blocks*512 < n.Size
	for offset := int64(0); offset < n.Size; offset += blockSize {
		if hasHoles {
			next, err := unix.Seek(from, offset, unix.SEEK_DATA)
			if errors.Is(err, unix.ENXIO) || next >= n.Size {
				break
			}
			offset = max(offset, next-next%blockSize)
		}
		data := block[:min(blockSize, n.Size-offset)]
		if err := transferAll(unix.Pread, from, data, offset); err != nil {
			return c, err
		}
		isZero := bytes.Equal(data, zeros[:len(data)])
		if !isZero {
			c.add(binary.BigEndian.AppendUint64(nil, uint64(offset)))
			c.add(data)
		}
		if to != noCopy && (!isZero || !hasHoles) {
			if err := transferAll(unix.Pwrite, to, data, offset); err != nil {
				return c, err
			}
		}
	}
	if to != noCopy && hasHoles {
		return c, unix.Ftruncate(to, n.Size)
	}
	return c, nil
}

func transferAll(transfer func(int, []byte, int64) (int, error), file int, data []byte, offset int64) error {
	for len(data) > 0 {
		length, err := transfer(file, data, offset)
		if err != nil {
			return err
		} else if length == 0 {
			return io.ErrUnexpectedEOF
		}
		data, offset = data[length:], offset+int64(length)
	}
	return nil
}
