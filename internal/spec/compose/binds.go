package compose

import (
	"cmp"
	"encoding/base64"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

var (
	// configuration names the folders that are that even inside a build's context.
	configuration = regexp.MustCompile(`(?i)^(\.?docker|conf(ig)?s?|.*\.d|etc|scripts|certs|initdb|settings)$`)
	fileLike      = regexp.MustCompile(`(^\.env.*|^Caddyfile|\.(db|sqlite3?|log|env|conf|cnf|cfg|ini|json|ya?ml|toml|xml|properties|pem|crt|key|sql|sh|txt|js|py|php))$`)
	codeLike      = regexp.MustCompile(`\.([cm]?[jt]sx?|py|php|rb|go|rs|java|cs|exs?|vue|sh|html?|s?css|sql)$`)
	databaseFile  = regexp.MustCompile(`\.(db|sqlite3?)$`)
	placeholders  = workload.Placeholders
)

const (
	mostEntries = 200
	// fewFiles is as far as a folder of a build's own source is listed.
	fewFiles = 6
)

func (c *converter) mountBind(s *service, entry types.ServiceVolumeConfig, mount v1alpha1.Mount) error {
	at := s.at("volumes", entry.Target)
	name, info, err := c.repository.resolve(c.folder, entry.Source)
	switch {
	case strings.HasSuffix(entry.Source, "docker.sock"), strings.HasSuffix(entry.Source, "podman.sock"):
		return c.fault(at, "a preview has no Docker engine, so it cannot mount its socket. %s", leaveOut)
	case entry.Source == "/etc/localtime", entry.Source == "/etc/timezone":
		c.note(at, "%s is dropped, so the time is UTC unless TZ says otherwise", entry.Source)
	case entry.Source == "/dev/shm":
		c.mountScratch(s, entry.Target, s.ShmSize)
	case errors.Is(err, errOutside), !fs.ValidPath(cmp.Or(name, ".")):
		return c.fault(at, "%s lies outside the repository, and a preview has nothing else. Use a named volume, or a path in the repository", entry.Source)
	case errors.Is(err, errAbsent) && fileLike.MatchString(path.Base(name)):
		c.note(at, "%s is dropped, since the repository lacks that file", entry.Source)
	case errors.Is(err, errAbsent), err == nil && info.IsDir() && (entry.Target == s.known.data || c.Untracked != nil && c.Untracked(name)):
		c.mountAbsent(s, name, mount)
	case err != nil:
		return c.fault(at, "%s cannot be read: %v", entry.Source, err)
	case info.IsDir():
		return c.mountFolder(s, name, entry, mount)
	default:
		content, err := c.content(name)
		if err != nil && s.build != nil && within(name, s.build.Context) {
			c.dropSource(s, entry)
		} else if err != nil {
			return c.fault(at, "%s cannot be mounted: %v. Build it into an image", entry.Source, err)
		} else {
			s.files = append(s.files, v1alpha1.Files{MountPath: mount.MountPath, Content: content})
			c.noteReadOnly(s, entry)
		}
	}
	return nil
}

// mountAbsent takes a folder that the repository lacks for one in which data is kept.
func (c *converter) mountAbsent(s *service, name string, mount v1alpha1.Mount) {
	if strings.HasSuffix(string(mount.MountPath), "initdb.d") {
		c.note(s.at("volumes", string(mount.MountPath)), "%s is dropped, since the repository has no scripts there", name)
		return
	}
	if s.build != nil && slices.Contains(installed, path.Base(name)) {
		c.note(s.at("volumes", string(mount.MountPath)), "%s is dropped: the image must hold what was built", name)
		return
	}
	c.note(s.at("volumes", string(mount.MountPath)), "%s becomes a volume, which starts empty", name)
	c.mount(s, lasting(origin{kind: v1alpha1.OriginFolder, name: name}), mount)
}

func (c *converter) dropSource(s *service, entry types.ServiceVolumeConfig) {
	c.note(s.at("volumes", entry.Target), "the bind of %s is dropped: the image must hold the code", entry.Source)
}

func (c *converter) noteReadOnly(s *service, entry types.ServiceVolumeConfig) {
	if !entry.ReadOnly {
		c.note(s.at("volumes", entry.Target), "%s is mounted read-only. If the service writes there, give it a named volume in compose.preview.yaml", entry.Source)
	}
}

func isConfiguration(folder, target string) bool {
	return configuration.MatchString(path.Base(folder)) || configuration.MatchString(path.Base(target)) || strings.Contains(target, "/etc/")
}

func onlyPlaceholders(paths []string) bool {
	return !slices.ContainsFunc(paths, func(p string) bool { return !slices.Contains(placeholders, path.Base(p)) })
}

// isKeptForData reports whether a folder is there to be written to although it has files, as a .gitkeep among a few of them shows.
func (s *service) isKeptForData(paths []string, mount v1alpha1.Mount, isSource bool) bool {
	target := string(mount.MountPath)
	switch isKept := slices.Contains(paths, ".gitkeep") || slices.Contains(paths, ".keep"); {
	case !isKept || mount.ReadOnly || len(paths) > fewFiles:
		return false
	case isSource: // The image's copy of a database file can be written to, and a mounted one cannot.
		return !s.holdsCode(paths, target) && !slices.ContainsFunc(paths, databaseFile.MatchString)
	default:
		return s.known.data == "" && (isForData(target) || databaseFolder.MatchString(target) || within(target, "/var/lib"))
	}
}

// holdsCode reports whether a bound folder of a build's source may be code that the image has at the target. Without paths, it has too many to list.
func (s *service) holdsCode(paths []string, target string) bool {
	copies := s.build.stage.copies
	mayBeCopied := len(copies) == 0 || slices.ContainsFunc(copies, func(c copied) bool { return c.to == "/" || within(target, c.to) || within(c.to, target) })
	return mayBeCopied && !isForData(target) && (paths == nil || slices.ContainsFunc(paths, codeLike.MatchString))
}

// readFolder gives the files of a folder, which together may have at most this many bytes.
func (c *converter) readFolder(name string, paths []string, most int) (entries []v1alpha1.FileEntry, err error) {
	size := 0
	for _, below := range paths {
		content, err := c.content(path.Join(name, below))
		if err != nil {
			return nil, err
		}
		if size += sizeOf(content); size > most {
			return nil, errTooLarge
		}
		entries = append(entries, v1alpha1.FileEntry{Path: v1alpha1.RelativePath(below), Content: content})
	}
	return entries, nil
}

func (c *converter) mountFolder(s *service, name string, entry types.ServiceVolumeConfig, mount v1alpha1.Mount) error {
	at := s.at("volumes", entry.Target)
	inContext := s.build != nil && within(name, s.build.Context)
	if s.build != nil && within(s.build.Context, name) {
		c.dropSource(s, entry)
		return nil
	}
	isSource := inContext && !isConfiguration(name, entry.Target)
	most, largest := mostEntries, largestFile
	if isSource {
		most = fewFiles
	}
	if inContext {
		largest /= 8 // Several services often mount one such folder, and each has a copy in the spec.
	}
	paths, err := c.repository.list(name, most, func(below string) bool {
		untracked := c.Untracked != nil && c.Untracked(below)
		if untracked && !isSource {
			c.note(at, "%s is left out, since git ignores it", below)
		}
		return untracked
	})
	if err == nil && onlyPlaceholders(paths) {
		c.mountAbsent(s, name, mount)
		return nil
	}
	isData := err == nil && s.isKeptForData(paths, mount, isSource)
	var entries []v1alpha1.FileEntry
	if err == nil && (!isSource || isData) {
		entries, err = c.readFolder(name, paths, largest)
	}
	folder := v1alpha1.Files{MountPath: mount.MountPath, Entries: &entries}
	if isData && err == nil {
		c.note(at, "%s becomes a volume, in which the repository's files are read-only", name)
		c.mount(s, lasting(origin{kind: v1alpha1.OriginFolder, name: name}), mount)
		s.files = append(s.files, workload.SingleFiles(folder)...)
		return nil
	}
	// A volume over a build's code would hide it.
	if !isSource || !s.holdsCode(paths, entry.Target) {
		s.folders = append(s.folders, boundFolder{name, mount})
	}
	switch {
	case isSource && isForData(entry.Target):
		c.note(at, "the bind of %s is dropped, so what is written there is lost on sleep. To keep that, give it a named volume in compose.preview.yaml", entry.Source)
	case isSource, err != nil && inContext:
		c.dropSource(s, entry)
	case err != nil:
		return c.fault(at, "%s cannot be mounted: %v. Give the service a build that copies it into the image", entry.Source, err)
	default:
		s.files = append(s.files, folder)
		c.noteReadOnly(s, entry)
	}
	return nil
}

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

func (c *converter) content(name string) (v1alpha1.Content, error) {
	_, data, info, err := c.repository.file("", name)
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

// makeRoom gives a read-only folder an entry for each mount inside it, which Docker would create.
func (s *service) makeRoom() {
	for _, folder := range s.files {
		reserve := func(at v1alpha1.MountPath, below string) {
			if rest, inside := strings.CutPrefix(string(at), string(folder.MountPath)+"/"); inside && folder.Entries != nil && !workload.HasEntry(folder, rest) {
				*folder.Entries = append(*folder.Entries, v1alpha1.FileEntry{Path: v1alpha1.RelativePath(path.Join(rest, below)), Content: inline(nil)})
			}
		}
		for _, mount := range s.mounts {
			reserve(mount.MountPath, placeholders[0])
		}
		for _, files := range s.files {
			if workload.IsOneFile(files) {
				reserve(files.MountPath, "")
			} else {
				reserve(files.MountPath, placeholders[0])
			}
		}
	}
}

// checkInlineSize blames the service with which the project passes the limit.
func (c *converter) checkInlineSize(s *service) error {
	total := 0
	for _, other := range c.services {
		for _, files := range other.files {
			for _, entry := range workload.Entries(files) {
				total += sizeOf(entry.Content)
			}
		}
	}
	if total > largestFile {
		return c.fault(s.at("volumes"), "with its files the project mounts more than %d KiB. Build the large ones into an image", largestFile>>10)
	}
	return nil
}
