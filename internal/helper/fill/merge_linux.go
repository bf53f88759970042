package fill

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// markDropped lists the files that the task's source no longer has, each before its folder. One stays for a rival
// only if that has been seen with this version too. An older rival most likely drops it as well, once it is rolled.
func (w *work) markDropped() (dropped []string) {
	layers := w.history.Layers
	owns := make([]bool, len(layers))
	for i, l := range layers {
		if owns[i] = w.succeeds(l); w.action == replace && w.absorbs(l) {
			owns[i] = true
			delete(w.history.Places, l.Target) // A version that brings the part back then starts it afresh.
		}
	}
	isOwn := func(i int) bool { return i < len(layers) && owns[i] }
	isCurrentRival := func(i int) bool { return i < len(layers) && !isOwn(i) && layers[i].Generation >= w.Generation }
	for name, f := range w.files {
		switch {
		case f.isInSource || w.action != replace || !slices.ContainsFunc(f.Layers, isOwn):
		case slices.ContainsFunc(f.Layers, isCurrentRival):
			f.Layers = slices.DeleteFunc(f.Layers, isOwn)
		default:
			f.Next, dropped = &version{}, append(dropped, name)
		}
	}
	slices.Sort(dropped)
	slices.Reverse(dropped)
	return dropped
}

// remove removes a dropped file unless a workload has changed it, and a dropped folder if it is empty.
func (w *work) remove(name string) error {
	parent, err := w.top.Below(path.Dir(name), nil)
	if errors.Is(err, fs.ErrNotExist) || disk.IsInTheWay(err) {
		return nil
	} else if err != nil {
		return err
	}
	defer parent.Close()
	beforeChange()
	found, err := parent.Find(path.Base(name))
	if err != nil || w.isPoint(name) || !holds(found, w.files[name].Put.content) {
		return err
	}
	if err := found.Remove(); !errors.Is(err, unix.ENOTEMPTY) {
		return err
	}
	return nil
}

// merge moves what a folder of the stage holds into a folder of the volume.
func (w *work) merge(from, to disk.Folder, at string) error {
	names, err := namesIn(from)
	if err != nil {
		return err
	}
	for _, name := range names {
		beforeChange()
		staged, err := from.Find(name)
		found, foundErr := to.Find(name)
		if err = errors.Join(err, foundErr); err == nil {
			err = w.move(staged, found, at+"/"+name)
		}
		if errors.Is(err, unix.EEXIST) || errors.Is(err, unix.ENOTEMPTY) {
			w.taken[at+"/"+name] = true
		} else if errors.Is(err, fs.ErrPermission) {
			w.taken[at+"/"+name] = true
			w.fallShort(fmt.Sprintf("update %.200q", w.sourceName(at+"/"+name)))
		} else if err != nil {
			return err
		}
	}
	return nil
}

// move puts a staged node in the place of what was found. It returns EEXIST if that is a workload's.
func (w *work) move(staged, found disk.Node, name string) error {
	f := w.files[name]
	// A mount of one file leaves an empty one behind in the volume.
	isPlaceholder := f.Put.Kind == disk.Absent && (found.IsEmptyFile() || found.Kind() == disk.KindFolder)
	switch {
	case found.Kind() == disk.Absent:
		return renameIfFree(staged, found)
	case found.Kind() == disk.KindFolder && staged.Kind() == disk.KindFolder:
		return w.mergeFolder(staged, found, name)
	case f.Next != nil && f.Next.content != f.Put.content && holds(found, f.Next.content):
		return nil
	case !isPlaceholder && !holds(found, f.Put.content):
		return unix.EEXIST
	case found.Kind() == disk.KindFolder || staged.Kind() == disk.KindFolder:
		if err := found.Remove(); err != nil {
			return err
		}
		beforeChange()
		return renameIfFree(staged, found)
	}
	// An entry point may have given the old file to its server's user. Without root that cannot be repeated.
	if f.Put.Access == f.Next.Access && staged.Kind() == disk.KindFile && found.Kind() == disk.KindFile && staged.Access() != found.Access() {
		_ = unix.Fchownat(int(staged.In), staged.Name, int(found.Uid), int(found.Gid), unix.AT_SYMLINK_NOFOLLOW)
		_ = unix.Fchmodat(int(staged.In), staged.Name, found.Access().Mode, 0)
	}
	if err := unix.Renameat(int(staged.In), staged.Name, int(found.In), found.Name); err != nil {
		return fmt.Errorf("replacing %.200q: %w", w.sourceName(name), err)
	}
	return nil
}

func (w *work) mergeFolder(staged, found disk.Node, name string) error {
	from, err := staged.In.Open(staged.Name)
	if err != nil {
		return err
	}
	defer from.Close()
	to, err := found.In.Open(found.Name)
	if err != nil {
		return err
	}
	defer to.Close()
	// A folder keeps its access unless the source has changed it. One that is new and empty was made for a mount.
	if f := w.files[name]; f.Next != nil && f.Put.Access != f.Next.Access {
		if held, _ := namesIn(to); f.Put.Kind == disk.KindFolder || len(held) == 0 {
			err = w.give(int(to), f.Next.Access, disk.KindFolder, name)
		}
	}
	return errors.Join(err, w.merge(from, to, name))
}

// renameIfFree does not replace a file that a running workload has just made, where the file system can promise that.
func renameIfFree(from, to disk.Node) error {
	err := unix.Renameat2(int(from.In), from.Name, int(to.In), to.Name, unix.RENAME_NOREPLACE)
	if errors.Is(err, unix.EINVAL) || errors.Is(err, unix.ENOSYS) {
		return unix.Renameat(int(from.In), from.Name, int(to.In), to.Name)
	}
	return err
}

// recordMerge makes each file's next version its present one, unless a workload's file was in the way.
func (w *work) recordMerge() {
	for name, f := range w.files {
		if f.Next != nil && (f.Next.Kind == disk.Absent || !w.isTaken(name)) {
			f.Put = *f.Next
		}
		if f.Next = nil; f.Put.Kind == disk.Absent {
			delete(w.files, name)
		}
	}
}

func (w *work) isTaken(name string) bool {
	for ; len(w.taken) > 0 && name != "."; name = path.Dir(name) {
		if w.taken[name] {
			return true
		}
	}
	return false
}

// isWritten reports whether a workload has added, changed or removed a file in the task's place.
// A new owner does not count, and nor does a new folder with no file in it, which may be a mount's.
func (w *work) isWritten(in disk.Folder) bool {
	unseen := 0
	for name := range w.files {
		if name != w.Place && Within(name, w.Place) {
			unseen++
		}
	}
	return !w.holdsOnlyKnown(in, w.Place, 0, &unseen) || unseen > 0
}

func (w *work) holdsOnlyKnown(in disk.Folder, at string, depth int, unseen *int) bool {
	names, err := namesIn(in)
	return err == nil && depth <= maxDepth && !slices.ContainsFunc(names, func(name string) bool {
		found, err := in.Find(name)
		known := w.files[at+"/"+name]
		if err != nil || known != nil && !holds(found, known.Put.content) {
			return true
		} else if known != nil {
			*unseen--
		}
		if found.Kind() != disk.KindFolder {
			return known == nil && (!found.IsEmptyFile() || !w.isPoint(at+"/"+name))
		}
		inner, err := in.Open(name)
		if err != nil {
			return true
		}
		defer inner.Close()
		return !w.holdsOnlyKnown(inner, at+"/"+name, depth+1, unseen)
	})
}
