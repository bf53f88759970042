// Package install puts the helper where a pod's other containers can run it.
package install

import (
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"
)

const (
	// Folder is where each container that needs the helper mounts it.
	Folder = "/.preview"
	// Path is the program there.
	Path = Folder + "/helper"
)

// Into copies the running program into a folder, where it appears whole or not at all.
func Into(folder string) error {
	self, err := os.Open("/proc/self/exe")
	if err != nil {
		return err
	}
	defer self.Close()
	copied, err := os.CreateTemp(folder, ".helper")
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, self)
	if err := errors.Join(err, copied.Chmod(0o555), copied.Close()); err != nil {
		return err
	}
	return os.Rename(copied.Name(), filepath.Join(folder, path.Base(Path)))
}
