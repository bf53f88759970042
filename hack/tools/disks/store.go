package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// store is the folder of all disks. A disk's files are in DISK/detached, or else in DISK/on-NODE, so only one node can mount them.
type store string

func (s store) detached(disk string) string { return filepath.Join(string(s), disk, "detached") }

func (s store) attached(disk, node string) string { return filepath.Join(string(s), disk, "on-"+node) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// create makes a disk that, like a new EBS volume, belongs to root and holds lost+found.
func (s store) create(disk string) error {
	if exists(filepath.Join(string(s), disk)) {
		return nil
	}
	return errors.Join(os.MkdirAll(s.detached(disk), 0o755), os.Mkdir(filepath.Join(s.detached(disk), "lost+found"), 0o700)) //nolint:gosec // These are the modes of a new file system.
}

func (s store) remove(disk string) error { return os.RemoveAll(filepath.Join(string(s), disk)) }

func (s store) attach(disk, node string) error {
	if exists(s.attached(disk, node)) {
		return nil
	}
	if !exists(s.detached(disk)) {
		return fmt.Errorf("the disk %s is attached to another node, or is gone", disk)
	}
	return os.Rename(s.detached(disk), s.attached(disk, node))
}

// detach needs no help from the node. It copies the files and deletes the originals, so whatever a pod there
// still writes is lost, as on a volume that was detached by force.
func (s store) detach(ctx context.Context, disk, node string) error {
	from, partial := s.attached(disk, node), s.detached(disk)+".partial"
	if exists(from) && !exists(s.detached(disk)) {
		if err := os.RemoveAll(partial); err != nil {
			return err
		}
		if err := run(ctx, "cp", "--archive", from, partial); err != nil {
			return err
		}
		if err := os.Rename(partial, s.detached(disk)); err != nil {
			return err
		}
	}
	return os.RemoveAll(from)
}
