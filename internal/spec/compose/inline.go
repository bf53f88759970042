package compose

import (
	"encoding/base64"
	"errors"
	"path"
	"strings"

	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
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

// readInline reads a file of the repository as the content of an inline file.
func (c *converter) readInline(name string) (v1alpha1.Content, error) {
	_, data, info, err := c.repository.File("", name)
	if err != nil {
		return v1alpha1.Content{}, err
	}
	if c.budget.SpendText(len(data)); c.budget.exhausted() {
		return v1alpha1.Content{}, errors.New("the project mounts too much")
	}
	content := inline(data)
	content.Executable, content.Sealed = info.Mode()&0o100 != 0, c.isPrivate(name)
	return content, nil
}

// addMountPoints gives an inline folder an empty entry for each mount inside it. Docker creates a missing mount point, but the kubelet cannot in a read-only folder.
func (s *service) addMountPoints() {
	for _, folder := range s.files {
		reserve := func(at v1alpha1.MountPath, below string) {
			if rest, inside := strings.CutPrefix(string(at), string(folder.MountPath)+"/"); inside && folder.Entries != nil && !workload.HasEntry(folder, rest) {
				*folder.Entries = append(*folder.Entries, v1alpha1.FileEntry{Path: v1alpha1.RelativePath(path.Join(rest, below)), Content: inline(nil)})
			}
		}
		for _, mount := range s.mounts {
			reserve(mount.MountPath, workload.KeeperFiles[0])
		}
		for _, files := range s.files {
			if workload.IsOneFile(files) {
				reserve(files.MountPath, "")
			} else {
				reserve(files.MountPath, workload.KeeperFiles[0])
			}
		}
	}
}

// checkInlineSize checks the inline files of all services so far. The error is at the service with which they pass the limit.
func (c *converter) checkInlineSize(s *service) error {
	total := 0
	for _, other := range c.services {
		for _, files := range other.files {
			for _, entry := range workload.Entries(files) {
				total += sizeOf(entry.Content)
			}
		}
	}
	if total > repository.MaxFileBytes {
		return c.errorAt(s.at("volumes"), "with its files the project mounts more than %d KiB. Build the large ones into an image", repository.MaxFileBytes>>10)
	}
	return nil
}
