package compose

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/moby/patternmatcher"
	"github.com/moby/patternmatcher/ignorefile"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

// This file knows which of the repository's files a built image holds, and what its build adds to them.

// packageFolders gives, for each package manager's file, the folder that it installs into. A laptop has that folder, and the repository does not.
var packageFolders = [][2]string{{"package.json", "node_modules"}, {"composer.json", "vendor"}}

var (
	// buildOutputFolder matches the folders that hold what a build has fetched or compiled.
	buildOutputFolder = regexp.MustCompile(`/(node_modules|\.?venv|site-packages|vendor|bundle|deps|_?build|target|\.next|\.nuxt|\.angular|dist|packs|bin|obj)$`)
	// toolingFile matches what .dockerignore files leave out, and no running program reads.
	toolingFile = regexp.MustCompile(`(?i)^(\.git.*|\.keep|\.dockerignore|\.devcontainer|\.vscode|\.idea|.*dockerfile.*|(docker-)?compose.*\.ya?ml|readme.*|licen[cs]e.*|changelog.*)$`)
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

// These bound the files and folders that a bind gets one by one, each of which may need a mount, and the folders that are searched for them.
const maxParts, maxMountsWithParts, maxSearchedFolders = 32, 44, 32

// maxLargeParts bounds the parts that are read in vain. A forge may tell a file's size only by sending it, and a source would refuse the commit after 8 MiB.
const maxLargeParts = 6

// addUnbuiltFiles adds what .dockerignore keeps out of the image that gives a bind its files. Under Docker the bind shows that too.
// It takes no folder image for them: most are tests or documents, for whose sake no CI should have to push one.
func (m *mounter) addUnbuiltFiles(b *bind) {
	if !b.isInImage {
		return
	}
	var lacking []string
	for i, part := range m.unbuiltParts(b) {
		var files v1alpha1.Files
		fits := i < maxParts && max(len(b.service.mounts), len(b.service.files)) < maxMountsWithParts && m.largeParts.Len() < maxLargeParts
		if fits {
			if files, fits = m.unbuiltFiles(b, part); !fits {
				m.largeParts.Insert(path.Join(b.source, part.name))
			}
		}
		if fits {
			m.addPart(b, part.name, files)
		} else {
			lacking = append(lacking, part.name)
		}
	}
	if len(lacking) > 0 {
		m.note(b.at(), "it lacks %s, which .dockerignore keeps out of the image, and the spec cannot hold. Bind what the service needs by itself, or take it out of .dockerignore", firstFew(lacking))
	}
}

// part is a file or a folder in a bound folder, by its path from there.
type part struct {
	name     string
	isFolder bool
}

// unbuiltParts lists what .dockerignore leaves out of a bound folder, from the top down. It enters only the folders in which a pattern can match.
func (m *mounter) unbuiltParts(b *bind) (parts []part) {
	const maxEntries = 256
	build, queue := b.service.build, []string{"."}
	for next := 0; next < len(queue) && !m.budget.exhausted(); next++ {
		if next == maxSearchedFolders {
			m.explain(b.at(), "only its first %d folders are searched for what .dockerignore keeps out of the image", maxSearchedFolders)
			break
		}
		folder := path.Join(b.source, queue[next])
		if m.isIgnored(folder) {
			continue
		}
		entries, _ := m.repository.Entries(folder) // If the folder cannot be listed, the image's files have to do.
		for _, entry := range entries[:min(len(entries), maxEntries)] {
			name := path.Join(queue[next], entry.Name())
			switch source := path.Join(b.source, name); {
			case !entry.IsDir() && !entry.Type().IsRegular(), toolingFile.MatchString(entry.Name()), m.isTaken(b.service, path.Join(b.target(), name)):
			case !m.isLeftOutOf(build, source):
				if entry.IsDir() && m.mayLeaveOutBelow(build, source) {
					queue = append(queue, name)
				}
			case len(parts) < 2*maxParts && !m.isIgnored(source):
				parts = append(parts, part{name, entry.IsDir()})
			}
		}
	}
	return parts
}

// mayLeaveOutBelow reports whether a pattern of a build's .dockerignore can match inside a folder that the image has.
func (m *mounter) mayLeaveOutBelow(build *Build, folder string) bool {
	steps := strings.Split(workload.PathBelow(folder, build.Context), "/")
	return slices.ContainsFunc(m.dockerignores[build].Patterns(), func(pattern *patternmatcher.Pattern) bool {
		for i, step := range strings.Split(pattern.String(), "/") {
			if i == len(steps) || strings.Contains(step, "**") {
				return !pattern.Exclusion()
			}
			if matches, _ := path.Match(step, steps[i]); !matches {
				break
			}
		}
		return false
	})
}

// unbuiltFiles gives a part's files, if the spec can hold them.
func (m *mounter) unbuiltFiles(b *bind, p part) (files v1alpha1.Files, fits bool) {
	var err error
	switch source := path.Join(b.source, p.name); {
	case !p.isFolder:
		files, err = m.inlineFile(source)
	case m.isEmptyFolder(source): // The build may have filled it.
		files = fromOwnImage(v1alpha1.MountPath(path.Join(b.target(), p.name)))
	default:
		files, err = m.inlineFolder(b, source)
	}
	return files, err == nil && !slices.ContainsFunc(workload.Entries(files), func(entry v1alpha1.FileEntry) bool {
		return strings.HasPrefix(ptr.Deref(entry.Text, ""), change.LFSPointer)
	})
}

// copiesInto reports whether a service's Dockerfile copies anything to a folder, or below it.
func (s *service) copiesInto(target string) bool {
	return s.build != nil && slices.ContainsFunc(s.build.dockerfile.Target.Copies, func(copied dockerfile.Copy) bool { return within(copied.To, target) })
}

// addBuiltFolders shows, in a bind of the commit's files, what the Dockerfile has installed or compiled at that place.
func (m *mounter) addBuiltFolders(b *bind) {
	s := b.service
	// An image that was given no list of packages has none, and an entry point may take an empty folder for an installed one.
	if !s.runsOwnBuild() || !s.copiesInto(b.target()) {
		return
	}
	var names []string
	for _, pair := range packageFolders {
		if _, _, err := m.repository.Resolve(b.source, pair[0]); err == nil {
			names = append(names, pair[1])
		}
	}
	for _, copied := range s.build.dockerfile.Target.Copies {
		if copied.From == "" && path.Dir(copied.To) == b.target() && buildOutputFolder.MatchString(copied.To) {
			names = append(names, path.Base(copied.To))
		}
	}
	for _, name := range names {
		source, _, err := m.repository.Resolve(b.source, name)
		isCommitted := err == nil && !m.isEmptyFolder(source)
		if target := path.Join(b.target(), name); !isCommitted && !m.isTaken(s, target) {
			m.addPart(b, name, fromOwnImage(v1alpha1.MountPath(target)))
		}
	}
}

// addPart gives a part of a bound folder its files from another source. Files go into a volume only at a mount's own path, so the part gets a mount too.
func (m *mounter) addPart(b *bind, name string, files v1alpha1.Files) {
	s := b.service
	files.MountPath = v1alpha1.MountPath(path.Join(b.target(), name))
	if i := slices.IndexFunc(s.mounts, func(mount v1alpha1.Mount) bool { return mount.MountPath == b.mount.MountPath }); i >= 0 && !files.Sealed {
		mount := s.mounts[i]
		mount.MountPath, mount.SubPath = files.MountPath, v1alpha1.RelativePath(path.Join(string(mount.SubPath), name))
		s.mounts = append(s.mounts, mount)
	}
	m.addCopy(b, files)
}

// isTaken reports whether a service has a mount, a file or a bind at a path.
func (m *mounter) isTaken(s *service, target string) bool {
	return s.mountsAt(target) || slices.ContainsFunc(s.files, func(f v1alpha1.Files) bool { return string(f.MountPath) == target }) ||
		slices.ContainsFunc(m.binds, func(b *bind) bool { return b.service == s && b.target() == target })
}
