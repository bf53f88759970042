// Package repository reads the files that a Compose project names. No path or link leads out of the root, and the reads are limited.
package repository

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"neuralops.ca/preview-operator/internal/spec/content"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

const (
	// MaxFileBytes is the size of the largest file that can be read.
	MaxFileBytes = 512 << 10
	// maxReads bounds the files and folders that one conversion asks for, since each may cost a request to a forge.
	maxReads      = 300
	maxTotalBytes = 4 << 20
	// maxDepth bounds the folders in a path.
	maxDepth = 64
	maxLinks = 16
)

// The reasons for which a path cannot be read. Each is written to follow the path in a message.
var (
	ErrOutside    = errors.New("it lies outside the repository")
	ErrTooLarge   = fmt.Errorf("it has more than %d KiB", MaxFileBytes>>10)
	errTooMany    = fmt.Errorf("with it the project needs more than %d files, or %d MiB of them", maxReads, maxTotalBytes>>20)
	ErrAbsent     = errors.New("the repository lacks it")
	errNotRegular = errors.New("it is no plain file")
)

// Reader reads within a root. It follows links itself, so that none leads out.
type Reader struct {
	files    fs.FS
	location string
	cache    map[string][]byte
	folders  map[string][]fs.DirEntry
	// links holds the target of each link that has been read.
	links       map[string]string
	reads, size int
	// failure is the file system's own first error.
	failure error
	// hasher is nil until a build needs it.
	hasher *content.Hasher
}

// New returns a Reader of the files. location, if given, is the root's own absolute path, so that an absolute path below it counts as inside.
func New(files fs.FS, location string) *Reader {
	return &Reader{files: files, location: location, cache: map[string][]byte{}, folders: map[string][]fs.DirEntry{}, links: map[string]string{}}
}

// Failure is the first error for which no file is to blame, such as that of a forge which does not answer.
func (r *Reader) Failure() error { return r.failure }

// hostPath matches an absolute path on Unix or Windows, and one from the home folder.
var hostPath = regexp.MustCompile(`^([/~\\]|[A-Za-z]:[/\\])`)

// Resolve follows a path from a folder, and returns where it leads as a path from the root. With ErrAbsent, it still returns where the file would be.
func (r *Reader) Resolve(folder, relative string) (string, fs.FileInfo, error) {
	if rest, inside := strings.CutPrefix(relative+"/", r.location+"/"); inside && r.location != "" {
		folder, relative = "", rest
	}
	if hostPath.MatchString(relative) {
		return "", nil, ErrOutside
	}
	at, links := ".", 0
	left := strings.Split(path.Join(folder, strings.ReplaceAll(relative, `\`, "/")), "/")
	if len(left) > maxDepth {
		return "", nil, ErrAbsent
	}
	for len(left) > 0 {
		next := path.Join(at, left[0])
		if left = left[1:]; !fs.ValidPath(next) {
			return "", nil, ErrOutside
		}
		info, err := fs.Lstat(r.files, next)
		switch {
		case err != nil:
			return path.Join(next, path.Join(left...)), nil, r.classify(err)
		case info.Mode()&fs.ModeSymlink == 0:
			if at = next; len(left) > 0 && !info.IsDir() {
				return path.Join(next, path.Join(left...)), nil, ErrAbsent
			}
			continue
		}
		target, err := r.readLink(next)
		switch links++; {
		case err != nil:
			return "", nil, err
		case hostPath.MatchString(target):
			return "", nil, ErrOutside
		case links > maxLinks || strings.Count(target, "/") > maxDepth:
			return "", nil, errors.New("it leads through too many links")
		}
		left = append(strings.Split(target, "/"), left...)
	}
	info, err := fs.Lstat(r.files, at)
	return at, info, r.classify(err)
}

// readLink counts a link as one read, however many paths lead through it.
func (r *Reader) readLink(name string) (target string, err error) {
	if target, known := r.links[name]; known {
		return target, nil
	}
	if err := r.spend(0); err != nil {
		return "", err
	}
	if target, err = fs.ReadLink(r.files, name); err == nil {
		r.links[name] = target
	}
	return target, r.classify(err)
}

// classify turns an error of the file system into a reason for the file's author, or else records it as the Failure.
func (r *Reader) classify(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid):
		return ErrAbsent
	case errors.Is(err, fs.ErrPermission):
		return errors.New("it may not be read")
	}
	r.failure = cmp.Or(r.failure, err)
	return err
}

func (r *Reader) spend(size int) error {
	if r.reads, r.size = r.reads+1, r.size+size; r.reads > maxReads || r.size > maxTotalBytes {
		return errTooMany
	}
	return nil
}

// File reads the file that a path from a folder leads to.
func (r *Reader) File(folder, relative string) (name string, content []byte, info fs.FileInfo, err error) {
	name, info, err = r.Resolve(folder, relative)
	switch content, known := r.cache[name]; {
	case err != nil:
		return name, nil, nil, err
	case known:
		return name, content, info, nil
	case !info.Mode().IsRegular():
		return name, nil, nil, errNotRegular
	case r.reads >= maxReads:
		return name, nil, nil, errTooMany
	case info.Size() > MaxFileBytes:
		return name, nil, nil, r.refuseLarge()
	}
	file, err := r.files.Open(name)
	if err != nil {
		return name, nil, nil, r.classify(err)
	}
	defer file.Close()
	if content, err = io.ReadAll(io.LimitReader(file, MaxFileBytes+1)); err != nil {
		return name, nil, nil, r.classify(err)
	}
	if len(content) > MaxFileBytes {
		return name, nil, nil, r.refuseLarge()
	}
	if err := r.spend(len(content)); err != nil {
		return name, nil, nil, err
	}
	r.cache[name] = content
	return name, content, info, nil
}

// refuseLarge charges the same whether or not the file system told the size ahead, so that the plugin and a source have the same room left.
func (r *Reader) refuseLarge() error {
	r.reads++
	return ErrTooLarge
}

// Text reads a file for a parser, and gives it as UTF-8.
func (r *Reader) Text(folder, relative string) (name string, content []byte, err error) {
	if name, content, _, err = r.File(folder, relative); err != nil {
		return name, nil, err
	}
	content, err = yamldoc.DecodeText(content)
	return name, content, err
}
