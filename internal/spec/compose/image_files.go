package compose

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

// This file knows which of the repository's files a built image holds, and what its build adds to them.

// packageFolders gives, for each package manager's file, the folder that it installs into. A laptop has that folder, and the repository does not.
var packageFolders = [][2]string{{"package.json", "node_modules"}, {"composer.json", "vendor"}}

var (
	// packagesFolder matches the folders that hold what a build has fetched, and buildOutputFolder also those that hold what it has compiled.
	packagesFolder    = regexp.MustCompile(`/(node_modules|\.?venv|site-packages|vendor|bundle|deps)$`)
	buildOutputFolder = regexp.MustCompile(packagesFolder.String() + `|/(_?build|target|\.next|\.nuxt|\.angular|dist|packs|bin|obj)$`)
	// toolingFile matches what .dockerignore files leave out, and no running program reads.
	toolingFile = regexp.MustCompile(`(?i)^(\.git.*|\.dockerignore|\.vscode|\.idea|.*dockerfile.*|(docker-)?compose.*\.ya?ml|readme.*|licen[cs]e.*|changelog.*)$`)
)

// runsOwnBuild reports whether a service runs the team's code, and not a database that is built only to be set up.
func (s *service) runsOwnBuild() bool { return s.build != nil && s.known.Kind != catalog.Backing }

// imageHolds reports whether the service's Dockerfile copies a bind's source to its target.
func (m *mounter) imageHolds(b *bind) bool {
	build := b.service.build
	if build == nil || build.Remote || !within(b.source, build.Context) || m.isLeftOutOf(build, b.source) {
		return false
	}
	isItsCopy := func(copied dockerfile.Copy) bool {
		from := path.Join(build.Context, copied.From)
		if copied.From == "" || !within(b.source, from) {
			return false
		}
		isFileIntoFolder := !b.isFolder && from == b.source && path.Join(copied.To, path.Base(from)) == b.target()
		return isFileIntoFolder || path.Join(copied.To, workload.PathBelow(b.source, from)) == b.target()
	}
	// The Dockerfile must show it without its base's config too. A source may be unable to read that, and would then wait for a folder image that nobody has pushed.
	if _, known := m.plainCopies[build]; !known {
		plain, _ := dockerfile.Read(build.text, dockerfile.Options{Target: build.Target, Args: build.Args}) // An earlier stage has read it without an error.
		m.plainCopies[build] = plain.Target.Copies
	}
	return slices.ContainsFunc(build.dockerfile.Target.Copies, isItsCopy) && slices.ContainsFunc(m.plainCopies[build], isItsCopy)
}

// isLeftOutOf reports whether a build's .dockerignore has a path of its context.
func (m *mounter) isLeftOutOf(build *Build, name string) bool {
	matcher, known := m.dockerignores[build]
	if !known {
		matcher = m.readDockerignore(build)
		m.dockerignores[build] = matcher
	}
	if name == build.Context {
		return false
	}
	if matcher == nil {
		return true
	}
	if m.budget.SpendText(len(matcher.Patterns()) * (1 + strings.Count(name, "/"))); m.budget.exhausted() {
		return true
	}
	matches, err := matcher.MatchesOrParentMatches(workload.PathBelow(name, build.Context))
	return matches || err != nil
}

// readDockerignore returns nil for a file that is too long or too wrong to judge by.
func (m *mounter) readDockerignore(build *Build) *patternmatcher.PatternMatcher {
	const maxBytes, maxPatterns = 32 << 10, 1000
	_, content, err := m.repository.Text("", build.Dockerfile+".dockerignore")
	if err != nil {
		_, content, _ = m.repository.Text(build.Context, ".dockerignore") // Without the file, nothing is left out.
	}
	m.budget.SpendText(len(content))
	if len(content) > maxBytes || m.budget.exhausted() {
		return nil
	}
	patterns, err := ignorefile.ReadAll(bytes.NewReader(content))
	if err != nil || len(patterns) > maxPatterns {
		return nil
	}
	matcher, _ := patternmatcher.New(patterns)
	return matcher
}

// addUnbuiltFiles adds what .dockerignore keeps out of the image from the top of a bound folder. Under Docker the bind shows that too.
func (m *mounter) addUnbuiltFiles(b *bind) {
	const maxEntries, maxAdded = 256, 32
	entries, _ := m.repository.Entries(b.source) // If the folder cannot be listed, the image's files have to do.
	added := 0
	for _, entry := range entries[:min(len(entries), maxEntries)] {
		source, target := path.Join(b.source, entry.Name()), path.Join(b.target(), entry.Name())
		isPlain := entry.IsDir() || entry.Type().IsRegular()
		if !isPlain || toolingFile.MatchString(entry.Name()) || !m.isLeftOutOf(b.service.build, source) || m.isTaken(b.service, target) || m.isIgnored(source) {
			continue
		}
		files, err := m.commitFiles(b, source, entry.IsDir())
		if added++; err != nil || added > maxAdded {
			m.note(b.at(), "%s is left out, since .dockerignore keeps it out of the image", source)
			return
		}
		m.addPart(b, entry.Name(), files)
	}
}

// addInstalledPackages shows, in a bind of the commit's files, the packages that the Dockerfile has installed at that place.
func (m *mounter) addInstalledPackages(b *bind) {
	s := b.service
	// An image that was given no list of packages has none, and an entry point may take an empty folder for an installed one.
	if !s.runsOwnBuild() || !slices.ContainsFunc(s.build.dockerfile.Target.Copies, func(copied dockerfile.Copy) bool { return within(copied.To, b.target()) }) {
		return
	}
	for _, pair := range packageFolders {
		target := path.Join(b.target(), pair[1])
		if _, _, err := m.repository.Resolve(b.source, pair[0]); err != nil || m.isTaken(s, target) {
			continue
		}
		if name, _, err := m.repository.Resolve(b.source, pair[1]); err == nil && !m.isEmptyFolder(name) {
			continue // The packages are committed.
		}
		m.addPart(b, pair[1], fromOwnImage(v1alpha1.MountPath(target)))
	}
}

// addPart gives one entry of a bound folder its files from another source. Files go into a volume only at a mount's own path, so the entry gets a mount too.
func (m *mounter) addPart(b *bind, name string, files v1alpha1.Files) {
	s := b.service
	files.MountPath = v1alpha1.MountPath(path.Join(b.target(), name))
	if i := slices.IndexFunc(s.mounts, func(mount v1alpha1.Mount) bool { return mount.MountPath == b.mount.MountPath }); i >= 0 && !files.Sealed {
		part := s.mounts[i]
		part.MountPath, part.SubPath = files.MountPath, v1alpha1.RelativePath(path.Join(string(part.SubPath), name))
		s.mounts = append(s.mounts, part)
	}
	m.addCopy(b, files)
}

// isTaken reports whether a service has a mount, a file or a bind at a path.
func (m *mounter) isTaken(s *service, target string) bool {
	return s.mountsAt(target) || slices.ContainsFunc(s.files, func(f v1alpha1.Files) bool { return string(f.MountPath) == target }) ||
		slices.ContainsFunc(m.binds, func(b *bind) bool { return b.service == s && b.target() == target })
}
