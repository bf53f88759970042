package forge

import (
	"io/fs"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/spec/content"
)

var _ content.Commit = (*Files)(nil)

// GitEntries implements change.Tracked.
func (f *Files) GitEntries(folder string, _ []string) ([]change.GitEntry, error) {
	return withEntry(f, "readdir", folder, func(found info) ([]change.GitEntry, error) {
		entries, err := f.tree(folder, found.entry)
		return gitEntries(entries), err
	})
}

func gitEntries(entries []Entry) []change.GitEntry {
	listed := make([]change.GitEntry, 0, len(entries))
	for _, entry := range entries {
		if !entry.hasBadName() {
			listed = append(listed, change.GitEntry{Name: entry.Name, ID: entry.ID, Mode: entry.Mode})
		}
	}
	return listed
}

// CommitID implements content.Commit.
func (f *Files) CommitID() (string, error) { return f.commit, nil }

// GitTree implements content.Commit. It keeps nothing, so it needs none of the room for files; the Objects should be a Repository's.
func (f *Files) GitTree(folder change.GitEntry, deep bool) ([]change.GitEntry, error) {
	if f.failure != nil {
		return nil, f.failure
	}
	entries, err := f.objects.Tree(f.ctx, Folder{Commit: f.commit, Path: folder.Name, ID: folder.ID, Deep: deep})
	if err != nil {
		f.failure = &fs.PathError{Op: "read", Path: folder.Name, Err: Explain(err)}
		return nil, f.failure
	}
	return gitEntries(entries), nil
}

// GitBlob implements content.Commit.
func (f *Files) GitBlob(file change.GitEntry) ([]byte, error) { return fs.ReadFile(f, file.Name) }
