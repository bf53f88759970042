package archive

import (
	"archive/tar"
	"bufio"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"path"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
	"neuralops.ca/preview-operator/internal/helper/fill"
)

// maxLinked bounds the files that have several names, which are all that packing must remember.
const maxLinked = 900_000

type packer struct {
	tar      *tar.Writer
	progress *progress
	room     int64
	linked   map[uint64]struct{}
	buffer   []byte
}

// pack writes the archive of a volume. An error is a *Failure unless it is the destination's.
func pack(top string, to io.Writer, progress *progress) error {
	stream := &watched{Writer: to}
	var sum summer
	buffered := bufio.NewWriterSize(io.MultiWriter(&sum, stream), bufferSize)
	p := packer{tar: tar.NewWriter(buffered), progress: progress, linked: map[uint64]struct{}{}, buffer: make([]byte, bufferSize)}
	_, _ = buffered.WriteString(magic) // The buffer keeps its first error for Flush.

	in, err := disk.OpenFolder(top)
	if err != nil {
		return unreadable(".", err)
	}
	defer in.Close()
	if err := p.add(in, ".", 0); stream.err != nil {
		return stream.err
	} else if err != nil {
		return err
	}
	if err := errors.Join(p.tar.Close(), binary.Write(buffered, binary.BigEndian, p.room), buffered.Flush()); err != nil {
		return err
	}
	return binary.Write(to, binary.BigEndian, sum)
}

func unreadable(name string, err error) error {
	if failure, is := errors.AsType[*Failure](err); is {
		return failure
	}
	if errors.Is(err, unix.EACCES) {
		return failf(Unreadable, "user %d may not read %.200q", disk.CurrentUser().UID, name)
	}
	return failf(Unreadable, "%.200q cannot be copied: %v", name, err)
}

// add writes the node that has this path in the volume, and all below it.
func (p *packer) add(in disk.Folder, name string, depth int) error {
	if name == lostAndFound || fill.IsStage(name) {
		return nil
	}
	node, err := in.Find(path.Base(name))
	if err == nil {
		err = p.addNode(node, name, depth)
	}
	if err != nil {
		return unreadable(name, err)
	}
	return nil
}

func (p *packer) addNode(node disk.Node, name string, depth int) (err error) {
	switch {
	case node.Kind() == unix.S_IFSOCK:
		return nil // It holds no data, and is of no use without the program that made it.
	case name == unfinished:
		return errors.New("it marks a volume that is only half restored")
	case depth > maxDepth || len(name) > maxPath:
		return fmt.Errorf("it lies more than %d folders deep, or its path has more than %d bytes", maxDepth, maxPath)
	}
	p.progress.files.Add(1)
	header := &tar.Header{
		Format: tar.FormatPAX, Name: name, Uid: int(node.Uid), Gid: int(node.Gid), Mode: int64(node.Access().Mode),
		ModTime: time.Unix(node.Mtim.Unix()), AccessTime: time.Unix(node.Atim.Unix()), PAXRecords: map[string]string{},
	}
	if node.Nlink > 1 && node.Kind() != disk.KindFolder {
		header.PAXRecords[recordInode] = strconv.FormatUint(node.Ino, 10)
		if _, met := p.linked[node.Ino]; met {
			header.Typeflag = tar.TypeLink
			return p.tar.WriteHeader(header)
		}
		if p.linked[node.Ino] = struct{}{}; len(p.linked) > maxLinked {
			return fmt.Errorf("more than %d files have hard links", maxLinked)
		}
	}
	switch node.Kind() {
	case disk.KindFolder:
		return p.addFolder(node, header, depth)
	case disk.KindFile:
		return p.addFile(node, header)
	case disk.KindLink:
		header.Typeflag = tar.TypeSymlink
		if header.Linkname, err = node.LinkTarget(); err != nil {
			return err
		}
	case disk.KindPipe:
		header.Typeflag = tar.TypeFifo
	case disk.Absent:
		return errors.New("it was removed during the copy")
	default:
		return errors.New("it is a device")
	}
	return p.tar.WriteHeader(header)
}

// writeHeader adds the extended attributes of an open file.
func (p *packer) writeHeader(header *tar.Header, file int) error {
	if err := disk.EachAttribute(file, p.buffer, func(name string, value []byte) {
		// The kernel's own are not a workload's, and no pod could set them again.
		if !strings.HasPrefix(name, "trusted.") {
			header.PAXRecords[recordAttribute+hex.EncodeToString([]byte(name))] = "=" + string(value)
		}
	}); err != nil {
		return err
	}
	return p.tar.WriteHeader(header)
}

func (p *packer) addFolder(node disk.Node, header *tar.Header, depth int) error {
	folder, err := node.In.Open(node.Name)
	if err != nil {
		return err
	}
	defer folder.Close()
	header.Typeflag, p.room = tar.TypeDir, p.room+roomFor(1)
	if err := p.writeHeader(header, int(folder)); err != nil {
		return err
	}
	return folder.EachName(func(name string) error { return p.add(folder, path.Join(header.Name, name), depth+1) }) //nolint:gosec // The header is being written, not read.
}

func (p *packer) addFile(node disk.Node, header *tar.Header) error {
	file, err := node.OpenFile()
	if err != nil {
		return err
	}
	defer unix.Close(file)
	header.Typeflag = tar.TypeReg
	if node.Blocks*512 >= node.Size {
		header.Size = node.Size
		if err := p.writeHeader(header, file); err != nil {
			return err
		}
		return p.addData(file, 0, node.Size)
	}
	header.PAXRecords[recordLength] = strconv.FormatInt(node.Size, 10)
	if err := p.writeHeader(header, file); err != nil {
		return err
	}
	for end := int64(0); ; {
		var start int64
		if start, end, err = nextExtent(file, end, node.Size); err != nil {
			return err
		}
		extent := &tar.Header{Typeflag: typeExtent, Name: "extent", Size: end - start, PAXRecords: map[string]string{recordOffset: strconv.FormatInt(start, 10)}}
		if err := p.tar.WriteHeader(extent); err != nil || start == end {
			return err
		}
		if err := p.addData(file, start, end); err != nil {
			return err
		}
	}
}

// nextExtent finds the first data at or after an offset. Where there is none, both ends are the file's size.
func nextExtent(file int, offset, size int64) (start, end int64, err error) {
	if start, err = unix.Seek(file, offset, unix.SEEK_DATA); errors.Is(err, unix.ENXIO) || start >= size {
		return size, size, nil
	} else if err != nil {
		return 0, 0, err
	}
	end, err = unix.Seek(file, start, unix.SEEK_HOLE)
	return start, min(end, size), err
}

func (p *packer) addData(file int, start, end int64) error {
	p.room += roomFor(end - start)
	for start < end {
		data := p.buffer[:min(bufferSize, end-start)]
		if err := disk.TransferAll(unix.Pread, file, data, start); err != nil {
			return err
		}
		if _, err := p.tar.Write(data); err != nil {
			return err
		}
		start += int64(len(data))
	}
	return nil
}
