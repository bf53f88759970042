package compose

import (
	"io/fs"
	"path"
	"slices"
)

// UnlistedOverride names the override file that would be read beside the first of these files if none were listed, unless it is listed too.
func UnlistedOverride(files fs.FS, listed []string) string {
	if len(listed) == 0 {
		return ""
	}
	c := &converter{Options: Options{Folder: path.Dir(listed[0])}, repository: newRepository(files, "")}
	if found := c.firstOf(overrideNames); found != nil && c.repository.failure == nil && !slices.Contains(listed, found[0]) {
		if _, _, err := c.repository.resolve("", found[0]); err == nil {
			return found[0]
		}
	}
	return ""
}
