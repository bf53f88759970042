package compose

import (
	"errors"
	"slices"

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
	switch s := b.service; {
	case b.isEmpty && s.runsOwnBuild():
		// The repository lacks what a build makes, such as dist, and the Dockerfile may have given the folder an owner.
		m.useOwnImage(b)
	case b.isEmpty && b.lasts && s.known.Kind == catalog.Backing:
		// A database gives its folder the owner and mode that it needs.
	case b.isEmpty:
		if !b.isSeed() && (!b.lasts || m.isNeverBuilt(b)) {
			m.note(b.at(), "%s is empty in a preview, since the repository has no files there. Commit them, or build them into an image", b.stated)
		}
		m.copyFolder(b, v1alpha1.Files{Entries: &[]v1alpha1.FileEntry{}})
	case m.imageHolds(b):
		m.explain(b.at(), "%s has the files that the Dockerfile copies there, with all that the build adds to them", b.stated)
		m.useOwnImage(b)
		b.isInImage = true
	default:
		return m.addCommitFiles(b)
	}
	return nil
}

// addCommitFiles gives a folder its files inline if they fit, and otherwise from a folder image.
func (m *mounter) addCommitFiles(b *bind) error {
	files, err := m.inlineFolder(b, b.source)
	if err != nil && m.Images == "" && b.service.copiesInto(b.target()) {
		m.note(b.at(), "%s has only what the Dockerfile puts at %s, since %v. For all its files, give --images, or spec.from.images", b.stated, b.target(), err)
		m.useOwnImage(b)
		return nil
	}
	if err != nil {
		if files, err = m.imageFiles(b, err); err != nil {
			return err
		}
	}
	m.copyFolder(b, files)
	m.addBuiltFolders(b)
	return nil
}

// isNeverBuilt reports whether an empty bind is for what a developer builds by hand, such as dist, and no other service can write there.
func (m *mounter) isNeverBuilt(b *bind) bool {
	isForOutput := buildOutputFolder.MatchString("/"+b.source) || b.target() == b.service.known.PagesFolder
	return isForOutput && !b.service.known.IsLanguage && !slices.ContainsFunc(m.binds, func(other *bind) bool {
		return other.service != b.service && !other.mount.ReadOnly && within(b.source, other.source)
	})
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
	switch {
	case b.example.isExample:
		if files, err = m.inlineExample(b.service, b.example, b.source); err != nil {
			b.source = b.example.name
			files, err = m.imageFiles(b, err)
		}
	case !b.isEmpty:
		if files, err = m.inlineFile(b.source); err != nil && m.imageHolds(b) {
			files, err = fromOwnImage(b.mount.MountPath), nil
			files.FromImage.OneFile = true
		} else if err != nil {
			files, err = m.imageFiles(b, err)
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

// imageFiles takes a bind from a folder image. notInline says why the spec cannot hold it.
func (m *mounter) imageFiles(b *bind, notInline error) (v1alpha1.Files, error) {
	from, err := m.folderImage(b.source, b.isFolder)
	switch {
	case errors.Is(err, errNoImages):
		return v1alpha1.Files{}, m.errorAt(b.at(), "%s cannot be mounted without an image, since %v. Give --images, or spec.from.images, as in REGISTRY/shop-{{service}}:{{sha}}. "+
			"kubectl preview build then pushes it, and needs no builder", b.stated, notInline)
	case errors.Is(err, repository.ErrUntracked):
		return v1alpha1.Files{}, m.errorAt(b.at(), "%s cannot be mounted without an image, since %v. An image holds only what Git tracks, so commit it", b.stated, notInline)
	case err != nil:
		return v1alpha1.Files{}, m.errorAt(b.at(), "%s cannot be read: %v", b.stated, err)
	}
	m.explain(b.at(), "%s comes from the image %s, since %v", b.source, from.Image, notInline)
	return v1alpha1.Files{FromImage: from}, nil
}
