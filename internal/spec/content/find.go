package content

import (
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/model/change"
)

// Git's modes.
const (
	modeFolder     = "40000"
	modeFile       = "100644"
	modeExecutable = "100755"
	modeLink       = "120000"
)

// attributesFile can change what a checkout makes of the files beside and below it, such as their line endings.
const attributesFile = ".gitattributes"

// modeOf evens out a leading zero, and the mode that early versions of Git gave to some files.
func modeOf(entry change.GitEntry) string {
	if entry.Mode == "100664" {
		return modeFile
	}
	return strings.TrimLeft(entry.Mode, "0")
}

func isFolder(entry change.GitEntry) bool { return modeOf(entry) == modeFolder }

func isPlainFile(entry change.GitEntry) bool {
	return modeOf(entry) == modeFile || modeOf(entry) == modeExecutable
}

// find gives the entry at a path, or that of the link or submodule on the way to it. The ID is empty if there is neither.
func (r *reading) find(name string) change.GitEntry {
	if name == "." {
		return r.root
	}
	switch folder := r.find(path.Dir(name)); {
	case isPlainFile(folder) || r.err != nil:
		return change.GitEntry{}
	case !isFolder(folder):
		return folder
	default:
		var entries []change.GitEntry
		entries, r.err = r.commit.GitTree(folder, false)
		base := path.Base(name)
		if i := slices.IndexFunc(entries, func(entry change.GitEntry) bool { return entry.Name == base }); i >= 0 {
			return change.GitEntry{Name: name, ID: entries[i].ID, Mode: entries[i].Mode}
		}
		return change.GitEntry{}
	}
}

// findWithAttributes also counts the attributes that the folders above the path give to it.
func (r *reading) findWithAttributes(name string) change.GitEntry {
	for folder := name; folder != "."; {
		folder = path.Dir(folder)
		if file := r.find(path.Join(folder, attributesFile)); isPlainFile(file) {
			r.add("attributes", folder, file.ID)
		}
	}
	return r.find(name)
}
