package compose

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

const (
	// largestFile is for what is mounted or parsed beside the Compose files.
	largestFile = 512 << 10
	// mostReads bounds the files and folders that one conversion asks for, since each may cost a request to a forge.
	mostReads = 300
	mostBytes = 4 << 20
	mostLinks = 16
)

var (
	errOutside  = errors.New("it lies outside the repository")
	errTooLarge = fmt.Errorf("it has more than %d KiB", largestFile>>10)
	errTooMany  = fmt.Errorf("with it the project needs more than %d files, or %d MiB of them", mostReads, mostBytes>>20)
	errAbsent   = errors.New("the repository lacks it")
	errNoFile   = errors.New("it is no plain file")
)

// repository reads within a root. It follows links itself, so that none leads out.
type repository struct {
	files       fs.FS
	location    string
	read        map[string][]byte
	reads, size int
	// failure is the file system's own first error, which no file is to blame for.
	failure error
}

func newRepository(files fs.FS, location string) *repository {
	return &repository{files: files, location: location, read: map[string][]byte{}}
}

var onHost = regexp.MustCompile(`^([/~\\]|[A-Za-z]:[/\\])`)

// resolve finds what a path from a folder leads to, and returns its path from the root.
func (r *repository) resolve(folder, relative string) (string, fs.FileInfo, error) {
	if rest, inside := strings.CutPrefix(relative+"/", r.location+"/"); inside && r.location != "" {
		folder, relative = "", rest
	}
	if onHost.MatchString(relative) {
		return "", nil, errOutside
	}
	at, links := ".", 0
	left := strings.Split(path.Join(folder, strings.ReplaceAll(relative, `\`, "/")), "/")
	if len(left) > maxDepth {
		return "", nil, errAbsent
	}
	for len(left) > 0 {
		next := path.Join(at, left[0])
		if left = left[1:]; !fs.ValidPath(next) {
			return "", nil, errOutside
		}
		info, err := fs.Lstat(r.files, next)
		switch {
		case err != nil:
			return path.Join(next, path.Join(left...)), nil, r.failed(err)
		case info.Mode()&fs.ModeSymlink == 0:
			if at = next; len(left) > 0 && !info.IsDir() {
				return path.Join(next, path.Join(left...)), nil, errAbsent
			}
			continue
		}
		target, err := fs.ReadLink(r.files, next)
		switch links++; {
		case err != nil:
			return "", nil, r.failed(err)
		case onHost.MatchString(target):
			return "", nil, errOutside
		case links > mostLinks || r.spend(0) != nil || strings.Count(target, "/") > maxDepth:
			return "", nil, errors.New("it leads through too many links")
		}
		left = append(strings.Split(target, "/"), left...)
	}
	info, err := fs.Lstat(r.files, at)
	return at, info, r.failed(err)
}

func (r *repository) failed(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrInvalid):
		return errAbsent
	case errors.Is(err, fs.ErrPermission):
		return errors.New("it may not be read")
	}
	r.failure = cmp.Or(r.failure, err)
	return err
}

func (r *repository) spend(size int) error {
	if r.reads, r.size = r.reads+1, r.size+size; r.reads > mostReads || r.size > mostBytes {
		return errTooMany
	}
	return nil
}

// file reads the file that a path from a folder leads to.
func (r *repository) file(folder, relative string) (name string, content []byte, info fs.FileInfo, err error) {
	name, info, err = r.resolve(folder, relative)
	switch content, known := r.read[name]; {
	case err != nil:
		return name, nil, nil, err
	case known:
		return name, content, info, nil
	case !info.Mode().IsRegular():
		return name, nil, nil, errNoFile
	case info.Size() > largestFile:
		return name, nil, nil, errTooLarge
	case r.reads >= mostReads:
		return name, nil, nil, errTooMany
	}
	file, err := r.files.Open(name)
	if err != nil {
		return name, nil, nil, r.failed(err)
	}
	defer file.Close()
	if content, err = io.ReadAll(io.LimitReader(file, largestFile+1)); err != nil {
		return name, nil, nil, r.failed(err)
	}
	if err := r.spend(len(content)); err != nil || len(content) > largestFile {
		return name, nil, nil, cmp.Or(err, errTooLarge)
	}
	r.read[name] = content
	return name, content, info, nil
}

// text is file for what a parser reads. It honours a byte-order mark.
func (r *repository) text(folder, relative string) (name string, content []byte, err error) {
	if name, content, _, err = r.file(folder, relative); err != nil {
		return name, nil, err
	}
	content, err = yamldoc.DecodeText(content)
	return name, content, err
}

// list names the files below a folder, by their paths from it. It passes over what skip selects, and gives up past the most that is asked for.
func (r *repository) list(folder string, most int, skip func(name string) bool) (files []string, err error) {
	for queue := []string{"."}; len(queue) > 0; queue = queue[1:] {
		name, _, err := r.resolve(folder, queue[0])
		if err = cmp.Or(err, r.spend(0)); err != nil {
			return nil, err
		}
		entries, err := fs.ReadDir(r.files, name)
		if err != nil {
			return nil, r.failed(err)
		}
		for _, entry := range entries {
			below, isFolder := path.Join(queue[0], entry.Name()), entry.IsDir()
			if entry.Type()&fs.ModeSymlink != 0 {
				_, info, err := r.resolve(folder, below)
				if err != nil {
					return nil, fmt.Errorf("its link %s cannot be followed: %w", below, err)
				}
				isFolder = info.IsDir()
			}
			switch {
			case entry.Name() == ".git" || entry.Name() == ".DS_Store" || skip(path.Join(name, entry.Name())):
			case isFolder:
				queue = append(queue, below)
			default:
				files = append(files, below)
			}
			if max(len(files), len(queue)-1) > most { // The queue starts with the folder that is being read.
				return nil, fmt.Errorf("it has more than %d files or folders", most)
			}
		}
	}
	slices.Sort(files)
	return files, nil
}
