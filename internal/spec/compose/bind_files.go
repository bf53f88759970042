package compose

import (
	"errors"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/compose/repository"
)

// This file finds a bind's files: in the service's own image, in the spec, or in a folder image.

// addBindFiles gives a bind the commit's files.
func (m *mounter) addBindFiles(b *bind) error {
	if !b.isFolder {
		return m.addBoundFile(b)
	}
	m.noteIgnoredEnvFile(b)
	switch s := b.service; {
	case b.isEmpty && s.runsOwnBuild():
		// The repository lacks what a build makes, such as dist, and the Dockerfile may have given the folder an owner.
		m.useOwnImage(b)
	case b.isEmpty && b.lasts && s.known.Kind == catalog.Backing:
		// A database gives its folder the owner and mode that it needs.
	case b.isEmpty:
		if !b.lasts && !b.isSeed() {
			m.note(b.at(), "%s is empty in a preview, since the repository has no files there. Commit them, or build them into an image", b.stated)
		}
		m.copyFolder(b, v1alpha1.Files{Entries: &[]v1alpha1.FileEntry{}})
	case m.imageHolds(b):
		m.explain(b.at(), "%s has the files that the Dockerfile copies there, with all that the build adds to them", b.stated)
		m.useOwnImage(b)
		m.addUnbuiltFiles(b)
	default:
		files, err := m.commitFiles(b, b.source, true)
		if err != nil {
			return err
		}
		m.copyFolder(b, files)
		m.addInstalledPackages(b)
	}
	return nil
}

// useOwnImage shows what the service's image has at a bind's target. Outside any volume, that needs nothing.
func (m *mounter) useOwnImage(b *bind) {
	if b.lasts || m.isCovered(b.service, b.target()) {
		m.copyFolder(b, fromOwnImage(b.mount.MountPath))
	}
}

func fromOwnImage(at v1alpha1.MountPath) v1alpha1.Files {
	return v1alpha1.Files{MountPath: at, FromImage: &v1alpha1.ImageFiles{Path: at}, Copy: v1alpha1.CopyWritable}
}

// isCovered reports whether a path lies inside a mount or a bind of the service.
func (m *mounter) isCovered(s *service, target string) bool {
	isAround := func(other string) bool { return other != target && within(target, other) }
	return slices.ContainsFunc(s.mounts, func(mount v1alpha1.Mount) bool { return isAround(string(mount.MountPath)) }) ||
		slices.ContainsFunc(m.binds, func(b *bind) bool { return b.service == s && isAround(b.target()) })
}

func (m *mounter) copyFolder(b *bind, files v1alpha1.Files) {
	files.MountPath = b.mount.MountPath
	m.addCopy(b, files)
}

func (m *mounter) addCopy(b *bind, files v1alpha1.Files) {
	// A volume's files are writable for whoever else binds them. The mount is what keeps this service from writing.
	if files.Copy = v1alpha1.CopyWritable; b.mount.ReadOnly && !b.lasts {
		files.Copy = v1alpha1.CopyReadOnly
	}
	b.service.files = append(b.service.files, files)
}

func (m *mounter) addBoundFile(b *bind) (err error) {
	files := v1alpha1.Files{Content: inline(nil)}
	if !b.isEmpty {
		if files, err = m.inlineFile(b.source); err != nil && m.imageHolds(b) {
			files, err = fromOwnImage(b.mount.MountPath), nil
			files.FromImage.OneFile = true
		} else if err != nil {
			files, err = m.imageFiles(b, b.source, false, err)
		}
	}
	switch files.MountPath = b.mount.MountPath; {
	case err != nil:
		return err
	case b.lasts, files.FromImage != nil, !b.mount.ReadOnly:
		m.addCopy(b, files)
	default:
		// One file that is mounted read-only is a plain file already, so its pod needs no helper.
		b.service.files = append(b.service.files, files)
	}
	return nil
}

// commitFiles gives a path of the repository inline if it fits, and otherwise from a folder image.
func (m *mounter) commitFiles(b *bind, source string, isFolder bool) (files v1alpha1.Files, err error) {
	if isFolder {
		files, err = m.inlineFolder(b, source)
	} else {
		files, err = m.inlineFile(source)
	}
	if err != nil {
		return m.imageFiles(b, source, isFolder, err)
	}
	return files, nil
}

// imageFiles takes a path from a folder image. notInline says why the spec cannot hold it.
func (m *mounter) imageFiles(b *bind, source string, isFolder bool, notInline error) (v1alpha1.Files, error) {
	from, err := m.folderImage(source, isFolder)
	switch {
	case errors.Is(err, errNoImages):
		return v1alpha1.Files{}, m.errorAt(b.at(), "%s cannot be mounted without an image, since %v. Give --images, or spec.from.images, as in REGISTRY/shop-{{service}}:{{sha}}. "+
			"kubectl preview build then pushes it, and needs no builder", b.stated, notInline)
	case errors.Is(err, repository.ErrUntracked):
		return v1alpha1.Files{}, m.errorAt(b.at(), "%s cannot be mounted without an image, since %v. An image holds only what Git tracks, so commit it", b.stated, notInline)
	case err != nil:
		return v1alpha1.Files{}, m.errorAt(b.at(), "%s cannot be read: %v", b.stated, err)
	}
	m.explain(b.at(), "%s comes from the image %s, since %v", source, from.Image, notInline)
	return v1alpha1.Files{FromImage: from}, nil
}

// noteIgnoredEnvFile tells of the one ignored file in a bound folder that a program is likely to miss.
func (m *mounter) noteIgnoredEnvFile(b *bind) {
	name, _, err := m.repository.Resolve(b.source, ".env")
	usesIt := len(b.service.EnvFiles) > 0 || slices.ContainsFunc(b.service.files, func(f v1alpha1.Files) bool { return strings.HasSuffix(string(f.MountPath), "/.env") })
	if err == nil && !usesIt && path.Dir(name) == b.source && m.isIgnored(name) {
		m.note(b.at(), "%s is left out, since Git ignores it. If the service reads that file, name it in env_file", name)
	}
}
