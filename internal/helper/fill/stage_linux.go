package fill

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"neuralops.ca/preview-operator/internal/helper/install"

	"neuralops.ca/preview-operator/internal/helper/disk"
)

// notOfTheImage lists what the runtime and the operator mount in the helper's container, a ServiceAccount's token among it.
var notOfTheImage = []string{"/proc", "/sys", "/dev", "/var/run/secrets", "/etc/hosts", "/etc/hostname", "/etc/resolv.conf", install.Folder, Mounts}

// findSource follows the links that lead to the source, as the runtime does for a mount. The caller closes the node's folder.
func (w *work) findSource() (disk.Node, error) {
	none := disk.Node{In: -1}
	if w.From == "" {
		return none, nil
	}
	resolved, err := filepath.EvalSymlinks(w.From)
	if (errors.Is(err, fs.ErrNotExist) || errors.Is(err, unix.ENOTDIR)) && w.File == "" && !w.IsMounted {
		return none, nil
	} else if err != nil {
		return none, err
	}
	w.leftOut = slices.Clone(w.Except)
	for _, mounted := range notOfTheImage {
		if actual, err := filepath.EvalSymlinks(mounted); err != nil || w.IsMounted {
			continue
		} else if Within(resolved, actual) && w.File == "" {
			return none, nil
		} else if Within(resolved, actual) {
			return none, fmt.Errorf("%.200q leads to %s, which is no part of the image", w.From, mounted)
		} else if inside, _ := filepath.Rel(resolved, actual); filepath.IsLocal(inside) {
			w.leftOut = append(w.leftOut, inside)
		}
	}
	parent, err := disk.OpenFolder(filepath.Dir(resolved))
	if err != nil {
		return none, err
	}
	source, err := parent.Find(filepath.Base(resolved))
	switch {
	case err != nil:
	case w.File != "" && source.Kind() != disk.KindFile:
		err = fmt.Errorf("%.200q is not a file", w.From)
	case w.File == "" && source.Kind() != disk.KindFolder:
		err = fmt.Errorf("%.200q is not a folder", w.From)
	}
	return source, err
}

// inPlace gives a path in the volume as one in the task's place.
func (w *work) inPlace(name string) string { return strings.TrimPrefix(name[len(w.Place):], "/") }

// sourceName gives a path in the volume as a user knows it.
func (w *work) sourceName(name string) string {
	if w.File != "" {
		return w.From
	}
	return path.Join(w.From, w.inPlace(name))
}

// staging is a folder of the stage, which is made only once something goes into it.
type staging struct {
	parent *staging
	name   string
	made   disk.Folder
}

func (s *staging) open() (disk.Folder, error) {
	if s.made > 0 {
		return s.made, nil
	}
	parent, err := s.parent.open()
	if err == nil {
		err = unix.Mkdirat(int(parent), s.name, 0o700)
	}
	if err == nil {
		s.made, err = parent.Open(s.name)
	}
	return s.made, err
}

// stageChildren stages what is new or changed in a folder of the source, whose path in the volume is at.
func (w *work) stageChildren(from disk.Folder, to *staging, at string) error {
	names, err := namesIn(from)
	if err != nil {
		return err
	}
	for _, name := range names {
		source, err := from.Find(name)
		if target := at + "/" + name; err == nil && !slices.Contains(w.leftOut, w.inPlace(target)) {
			err = w.stage(source, to, target)
		}
		if errors.Is(err, unix.EACCES) {
			w.fallShort(fmt.Sprintf("read %.200q", w.sourceName(at+"/"+name)))
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (w *work) stage(source disk.Node, to *staging, name string) error {
	if kind := source.Kind(); kind != disk.KindFile && kind != disk.KindFolder && kind != disk.KindLink {
		return nil
	}
	if w.count++; w.count > maxFiles || strings.Count(w.inPlace(name), "/") >= maxDepth {
		return errTooMany
	}
	next, known := version{content{Kind: source.Kind()}, w.accessFor(source)}, w.files[name]
	isChanged := known == nil || w.action == replace && (known.Put.Access != next.Access || !holds(source, known.Put.content))
	var err error
	if source.Kind() == disk.KindFolder {
		err = w.stageFolder(source, to, name, isChanged)
	} else if isChanged {
		next.content, err = w.stageLeaf(source, to, name)
	}
	if err != nil {
		return err
	}
	if known == nil {
		known = &file{}
		w.files[name] = known
	}
	if known.isInSource = true; isChanged {
		known.Next = &next
	}
	if !slices.Contains(known.Layers, w.layer) {
		known.Layers = append(known.Layers, w.layer)
	}
	return nil
}

func (w *work) stageFolder(source disk.Node, parent *staging, name string, isChanged bool) error {
	from, err := source.In.Open(source.Name)
	if err != nil {
		return err
	}
	defer from.Close()
	to := &staging{parent: parent, name: path.Base(name)}
	if err = w.stageChildren(from, to, name); err == nil && isChanged {
		_, err = to.open()
	}
	if to.made <= 0 {
		return err
	}
	defer to.made.Close()
	if err != nil {
		return err
	}
	return errors.Join(w.finish(source, int(from), int(to.made), name), w.keepTimes(source, parent.made, to.name))
}

func (w *work) stageLeaf(source disk.Node, to *staging, name string) (c content, err error) {
	beforeChange()
	in, err := to.open()
	if err != nil {
		return c, err
	}
	if source.Kind() == disk.KindLink {
		c, err = w.stageLink(source, in, path.Base(name))
	} else {
		c, err = w.stageFile(source, in, name)
	}
	if err != nil {
		return c, err
	}
	return c, w.keepTimes(source, in, path.Base(name))
}

func (w *work) stageLink(source disk.Node, in disk.Folder, name string) (content, error) {
	target, err := source.LinkTarget()
	if err == nil {
		err = unix.Symlinkat(target, int(in), name)
	}
	if err != nil {
		return content{}, err
	}
	owner := w.user.Nearest(w.accessFor(source), disk.KindLink)
	_ = unix.Fchownat(int(in), name, int(owner.UID), int(owner.GID), unix.AT_SYMLINK_NOFOLLOW) // A link works whoever owns it.
	return contentOf(source)
}

// inode identifies a file of the source that has several names.
type inode struct{ device, number uint64 }

func (w *work) stageFile(source disk.Node, in disk.Folder, name string) (content, error) {
	// A checkout has no hard links, although a builder may make them of equal files.
	id, isLinked := inode{source.Dev, source.Ino}, source.Nlink > 1 && w.keepsAccess()
	if first, met := w.linked[id]; met && unix.Linkat(int(w.stageTop), w.inPlace(first), int(in), path.Base(name), 0) == nil {
		return w.files[first].Next.content, nil
	}
	from, err := source.OpenFile()
	if err != nil {
		return content{}, err
	}
	defer unix.Close(from)
	to, err := unix.Openat(int(in), path.Base(name), unix.O_WRONLY|unix.O_CREAT|unix.O_EXCL|unix.O_CLOEXEC, w.created(source).Mode)
	if err != nil {
		return content{}, err
	}
	c, err := readContent(source, from, to)
	if err = errors.Join(err, w.finish(source, from, to, name), unix.Close(to)); err == nil && isLinked {
		w.linked[id] = name
	}
	return c, err
}
