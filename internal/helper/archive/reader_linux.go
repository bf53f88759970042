package archive

import (
	"archive/tar"
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
)

// entry is a node of an archive that has passed every check.
type entry struct {
	*tar.Header
	// base is one name, in the folder that was met last at depth-1. The top has depth 0.
	base  string
	depth int
	// length is a file's, holes included.
	length int64
	// inode is a number, for a file that has several names, and otherwise empty.
	inode string
}

// reader trusts nothing in an archive. Each of its errors is a *Failure of the kind Damaged, or else the stream's own.
type reader struct {
	stream *watched
	// raw is the stream with a buffer, and summed is that by way of sum.
	raw    *bufio.Reader
	summed io.Reader
	sum    summer
	tar    *tar.Reader
	// folders holds the paths from the top down to the present folder, each with a slash at its end.
	folders []string
	// sparse is the file whose extents come next, if any.
	sparse *entry
}

// read visits each entry of an archive, and returns the room that the files take. The archive is whole only if there is no error.
func read(from io.Reader, visit func(*reader, entry) error) (room int64, err error) {
	r := &reader{stream: &watched{Reader: from}}
	r.raw = bufio.NewReaderSize(r.stream, bufferSize)
	r.summed = io.TeeReader(r.raw, &r.sum)
	r.tar = tar.NewReader(r.summed)
	if err := r.readMagic(); err != nil {
		return 0, r.blame(err)
	}
	for {
		header, err := r.tar.Next()
		if errors.Is(err, io.EOF) {
			room, err = r.readTrailer()
			return room, r.blame(err)
		} else if err != nil {
			return 0, r.blame(err)
		}
		e, err := r.check(header)
		if err != nil {
			return 0, r.blame(fmt.Errorf("%.200q %w", header.Name, err))
		}
		if err := visit(r, e); err != nil {
			return 0, err
		}
		if r.sparse != nil {
			if err := r.eachExtent(func(int64, int64) error { return nil }); err != nil {
				return 0, err
			}
		}
	}
}

// blame tells a connection that broke, which is worth another try, from an archive that is wrong.
func (r *reader) blame(err error) error {
	switch {
	case err == nil:
		return nil
	case r.stream.err != nil:
		return r.stream.err
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return failf(Damaged, "the archive is cut short")
	default:
		return failf(Damaged, "the archive is damaged: %v", err)
	}
}

func (r *reader) readMagic() error {
	var line [len(magic)]byte
	if _, err := io.ReadFull(r.summed, line[:]); err != nil || string(line[:]) == magic {
		return err
	}
	if strings.HasPrefix(string(line[:]), magicPrefix) {
		return errors.New("its version is not 1, which is all that this release reads")
	}
	return errors.New("it does not begin as one")
}

func (r *reader) readTrailer() (room int64, err error) {
	if err := binary.Read(r.summed, binary.BigEndian, &room); err != nil {
		return 0, err
	}
	var sum summer
	if err := binary.Read(r.raw, binary.BigEndian, &sum); err != nil {
		return 0, err
	}
	if sum != r.sum || room < 0 || r.folders == nil {
		return 0, errors.New("its checksum is wrong")
	}
	if _, err := r.raw.ReadByte(); !errors.Is(err, io.EOF) || r.stream.err != nil {
		return 0, errors.New("it goes on after its end")
	}
	return room, nil
}

func (r *reader) check(header *tar.Header) (e entry, err error) {
	e = entry{Header: header, length: header.Size, inode: header.PAXRecords[recordInode]}
	if err := checkNode(e); err != nil {
		return e, err
	}
	if e.base, e.depth, err = r.place(header); err != nil {
		return e, err
	}
	if length, isSparse := header.PAXRecords[recordLength]; isSparse {
		if e.length, err = strconv.ParseInt(length, 10, 64); err != nil || e.length < 0 || header.Typeflag != tar.TypeReg || header.Size != 0 {
			return e, errors.New("has a wrong length")
		}
		r.sparse = new(e)
	}
	return e, nil
}

func checkNode(e entry) error {
	isID := func(id int) bool { return id >= 0 && int64(id) < math.MaxUint32 }
	_, inodeErr := strconv.ParseUint(e.inode, 10, 64)
	switch {
	case kinds[e.Typeflag] == 0 && e.Typeflag != tar.TypeLink:
		return errors.New("is neither a file, a folder, a link nor a pipe")
	case !isID(e.Uid) || !isID(e.Gid) || e.Mode&^0o7777 != 0:
		return errors.New("has a wrong owner or mode")
	case e.Typeflag == tar.TypeSymlink && (e.Linkname == "" || len(e.Linkname) > maxPath):
		return errors.New("has a wrong target")
	// A hard link goes by a number, so it can lead only to a file of this archive.
	case (e.inode != "" || e.Typeflag == tar.TypeLink) && (inodeErr != nil || len(e.inode) > maxName || e.Typeflag == tar.TypeDir):
		return errors.New("is a wrong hard link")
	}
	return checkRecords(e.Header)
}

// checkRecords refuses GNU's sparse files, which the tar package would inflate without bound.
func checkRecords(header *tar.Header) error {
	for key := range header.PAXRecords {
		if strings.HasPrefix(key, "GNU.") {
			return errors.New("is in another format")
		}
	}
	return nil
}

// place finds an entry's folder among those that the archive itself has made and not left yet. So no path leads through a link.
func (r *reader) place(header *tar.Header) (base string, depth int, err error) {
	if r.folders == nil {
		if header.Name != "." || header.Typeflag != tar.TypeDir {
			return "", 0, errors.New("comes before the top folder")
		}
		r.folders = []string{""}
		return ".", 0, nil
	}
	name := header.Name
	split, depth := strings.LastIndexByte(name, '/')+1, strings.Count(name, "/")+1
	switch base = name[split:]; {
	case base == "" || base == "." || base == ".." || len(base) > maxName || len(name) > maxPath || name == unfinished || name == lostAndFound:
		return "", 0, errors.New("is no name for a file in a volume")
	case depth > maxDepth:
		return "", 0, fmt.Errorf("lies more than %d folders deep", maxDepth)
	case depth > len(r.folders) || r.folders[depth-1] != name[:split]:
		return "", 0, errors.New("lies in no folder of the archive")
	}
	if r.folders = r.folders[:depth]; header.Typeflag == tar.TypeDir {
		r.folders = append(r.folders, name+"/")
	}
	return base, depth, nil
}

// eachExtent visits the extents of a file with holes, with the tar reader at the data of each.
func (r *reader) eachExtent(visit func(offset, size int64) error) error {
	file := r.sparse
	r.sparse = nil
	for end := int64(0); ; {
		header, err := r.tar.Next()
		if err != nil {
			return r.blame(err)
		}
		offset, err := strconv.ParseInt(header.PAXRecords[recordOffset], 10, 64)
		if err != nil || header.Typeflag != typeExtent || offset < end || header.Size > file.length-offset || checkRecords(header) != nil {
			return r.blame(fmt.Errorf("%.200q has a wrong extent", file.Name))
		}
		if header.Size == 0 {
			return nil
		}
		if err := visit(offset, header.Size); err != nil {
			return err
		}
		end = offset + header.Size
	}
}

// eachBlock visits the data of the present file, in the buffer, and passes over its holes.
func (r *reader) eachBlock(e entry, buffer []byte, visit func(data []byte, offset int64) error) error {
	extent := func(offset, size int64) error {
		for end := offset + size; offset < end; {
			data := buffer[:min(int64(len(buffer)), end-offset)]
			if _, err := io.ReadFull(r.tar, data); err != nil {
				return r.blame(err)
			}
			if err := visit(data, offset); err != nil {
				return err
			}
			offset += int64(len(data))
		}
		return nil
	}
	if r.sparse != nil {
		return r.eachExtent(extent)
	}
	return extent(0, e.Size)
}
