package forgetest

import (
	"bytes"
	"cmp"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/remote/forge"
)

// ModeSubmodule marks a file of a commit as a submodule. Its content is the ID of that submodule's commit.
const ModeSubmodule = fs.ModeIrregular

const modeFolder = "040000"

// objects holds the commits' files under the IDs that Git would give them. A commit's ID also stands for its root folder.
type objects struct {
	trees map[string][]forge.Entry
	blobs map[string][]byte
}

func objectID(kind string, content []byte) string {
	return fmt.Sprintf("%x", sha1.Sum(append(fmt.Appendf(nil, "%s %d\x00", kind, len(content)), content...)))
}

// BlobID is the ID of a file with this content.
func BlobID(content string) string { return objectID("blob", []byte(content)) }

// addCommit stores a commit's files, and leaves out a folder that has none.
func (o *objects) addCommit(commit string, files fstest.MapFS) {
	if o.trees == nil {
		o.trees, o.blobs = map[string][]forge.Entry{}, map[string][]byte{}
	}
	byFolder := map[string][]forge.Entry{".": nil}
	var add func(name string, entry forge.Entry)
	add = func(name string, entry forge.Entry) {
		folder := path.Dir(name)
		if _, known := byFolder[folder]; !known {
			add(folder, forge.Entry{Mode: modeFolder})
		}
		entry.Name = path.Base(name)
		byFolder[folder] = append(byFolder[folder], entry)
	}
	for name, file := range files {
		if file != nil && !file.Mode.IsDir() {
			add(name, o.addFile(file))
		}
	}
	o.trees[commit] = o.trees[o.addTree(".", byFolder)]
}

func (o *objects) addFile(file *fstest.MapFile) forge.Entry {
	entry := forge.Entry{ID: objectID("blob", file.Data), Mode: "100644", Size: int64(len(file.Data))}
	switch {
	case file.Mode.Type() == ModeSubmodule:
		return forge.Entry{ID: string(file.Data), Mode: "160000"}
	case file.Mode.Type() == fs.ModeSymlink:
		entry.Mode = "120000"
	case file.Mode&0o100 != 0:
		entry.Mode = "100755"
	}
	o.blobs[entry.ID] = file.Data
	return entry
}

func (o *objects) addTree(folder string, byFolder map[string][]forge.Entry) (id string) {
	entries := byFolder[folder]
	order := func(entry forge.Entry) string {
		if entry.Mode == modeFolder {
			return entry.Name + "/"
		}
		return entry.Name
	}
	slices.SortFunc(entries, func(a, b forge.Entry) int { return cmp.Compare(order(a), order(b)) })
	var encoded bytes.Buffer
	for i := range entries {
		if entries[i].Mode == modeFolder {
			entries[i].ID = o.addTree(path.Join(folder, entries[i].Name), byFolder)
		}
		raw, _ := hex.DecodeString(entries[i].ID)
		fmt.Fprintf(&encoded, "%s %s\x00%s", strings.TrimLeft(entries[i].Mode, "0"), entries[i].Name, raw)
	}
	id = objectID("tree", encoded.Bytes())
	o.trees[id] = entries
	return id
}

// tree lists a folder below a tree or a commit. With deep it lists all that is below too, by the paths from there.
func (s *State) tree(id, folder string, deep bool) (entries []forge.Entry, found bool) {
	if _, stored := s.objects.trees[id]; !stored {
		if files, known := s.Trees[id]; known || slices.ContainsFunc(s.Requests, func(r change.Change) bool { return r.Commit == id }) {
			s.objects.addCommit(id, files)
		}
	}
	if entries, found = s.objects.trees[id]; found && folder != "." {
		first, rest, _ := strings.Cut(folder, "/")
		if i := slices.IndexFunc(entries, func(entry forge.Entry) bool { return entry.Name == first }); i >= 0 {
			return s.tree(entries[i].ID, path.Clean(rest), deep)
		}
		return nil, false
	}
	if deep {
		entries = s.objects.appendBelow(nil, "", id)
	}
	return entries, found
}

func (o *objects) appendBelow(all []forge.Entry, prefix, id string) []forge.Entry {
	for _, entry := range o.trees[id] {
		entry.Name = prefix + entry.Name
		if all = append(all, entry); entry.Mode == modeFolder {
			all = o.appendBelow(all, entry.Name+"/", entry.ID)
		}
	}
	return all
}
