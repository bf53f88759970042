package compose

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/repository"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

func inline(content []byte) v1alpha1.Content {
	if yamldoc.IsText(content) {
		return v1alpha1.Content{Text: new(string(content))}
	}
	return v1alpha1.Content{Base64: new(base64.StdEncoding.EncodeToString(content))}
}

func sizeOf(content v1alpha1.Content) int {
	encoded := strings.TrimRight(ptr.Deref(content.Base64, ""), "=")
	return len(ptr.Deref(content.Text, "")) + base64.RawStdEncoding.DecodedLen(len(encoded))
}

const (
	maxFolderFiles    = 200
	maxEntryPathBytes = 255
)

var errNoRoom = fmt.Errorf("with it the project mounts more than %d KiB", repository.MaxFileBytes>>10)

// readInline reads a file of the repository as the content of an inline file.
func (m *mounter) readInline(name string) (v1alpha1.Content, error) {
	name, data, info, err := m.repository.File("", name)
	if err != nil {
		return v1alpha1.Content{}, err
	}
	content := inline(data)
	content.Executable, content.Sealed = info.Mode()&0o100 != 0, m.isPrivate(name) || slices.Contains(m.secrets, name)
	return content, nil
}

// takeRoom counts the bytes of an inline file or folder, unless the spec has no room for them.
func (m *mounter) takeRoom(size int) error {
	if m.inlineBytes+size > repository.MaxFileBytes {
		return errNoRoom
	}
	if m.budget.SpendText(size); m.budget.exhausted() {
		return errors.New("the project mounts too much")
	}
	m.inlineBytes += size
	return nil
}

func (m *mounter) inlineFile(name string) (v1alpha1.Files, error) {
	content, err := m.readInline(name)
	if err != nil {
		return v1alpha1.Files{}, err
	}
	return v1alpha1.Files{Content: content}, m.takeRoom(sizeOf(content))
}

// inlineFolder reads a folder for a bind, or says why the spec cannot hold it.
func (m *mounter) inlineFolder(b *bind, name string) (v1alpha1.Files, error) {
	listing, err := m.repository.Walk(name, maxFolderFiles, maxFolderFiles, func(below string) bool {
		ignored := m.isIgnored(below)
		if ignored && b.isConfiguration() {
			m.note(b.at(), "%s is left out, since Git ignores it", below)
		}
		return ignored
	})
	if err = cmp.Or(err, m.repository.CanRead(name, listing.Files)); err != nil {
		return v1alpha1.Files{}, err
	}
	// The spec holds a copy in place of a link, which would not show what is written to its folder. So an image is better, if there can be one.
	if listing.HasFolderLinks && b.lasts && m.Images != "" {
		if _, err := m.repository.Digest(name, true, nil); err == nil {
			return v1alpha1.Files{}, errors.New("it has a link to a folder")
		}
	}
	entries, size := []v1alpha1.FileEntry{}, 0
	for _, below := range listing.Files {
		// A sealed file stays off the volume, so the rows that are written to it would end with the pod.
		if b.lasts && databaseFileName.MatchString(path.Base(below)) && m.isPrivate(path.Join(name, below)) {
			m.note(b.at(), "%s is left out, since what it holds on this machine is private. Commit it to share its rows", path.Join(name, below))
			continue
		}
		content, err := m.readInline(path.Join(name, below))
		switch size += sizeOf(content); {
		case err != nil:
			return v1alpha1.Files{}, fmt.Errorf("the spec cannot hold %s (%w)", below, err)
		case len(below) > maxEntryPathBytes || strings.HasPrefix(below, ".."):
			return v1alpha1.Files{}, fmt.Errorf("a spec cannot name its file %s", below)
		case m.inlineBytes+size > repository.MaxFileBytes:
			return v1alpha1.Files{}, errNoRoom
		}
		entries = append(entries, v1alpha1.FileEntry{Path: v1alpha1.RelativePath(below), Content: content})
	}
	return v1alpha1.Files{Entries: &entries}, m.takeRoom(size)
}
