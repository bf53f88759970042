package repository

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
)

// Listing is what lies below a folder.
type Listing struct {
	// Files holds the sorted paths from that folder, with links followed.
	Files          []string
	HasFolderLinks bool
}

// Entries lists one folder, which is given by its resolved path.
func (r *Reader) Entries(folder string) ([]fs.DirEntry, error) {
	if entries, known := r.folders[folder]; known {
		return entries, nil
	}
	if err := r.spend(0); err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(r.files, folder)
	if err != nil {
		return nil, r.classify(err)
	}
	r.folders[folder] = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" || entry.Name() == ".DS_Store" })
	return r.folders[folder], nil
}

// Walk passes over the paths for which skip is true, and the links to those. It gives up as soon as it has seen too many files or folders.
func (r *Reader) Walk(folder string, maxFiles, maxFolders int, skip func(name string) bool) (found Listing, err error) {
	queue := []string{"."}
	for next := 0; next < len(queue); next++ {
		name, _, err := r.Resolve(folder, queue[next])
		if err != nil {
			return Listing{}, err
		}
		entries, err := r.Entries(name)
		if err != nil {
			return Listing{}, err
		}
		for _, entry := range entries {
			below, isFolder := path.Join(queue[next], entry.Name()), entry.IsDir()
			if skip(path.Join(name, entry.Name())) {
				continue
			}
			if entry.Type()&fs.ModeSymlink != 0 {
				target, info, err := r.Resolve(folder, below)
				if err != nil {
					return Listing{}, fmt.Errorf("its link %s cannot be followed: %w", below, err)
				}
				if skip(target) {
					continue
				}
				found.HasFolderLinks, isFolder = found.HasFolderLinks || info.IsDir(), info.IsDir()
			}
			if isFolder {
				queue = append(queue, below)
			} else {
				found.Files = append(found.Files, below)
			}
			if len(found.Files) > maxFiles || len(queue)-1 > maxFolders { // The queue starts with the listed folder itself.
				return Listing{}, fmt.Errorf("it has more than %d files or %d folders", maxFiles, maxFolders)
			}
		}
	}
	slices.Sort(found.Files)
	return found, nil
}

// CanRead reports whether the limit on reads leaves room for those of a folder's files that have not been read.
func (r *Reader) CanRead(folder string, files []string) error {
	unread := 0
	for _, below := range files {
		if _, known := r.cache[path.Join(folder, below)]; !known {
			unread++
		}
	}
	if r.reads+unread > maxReads {
		return errTooMany
	}
	return nil
}
