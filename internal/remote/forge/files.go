package forge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// The limits on what is read of one commit. Without them, a branch's author could use up the manager's memory and the token's rate limit.
const (
	mostObjects = 500
	mostBytes   = 8 << 20
	// entryBytes is about what an Entry takes in memory, beside its name.
	entryBytes = 128
)

var errOverBudget = tooLarge("the preview needs more than 500 files and folders of the repository, or more than 8 MiB of them")

// Files is one commit as a file system. It asks for each object once, when it is needed, and never follows a link:
// nothing lies below one, and it cannot be opened. A submodule is an empty folder. Files is not for concurrent use.
type Files struct {
	ctx     context.Context
	objects Objects
	commit  string

	trees   map[string][]Entry
	blobs   map[string][]byte
	size    int
	failure *fs.PathError
}

var (
	_ fs.ReadLinkFS = (*Files)(nil)
	_ fs.ReadDirFS  = (*Files)(nil)
)

// NewFiles makes no request.
func NewFiles(ctx context.Context, objects Objects, commit string) *Files {
	return &Files{ctx: ctx, objects: objects, commit: commit, trees: map[string][]Entry{}, blobs: map[string][]byte{}}
}

// Failure is the first read that failed at the forge or passed a limit, or nil. After a failure, a file may have seemed to be missing, so no result can be trusted.
func (f *Files) Failure() *fs.PathError { return f.failure }

// fetch runs a read within the limits, unless an earlier one has failed. The read returns how many bytes it keeps in memory.
func (f *Files) fetch(name string, read func() (int, error)) error {
	if f.failure != nil {
		return f.failure.Err
	}
	var err error = errOverBudget
	if len(f.trees)+len(f.blobs) < mostObjects {
		var size int
		size, err = read()
		if f.size += size; f.size > mostBytes {
			err = errOverBudget
		}
	}
	if err == nil {
		return nil
	}
	f.failure = &fs.PathError{Op: "read", Path: name, Err: Explain(err)}
	return f.failure.Err
}

func (f *Files) tree(name string, folder Entry) ([]Entry, error) {
	if entries, known := f.trees[name]; known || folder.Mode == submodule {
		return entries, nil
	}
	var entries []Entry
	err := f.fetch(name, func() (size int, err error) {
		entries, err = f.objects.Tree(f.ctx, Folder{Commit: f.commit, Path: name, ID: folder.ID})
		return sizeOf(entries), cmp.Or(err, checkEntries(entries))
	})
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(slices.Clone(entries), Entry.hasBadName)
	slices.SortFunc(entries, func(a, b Entry) int { return cmp.Compare(a.Name, b.Name) })
	f.trees[name] = entries
	return entries, nil
}

func (f *Files) blob(name string, file Entry) ([]byte, error) {
	if content, known := f.blobs[file.ID]; known {
		return content, nil
	}
	var content []byte
	err := f.fetch(name, func() (_ int, err error) {
		if file.Size > LargestFile {
			content = make([]byte, LargestFile+1) // Every reader refuses a file of this length, so its content need not be downloaded.
		} else {
			content, err = f.objects.Blob(f.ctx, file.ID)
		}
		return len(content), err
	})
	if err == nil {
		f.blobs[file.ID] = content
	}
	return content, err
}

func (f *Files) find(name string) (Entry, error) {
	if !fs.ValidPath(name) {
		return Entry{}, fs.ErrInvalid
	}
	found, at := Entry{Name: ".", ID: f.commit, Mode: "040000"}, "."
	if name == "." {
		return found, nil
	}
	for part := range strings.SplitSeq(name, "/") {
		if !(info{found}).IsDir() {
			return Entry{}, fs.ErrNotExist
		}
		entries, err := f.tree(at, found)
		if err != nil {
			return Entry{}, err
		}
		i, exists := slices.BinarySearchFunc(entries, part, func(e Entry, name string) int { return cmp.Compare(e.Name, name) })
		if !exists {
			return Entry{}, fs.ErrNotExist
		}
		found, at = entries[i], path.Join(at, part)
	}
	return found, nil
}

// withEntry finds a file's entry and passes it on. It wraps any failure in an *fs.PathError, as package fs requires.
func withEntry[T any](f *Files, op, name string, with func(info) (T, error)) (result T, err error) {
	entry, err := f.find(name)
	if err == nil {
		result, err = with(info{entry})
	}
	if err != nil {
		var none T
		return none, &fs.PathError{Op: op, Path: name, Err: err}
	}
	return result, nil
}

// Lstat implements fs.ReadLinkFS.
func (f *Files) Lstat(name string) (fs.FileInfo, error) {
	return withEntry(f, "lstat", name, func(found info) (fs.FileInfo, error) { return found, nil })
}

// ReadLink implements fs.ReadLinkFS.
func (f *Files) ReadLink(name string) (string, error) {
	return withEntry(f, "readlink", name, func(found info) (string, error) {
		if found.Mode().Type() != fs.ModeSymlink {
			return "", fs.ErrInvalid
		}
		target, err := f.blob(name, found.entry)
		return string(target), err
	})
}

// ReadDir implements fs.ReadDirFS.
func (f *Files) ReadDir(name string) ([]fs.DirEntry, error) {
	return withEntry(f, "readdir", name, func(found info) (listed []fs.DirEntry, _ error) {
		if !found.IsDir() {
			return nil, fs.ErrInvalid
		}
		entries, err := f.tree(name, found.entry)
		for _, entry := range entries {
			listed = append(listed, fs.FileInfoToDirEntry(info{entry}))
		}
		return listed, err
	})
}

// Open implements fs.FS. For a file that is larger than LargestFile it returns LargestFile+1 bytes, which need not be the file's content.
func (f *Files) Open(name string) (fs.File, error) {
	return withEntry(f, "open", name, func(found info) (fs.File, error) {
		switch found.Mode().Type() {
		case fs.ModeSymlink:
			return nil, errors.New("it is a link")
		case fs.ModeDir:
			entries, err := f.ReadDir(name)
			return &openFolder{opened{found}, entries}, err
		default:
			content, err := f.blob(name, found.entry)
			return openFile{opened{found}, bytes.NewReader(content)}, err
		}
	})
}

type opened struct{ info info }

func (o opened) Stat() (fs.FileInfo, error) { return o.info, nil }
func (o opened) Close() error               { return nil }

type openFile struct {
	opened
	io.Reader
}

type openFolder struct {
	opened
	unread []fs.DirEntry
}

func (o *openFolder) Read([]byte) (int, error) { return 0, fs.ErrInvalid }

func (o *openFolder) ReadDir(count int) (entries []fs.DirEntry, _ error) {
	if count > 0 && len(o.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(o.unread) {
		count = len(o.unread)
	}
	entries, o.unread = o.unread[:count], o.unread[count:]
	return entries, nil
}
