package archive

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

const partSuffix = ".part"

// Tests replace this, to see what is on the shelf when an upload is synced.
var syncFile = (*os.File).Sync

// shelf is the snapshot's claim. Its layout is a stored format: MOMENT/KEY.archive, where only the greatest moment counts.
// So the volumes of two tries are never mixed. An archive gets its name once it is whole and on the disk, and is never replaced.
type shelf struct {
	folder string

	lock sync.Mutex
	// busy holds the paths that are being uploaded.
	busy map[string]bool
	// failed holds why a path could not be written. A client that is still sending may miss that answer, and gets it when it asks again.
	failed map[string]*Failure
}

func (s *shelf) momentFolder(moment uint64) string {
	return filepath.Join(s.folder, strconv.FormatUint(moment, 10))
}

func (s *shelf) path(moment uint64, key string) string {
	return filepath.Join(s.momentFolder(moment), key+".archive")
}

func (s *shelf) moments() (all []uint64, err error) {
	entries, err := os.ReadDir(s.folder)
	for _, entry := range entries {
		if moment, err := strconv.ParseUint(entry.Name(), 10, 64); err == nil {
			all = append(all, moment)
		}
	}
	return all, err
}

// dropParts frees the room that a store which was killed had taken.
func (s *shelf) dropParts() error {
	parts, err := fs.Glob(os.DirFS(s.folder), "[0-9]*/*"+partSuffix)
	for _, part := range parts {
		err = errors.Join(err, os.RemoveAll(filepath.Join(s.folder, part)))
	}
	return err
}

func (s *shelf) open(key string) (file *os.File, length int64, err error) {
	moments, err := s.moments()
	if err != nil {
		return nil, 0, err
	}
	if file, err = os.Open(s.path(slices.Max(append(moments, 0)), key)); err != nil {
		return nil, 0, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, file.Close())
	}
	return file, info.Size(), nil
}

// put stores an archive, and returns the room that its files take. It reads nothing if it has that archive already.
func (s *shelf) put(moment uint64, key string, from io.Reader) (room int64, err error) {
	name := s.path(moment, key)
	if err := s.begin(moment, name); err != nil {
		return 0, err
	}
	defer func() { s.end(name, err) }()
	if _, err := os.Stat(name); err != nil {
		if err := write(name, from); err != nil {
			return 0, err
		}
	}
	// A store that was killed may have named the archive, and not synced the name.
	if err := errors.Join(syncFolder(filepath.Dir(name)), syncFolder(s.folder)); err != nil {
		return 0, unstorable(err)
	}
	return roomIn(name)
}

func (s *shelf) begin(moment uint64, name string) error {
	s.lock.Lock()
	defer s.lock.Unlock()
	moments, err := s.moments()
	switch {
	case err != nil:
		return unstorable(err)
	case slices.Max(append(moments, moment)) > moment:
		return failf(Refused, "a later try has taken this one's place")
	case s.failed[name] != nil:
		return s.failed[name]
	case s.busy[name]:
		return errors.New("an earlier upload is still under way")
	}
	for _, earlier := range moments {
		if earlier < moment {
			err = errors.Join(err, os.RemoveAll(s.momentFolder(earlier)))
		}
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.momentFolder(moment), 0o750); err != nil {
		return unstorable(err)
	}
	s.busy[name] = true
	return nil
}

func (s *shelf) end(name string, err error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	delete(s.busy, name)
	if failure, is := errors.AsType[*Failure](err); is {
		s.failed[name] = failure
	}
}

func unstorable(err error) error {
	switch {
	case disk.IsFull(err):
		return failf(NoRoom, "the snapshot's claim has no room for it")
	case errors.Is(err, fs.ErrNotExist):
		return err // A later try, or a new store, has removed the upload. The client learns which when it asks again.
	default:
		return failf(Unwritable, "the snapshot's claim cannot be written to: %v", err)
	}
}

// write checks an archive as it arrives. One that is cut or damaged on its way is worth another try, so that is no *Failure.
func write(name string, from io.Reader) error {
	part, err := os.CreateTemp(filepath.Dir(name), "*"+partSuffix)
	if err != nil {
		return unstorable(err)
	}
	defer os.Remove(part.Name())
	defer part.Close()
	flushed := flusher{file: int(part.Fd())}
	stored := &watched{Writer: part}
	_, err = read(readerFunc(func(data []byte) (int, error) {
		length, err := from.Read(data)
		if _, err := stored.Write(data[:length]); err != nil {
			return 0, err
		}
		flushed.add(length)
		return length, err
	}), func(*reader, entry) error { return nil })
	if stored.err != nil {
		return unstorable(stored.err)
	} else if err != nil {
		return errors.New("the upload failed: " + err.Error())
	}
	if err := syncFile(part); err != nil {
		return unstorable(err)
	}
	// Unlike a rename, a link cannot replace the archive of another store that still runs on this node.
	if err := os.Link(part.Name(), name); err != nil && !errors.Is(err, fs.ErrExist) {
		return unstorable(err)
	}
	return nil
}

func syncFolder(name string) error {
	folder, err := os.Open(name) //nolint:gosec // It is the store's own.
	if err != nil {
		return err
	}
	return errors.Join(disk.UnlessUnsupported(folder.Sync()), folder.Close())
}

// roomIn reads a stored archive's trailer.
func roomIn(name string) (room int64, err error) {
	file, err := os.Open(name) //nolint:gosec // The key has been checked.
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if _, err := file.Seek(-trailerSize, io.SeekEnd); err != nil {
		return 0, err
	}
	err = binary.Read(file, binary.BigEndian, &room)
	return room, err
}
