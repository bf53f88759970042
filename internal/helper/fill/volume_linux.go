package fill

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// These lie in RecordsFolder. Their forms are stored formats.
const (
	historyFile = "history"
	filesFile   = "files"
	lockFile    = "lock"
)

// volume is one that this helper has locked.
type volume struct {
	top disk.Folder
	// records is the path of the helper's own folder.
	records string
	lock    *os.File
	// isLasting is false for scratch space. That lies on the node's own disk, where each wake would wait for the writes of all pods.
	isLasting bool
	history   history
	// files holds all that the helper has put into the volume, by path. It is read only if there is work to do.
	files map[string]*file
}

// lockVolume waits for any other pod's helper. The kernel frees the lock of one that is killed.
func lockVolume(top string, isLasting bool) (v *volume, err error) {
	v = &volume{records: filepath.Join(top, RecordsFolder), isLasting: isLasting}
	// The pods that share a volume may run as different users.
	unix.Umask(0)
	if err := os.Mkdir(v.records, 0o777); err != nil && !errors.Is(err, fs.ErrExist) { //nolint:gosec // Only helpers see it.
		return nil, err
	}
	if v.lock, err = os.OpenFile(filepath.Join(v.records, lockFile), os.O_RDWR|os.O_CREATE, 0o666); err != nil { //nolint:gosec // Only helpers see it.
		return nil, err
	}
	if v.top, err = disk.OpenFolder(top); err == nil {
		err = unix.Flock(int(v.lock.Fd()), unix.LOCK_EX)
	}
	if err == nil {
		err = v.readHistory()
	}
	if err != nil {
		v.unlock()
		return nil, err
	}
	return v, nil
}

func (v *volume) unlock() {
	v.top.Close()
	_ = v.lock.Close()
}

// readHistory takes a damaged record for none. All files then count as a workload's, which loses nothing.
func (v *volume) readHistory() error {
	stored, err := os.ReadFile(filepath.Join(v.records, historyFile))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if json.Unmarshal(stored, &v.history) == nil && v.history.Places != nil {
		return nil
	}
	v.history = history{Places: map[string]*place{}}
	return os.RemoveAll(filepath.Join(v.records, filesFile))
}

func (v *volume) readFiles() error {
	v.files = map[string]*file{}
	stored, err := os.Open(filepath.Join(v.records, filesFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer stored.Close()
	for records := bufio.NewReader(stored); ; {
		name, f := readRecord(records)
		if f == nil {
			return nil
		}
		if f.Next == nil || v.settle(name, f) {
			v.files[name] = f
		}
	}
}

// settle finds out how far a helper that was killed had got with a file. It returns false if that is no longer the helper's.
func (v *volume) settle(name string, f *file) bool {
	next := *f.Next
	f.Next = nil
	parent, err := v.top.Below(path.Dir(name), nil)
	if err != nil {
		return false
	}
	defer parent.Close()
	found, err := parent.Find(path.Base(name))
	if err != nil || found.Kind() == disk.Absent {
		return false
	}
	if next.content != f.Put.content && holds(found, next.content) {
		f.Put = next
	}
	return f.Put.Kind != disk.Absent
}

func (v *volume) saveHistory() error {
	return v.save(historyFile, func(to io.Writer) error { return json.NewEncoder(to).Encode(v.history) })
}

func (v *volume) saveFiles() error {
	return v.save(filesFile, func(to io.Writer) error {
		var record []byte
		for name, f := range v.files {
			record = appendRecord(record[:0], name, f)
			if _, err := to.Write(record); err != nil {
				return err
			}
		}
		return nil
	})
}

// save replaces a record as a whole.
func (v *volume) save(name string, write func(io.Writer) error) error {
	beforeChange()
	next, err := os.OpenFile(filepath.Join(v.records, "next"), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o666) //nolint:gosec // Only helpers see it.
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(next, 64<<10)
	if err := errors.Join(write(buffered), buffered.Flush(), v.sync(syncFile, int(next.Fd())), next.Close()); err != nil {
		return err
	}
	if err := os.Rename(next.Name(), filepath.Join(v.records, name)); err != nil {
		return err
	}
	records, err := disk.OpenFolder(v.records)
	if err != nil {
		return err
	}
	defer records.Close()
	return v.sync(syncFile, int(records))
}

// syncChanges waits until the disk has the changes to the files that have a next version. One call for the whole volume is much faster than one for each file.
func (v *volume) syncChanges() error {
	for _, f := range v.files {
		if f.Next != nil {
			return v.sync(syncVolume, int(v.top))
		}
	}
	return nil
}

// sync passes over a file system that has no such call, as some have none for a folder.
func (v *volume) sync(call func(int) error, file int) error {
	if !v.isLasting {
		return nil
	}
	return disk.UnlessUnsupported(call(file))
}

// Tests replace these, to see what a disk would have after a crash.
var syncFile, syncVolume = unix.Fsync, unix.Syncfs

// beforeChange is called before each change to a volume. Tests stop the helper there.
var beforeChange = func() {}
