package checkout

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose"
)

// archive writes the layer of a folder image. It reads Git's objects and not the checkout's files, so
// that one commit gives the same bytes on any machine, whatever its line endings, its umask and its ignored files.
type archive struct {
	Checkout
	image  compose.FolderImage
	writer *tar.Writer
	// changed holds the files that do not come from the commit, and folders those that the archive has.
	changed, folders sets.Set[string]
}

func (c Checkout) writeArchive(out io.Writer, image compose.FolderImage) error {
	a := &archive{Checkout: c, image: image, writer: tar.NewWriter(out), changed: sets.New[string](), folders: sets.New[string]()}
	folder := image.Source
	if info, err := c.Lstat(folder); err == nil && !info.IsDir() {
		folder = path.Dir(folder)
	}
	var edited []string
	for name, isTracked := range c.changedFiles(folder, image.Private) {
		if a.changed.Insert(path.Join(folder, name)); isTracked {
			edited = append(edited, path.Join(folder, name))
		}
	}
	err := a.addCommitted(folder, "HEAD")
	for _, name := range edited {
		if err == nil && a.holds(name) {
			err = c.readChanged(name, func(file gitFile) error { return a.add(name, file) })
		}
	}
	return cmp.Or(err, a.writer.Close())
}

func (a *archive) holds(name string) bool {
	isInside := a.image.Source == "." || strings.HasPrefix(name+"/", a.image.Source+"/")
	return isInside && !slices.Contains(a.image.Omitted, name)
}

// addCommitted adds what a commit has below a folder, with its submodules.
func (a *archive) addCommitted(folder, commit string) error {
	entries, err := a.listTree(folder, "-r", commit)
	if err != nil {
		return fmt.Errorf("git cannot list %s (%w). If that is a submodule, run git submodule update --init --recursive", folder, err)
	}
	var files []change.GitEntry
	for _, entry := range entries {
		switch entry.Name = path.Join(folder, entry.Name); {
		case !a.holds(entry.Name) || a.changed.Has(entry.Name):
		case entry.Mode == modeSubmodule:
			if err := a.addCommitted(entry.Name, entry.ID); err != nil {
				return err
			}
		default:
			files = append(files, entry)
		}
	}
	return a.addObjects(folder, files)
}

// addObjects reads all the files through one process.
func (a *archive) addObjects(folder string, files []change.GitEntry) error {
	var requests bytes.Buffer
	for _, file := range files {
		fmt.Fprintln(&requests, file.ID)
	}
	command := a.command(folder, "cat-file", "--batch=%(objectsize)")
	command.Stdin = &requests
	output, err := command.StdoutPipe()
	if err = cmp.Or(err, command.Start()); err != nil {
		return err
	}
	defer func() { _, _ = output.Close(), command.Wait() }()
	objects := bufio.NewReader(output)
	for _, file := range files {
		var size int64
		if _, err := fmt.Fscanln(objects, &size); err != nil {
			return fmt.Errorf("git cannot read %s: %w", file.Name, err)
		}
		content := &io.LimitedReader{R: objects, N: size}
		if start, _ := objects.Peek(int(min(size, int64(len(change.LFSPointer))))); string(start) == change.LFSPointer {
			err = a.addLFSFile(file, content)
		} else {
			err = a.add(file.Name, gitFile{file.Mode, size, content})
		}
		if err != nil {
			return err
		}
		if _, err := objects.Discard(int(content.N) + len("\n")); err != nil {
			return err
		}
	}
	return nil
}

// add writes one file, after the folders that lead to it.
func (a *archive) add(name string, file gitFile) error {
	at := path.Join(strings.TrimPrefix(compose.FolderImagePath, "/"), workload.PathBelow(name, a.image.Source))
	header := &tar.Header{Typeflag: tar.TypeReg, Name: at, Mode: 0o644, Size: file.size, ModTime: time.Unix(0, 0)}
	switch file.mode {
	case modeExecutable:
		header.Mode = 0o755
	case modeLink:
		target, err := io.ReadAll(file.content)
		if err != nil {
			return err
		}
		header.Typeflag, header.Linkname, header.Mode, header.Size = tar.TypeSymlink, string(target), 0o777, 0
	}
	if err := cmp.Or(a.addFolder(path.Dir(at)), a.writer.WriteHeader(header)); err != nil {
		return err
	}
	_, err := io.Copy(a.writer, file.content)
	return err
}

func (a *archive) addFolder(at string) error {
	if at == "." || a.folders.Has(at) {
		return nil
	}
	a.folders.Insert(at)
	return cmp.Or(a.addFolder(path.Dir(at)), a.writer.WriteHeader(&tar.Header{Typeflag: tar.TypeDir, Name: at + "/", Mode: 0o755, ModTime: time.Unix(0, 0)}))
}

// addLFSFile takes a file from the checkout, if it is the one that the commit points to.
func (a *archive) addLFSFile(entry change.GitEntry, content io.Reader) error {
	const maxPointerBytes = 1024
	pointer, err := io.ReadAll(io.LimitReader(content, maxPointerBytes))
	if err != nil {
		return err
	}
	sum := sha256.New()
	err = a.readChanged(entry.Name, func(file gitFile) error {
		return a.add(entry.Name, gitFile{entry.Mode, file.size, io.TeeReader(file.content, sum)})
	})
	if err == nil && !bytes.Contains(pointer, fmt.Appendf(nil, "oid sha256:%x", sum.Sum(nil))) {
		return fmt.Errorf("%s is stored with Git LFS, and the checkout lacks its content. Run git lfs pull", entry.Name)
	}
	return err
}
