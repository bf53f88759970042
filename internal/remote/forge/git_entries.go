package forge

import "neuralops.ca/preview-operator/internal/model/change"

// GitEntries implements change.Tracked.
func (f *Files) GitEntries(folder string, _ []string) ([]change.GitEntry, error) {
	return withEntry(f, "readdir", folder, func(found info) (listed []change.GitEntry, _ error) {
		entries, err := f.tree(folder, found.entry)
		for _, entry := range entries {
			listed = append(listed, change.GitEntry{Name: entry.Name, ID: entry.ID, Mode: entry.Mode})
		}
		return listed, err
	})
}
