package workload

import (
	"encoding/base64"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// IsInline reports whether the spec itself holds the file or folder.
func IsInline(files v1alpha1.Files) bool {
	return files.ConfigMap == "" && files.Secret == "" && files.FromImage == nil
}

// IsCopied reports whether the helper copies the file or folder into place.
func IsCopied(files v1alpha1.Files) bool { return files.Copy != "" || files.FromImage != nil }

// MountOf finds the mount into whose volume some files are copied.
func (w Workload) MountOf(files v1alpha1.Files) (v1alpha1.Mount, bool) {
	i := slices.IndexFunc(w.Mounts, func(mount v1alpha1.Mount) bool { return samePath(mount.MountPath, files.MountPath) })
	if i < 0 || !IsCopied(files) {
		return v1alpha1.Mount{}, false
	}
	return w.Mounts[i], true
}

// Images lists the workload's own image, and then the others that it copies files from.
func (w Workload) Images() []string {
	images := []string{w.Image}
	for _, files := range w.Files {
		if from := files.FromImage; from != nil && from.Image != "" && !slices.Contains(images, string(from.Image)) {
			images = append(images, string(from.Image))
		}
	}
	return images
}

// IsOneFile reports whether one file is mounted, and not a folder.
func IsOneFile(files v1alpha1.Files) bool {
	return files.Key != "" || files.Text != nil || files.Base64 != nil || files.FromImage != nil && files.FromImage.OneFile
}

// Entries lists the files of an inline folder. A single inline file gives one entry with no path.
func Entries(files v1alpha1.Files) []v1alpha1.FileEntry {
	switch {
	case files.Entries != nil:
		return *files.Entries
	case IsInline(files):
		return []v1alpha1.FileEntry{{Content: files.Content}}
	default:
		return nil
	}
}

// HasEntry reports whether an inline folder has a file or a folder at a path.
func HasEntry(files v1alpha1.Files, name string) bool {
	return slices.ContainsFunc(Entries(files), func(entry v1alpha1.FileEntry) bool {
		return strings.HasPrefix(path.Clean(string(entry.Path))+"/", name+"/")
	})
}

// Bytes decodes a file's content. It accepts Base64 that is wrapped over lines, as the base64 command and editors write it.
func Bytes(content v1alpha1.Content) ([]byte, error) {
	switch {
	case content.Base64 != nil:
		return base64.StdEncoding.DecodeString(strings.Join(strings.Fields(*content.Base64), ""))
	case content.Text != nil:
		return []byte(*content.Text), nil
	default:
		return nil, nil
	}
}

// stated is the container as the spec writes it for this workload, without what it inherits.
func (w Workload) stated() *v1alpha1.Container {
	if w.Own != nil {
		return w.Own
	}
	return &w.Container
}
