package fill

import (
	"fmt"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

const (
	// maxDepth bounds the open folders, and maxFiles the memory for the record.
	maxDepth = 100
	maxFiles = 500_000
)

var errTooMany = fmt.Errorf("there are more than %d files, or they lie more than %d folders deep", maxFiles, maxDepth)

func namesIn(f disk.Folder) (names []string, err error) {
	err = f.EachName(func(name string) error {
		if names = append(names, name); len(names) > maxFiles {
			return errTooMany
		}
		return nil
	})
	return names, err
}
