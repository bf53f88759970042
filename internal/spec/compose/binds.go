package compose

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
	"neuralops.ca/preview-operator/internal/spec/compose/repository"
)

var (
	// configFolderName matches the folders that hold configuration and not source code, even inside a build's context.
	configFolderName = regexp.MustCompile(`(?i)^(\.?docker|conf(ig)?s?|.*\.d|etc|scripts|certs|initdb|settings)$`)
	// fileName matches a name that is most likely a file's, for a bind whose source the repository lacks.
	fileName         = regexp.MustCompile(`(^\.env.*|^Caddyfile|\.(db|sqlite3?|log|env|conf|cnf|cfg|ini|json|ya?ml|toml|xml|properties|pem|crt|key|sql|sh|txt|js|py|php))$`)
	codeFileName     = regexp.MustCompile(`\.([cm]?[jt]sx?|py|php|rb|go|rs|java|cs|exs?|vue|sh|html?|s?css|sql)$`)
	databaseFileName = regexp.MustCompile(`\.(db|sqlite3?)$`)
)

const (
	maxFolderFiles = 200
	// maxSourceFolderFiles is for a folder of a build's own source. One with more files is taken for code, and is not listed further.
	maxSourceFolderFiles = 6
)

// mountBind turns a bind into inline files or a volume, or drops it where the image holds the files.
func (c *converter) mountBind(s *service, entry types.ServiceVolumeConfig, mount v1alpha1.Mount) error {
	at := s.at("volumes", entry.Target)
	name, info, err := c.repository.Resolve(c.folder, entry.Source)
	switch {
	case strings.HasSuffix(entry.Source, "docker.sock"), strings.HasSuffix(entry.Source, "podman.sock"):
		return c.errorAt(at, "a preview has no Docker engine, so it cannot mount its socket. %s", leaveOutAdvice)
	case entry.Source == "/etc/localtime", entry.Source == "/etc/timezone":
		c.note(at, "%s is dropped, so the time is UTC unless TZ says otherwise", entry.Source)
	case entry.Source == "/dev/shm":
		c.mountScratch(s, entry.Target, s.ShmSize)
	case errors.Is(err, repository.ErrOutside), !fs.ValidPath(cmp.Or(name, ".")):
		return c.errorAt(at, "%s lies outside the repository, and a preview has nothing else. Use a named volume, or a path in the repository", entry.Source)
	case errors.Is(err, repository.ErrAbsent) && fileName.MatchString(path.Base(name)):
		c.note(at, "%s is dropped, since the repository lacks that file", entry.Source)
	case errors.Is(err, repository.ErrAbsent), err == nil && info.IsDir() && (entry.Target == s.known.DataFolder || c.Untracked != nil && c.Untracked(name)):
		c.mountDataFolder(s, name, mount)
	case err != nil:
		return c.errorAt(at, "%s cannot be read: %v", entry.Source, err)
	case info.IsDir():
		return c.mountFolder(s, name, entry, mount)
	default:
		content, err := c.readInline(name)
		if err != nil && s.build != nil && within(name, s.build.Context) {
			c.noteDroppedSource(s, entry)
		} else if err != nil {
			return c.errorAt(at, "%s cannot be mounted: %v. Build it into an image", entry.Source, err)
		} else {
			s.files = append(s.files, v1alpha1.Files{MountPath: mount.MountPath, Content: content})
			c.noteReadOnly(s, entry)
		}
	}
	return nil
}

// mountDataFolder handles the bind of a folder that has no files in the repository. Most often the service keeps its data there, so it becomes a volume.
func (c *converter) mountDataFolder(s *service, name string, mount v1alpha1.Mount) {
	if strings.HasSuffix(string(mount.MountPath), "initdb.d") {
		c.note(s.at("volumes", string(mount.MountPath)), "%s is dropped, since the repository has no scripts there", name)
		return
	}
	if s.build != nil && slices.Contains(buildOutputFolders, path.Base(name)) {
		c.note(s.at("volumes", string(mount.MountPath)), "%s is dropped: the image must hold what was built", name)
		return
	}
	c.note(s.at("volumes", string(mount.MountPath)), "%s becomes a volume, which starts empty", name)
	c.mount(s, lastingVolume(origin{kind: v1alpha1.OriginFolder, name: name}), mount)
}

func (c *converter) noteDroppedSource(s *service, entry types.ServiceVolumeConfig) {
	c.note(s.at("volumes", entry.Target), "the bind of %s is dropped: the image must hold the code", entry.Source)
}

func (c *converter) noteReadOnly(s *service, entry types.ServiceVolumeConfig) {
	if !entry.ReadOnly {
		c.note(s.at("volumes", entry.Target), "%s is mounted read-only. If the service writes there, give it a named volume in compose.preview.yaml", entry.Source)
	}
}

func isConfiguration(folder, target string) bool {
	return configFolderName.MatchString(path.Base(folder)) || configFolderName.MatchString(path.Base(target)) || strings.Contains(target, "/etc/")
}

func onlyKeeperFiles(paths []string) bool {
	return !slices.ContainsFunc(paths, func(p string) bool { return !slices.Contains(workload.KeeperFiles, path.Base(p)) })
}

// isSeededDataFolder reports whether a folder is there to be written to although it has files. A .gitkeep among a few files shows that.
func (s *service) isSeededDataFolder(paths []string, mount v1alpha1.Mount, isSource bool) bool {
	target := string(mount.MountPath)
	switch isKept := slices.Contains(paths, ".gitkeep") || slices.Contains(paths, ".keep"); {
	case !isKept || mount.ReadOnly || len(paths) > maxSourceFolderFiles:
		return false
	case isSource: // The image's copy of a database file can be written to, and a mounted one cannot.
		return !s.holdsCode(paths, target) && !slices.ContainsFunc(paths, databaseFileName.MatchString)
	default:
		return s.known.DataFolder == "" && (isDataFolderName(target) || databaseFolder.MatchString(target) || within(target, "/var/lib"))
	}
}

// holdsCode reports whether a bound folder of a build's source may be code that the image has at the target. paths is nil if the folder has too many files to list.
func (s *service) holdsCode(paths []string, target string) bool {
	copies := s.build.dockerfile.Target.Copies
	mayBeCopied := len(copies) == 0 || slices.ContainsFunc(copies, func(c dockerfile.Copy) bool { return c.To == "/" || within(target, c.To) || within(c.To, target) })
	return mayBeCopied && !isDataFolderName(target) && (paths == nil || slices.ContainsFunc(paths, codeFileName.MatchString))
}

// readFolder gives the files of a folder, which together may have at most this many bytes.
func (c *converter) readFolder(name string, paths []string, maxBytes int) (entries []v1alpha1.FileEntry, err error) {
	size := 0
	for _, below := range paths {
		content, err := c.readInline(path.Join(name, below))
		if err != nil {
			return nil, err
		}
		if size += sizeOf(content); size > maxBytes {
			return nil, repository.ErrTooLarge
		}
		entries = append(entries, v1alpha1.FileEntry{Path: v1alpha1.RelativePath(below), Content: content})
	}
	return entries, nil
}

// mountFolder handles the bind of a folder that the repository has.
func (c *converter) mountFolder(s *service, name string, entry types.ServiceVolumeConfig, mount v1alpha1.Mount) error {
	at := s.at("volumes", entry.Target)
	inContext := s.build != nil && within(name, s.build.Context)
	if s.build != nil && within(s.build.Context, name) {
		c.noteDroppedSource(s, entry)
		return nil
	}
	isSource := inContext && !isConfiguration(name, entry.Target)
	limit, maxBytes := maxFolderFiles, repository.MaxFileBytes
	if isSource {
		limit = maxSourceFolderFiles
	}
	if inContext {
		maxBytes /= 8 // Several services often mount one such folder, and each has a copy in the spec.
	}
	paths, err := c.repository.List(name, limit, func(below string) bool {
		untracked := c.Untracked != nil && c.Untracked(below)
		if untracked && !isSource {
			c.note(at, "%s is left out, since git ignores it", below)
		}
		return untracked
	})
	if err == nil && onlyKeeperFiles(paths) {
		c.mountDataFolder(s, name, mount)
		return nil
	}
	isData := err == nil && s.isSeededDataFolder(paths, mount, isSource)
	var entries []v1alpha1.FileEntry
	if err == nil && (!isSource || isData) {
		entries, err = c.readFolder(name, paths, maxBytes)
	}
	folder := v1alpha1.Files{MountPath: mount.MountPath, Entries: &entries}
	if isData && err == nil {
		c.note(at, "%s becomes a volume, in which the repository's files are read-only", name)
		c.mount(s, lastingVolume(origin{kind: v1alpha1.OriginFolder, name: name}), mount)
		s.files = append(s.files, workload.SingleFiles(folder)...)
		return nil
	}
	// An earlier commit may have made the folder a volume, which the preview then keeps. Over a build's code, a volume would hide that code.
	if !isSource || !s.holdsCode(paths, entry.Target) {
		s.boundFolders = append(s.boundFolders, boundFolder{name, mount})
	}
	switch {
	case isSource && isDataFolderName(entry.Target):
		c.note(at, "the bind of %s is dropped, so what is written there is lost on sleep. To keep that, give it a named volume in compose.preview.yaml", entry.Source)
	case isSource, err != nil && inContext:
		c.noteDroppedSource(s, entry)
	case err != nil:
		return c.errorAt(at, "%s cannot be mounted: %v. Give the service a build that copies it into the image", entry.Source, err)
	default:
		s.files = append(s.files, folder)
		c.noteReadOnly(s, entry)
	}
	return nil
}
