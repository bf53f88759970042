package compose

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/compose/repository"
)

// This file decides where a bind lies: in a lasting volume if any service writes there, and otherwise in each pod. bind_files.go finds its files.

var (
	// configTarget matches the paths from which any program only reads, and knownConfigTarget those of the well-known images.
	configTarget      = regexp.MustCompile(`/etc(/|$)|\.d(/|$)`)
	knownConfigTarget = regexp.MustCompile(`/(conf|config|pipeline)(/|$)`)
	databaseFileName  = regexp.MustCompile(`(?i).\.(db|sqlite3?|duckdb|rdb)$|^(db|data|database|store)\.(json|csv|txt)$`)
	// fileName matches a name that is most likely a file's, for a bind whose source the repository lacks.
	fileName = regexp.MustCompile(`(^\.env.*|^Caddyfile|\.(log|env|conf|cnf|cfg|ini|json|ya?ml|toml|xml|properties|pem|crt|key|sql|sh|txt|js|py|php|jar|war|pfx|p12|jks))$`)
)

// maxBinds bounds the work of comparing each bind with every other.
const maxBinds = 500

// bind is a path of the repository in a service's container.
type bind struct {
	service *service
	// source is the path from the root, and stated is how the file writes it.
	source, stated string
	mount          v1alpha1.Mount
	isFolder       bool
	// isEmpty is true if the repository has nothing there, or only the files that keep a folder in Git.
	isEmpty bool
	// example stands in for a file that the repository lacks.
	example envFile
	// lasts is true if it lies in a lasting volume, and isInImage if the service's own image gives a folder its files.
	lasts, isInImage bool
}

func (b *bind) target() string { return string(b.mount.MountPath) }
func (b *bind) at() keyPath    { return b.service.at("volumes", b.target()) }

// addBind records a bind for placeBinds, unless it is one that needs nothing of the repository.
func (m *mounter) addBind(s *service, entry types.ServiceVolumeConfig, mount v1alpha1.Mount) error {
	name, info, err := m.repository.Resolve(m.folder, entry.Source)
	b := &bind{service: s, source: name, stated: entry.Source, mount: mount}
	switch isAbsent := errors.Is(err, repository.ErrAbsent); {
	case entry.Source == "/etc/localtime", entry.Source == "/etc/timezone":
		m.explain(b.at(), "%s is dropped, so the time is UTC unless TZ says otherwise", entry.Source)
		return nil
	case entry.Source == "/dev/shm":
		m.mountTmpfs(s, entry.Target, s.ShmSize)
		return nil
	case errors.Is(err, repository.ErrOutside), !fs.ValidPath(cmp.Or(name, ".")), isAbsent && name == "":
		return m.errorAt(b.at(), "%s lies outside the repository, and a preview has no Docker engine or other part of your machine. For files, use a named volume or a path in the repository. "+
			"Otherwise take it out in compose.preview.yaml, or leave the service out with %s: {skip: true}", entry.Source, extension)
	case (isAbsent || err == nil && info.IsDir()) && b.isDataFolder():
		b.isFolder, b.isEmpty = true, isAbsent || m.holdsNothingShared(name)
	case isAbsent && databaseFileName.MatchString(path.Base(name)):
		b.isEmpty = true
	case isAbsent && fileName.MatchString(path.Base(name)):
		if b.example, _ = m.readExample("", examplesOf(name)); !b.example.isExample {
			m.note(b.at(), "%s is dropped, since the repository lacks that file", entry.Source)
			return nil
		}
		m.note(b.at(), "%s stands in for %s, which the repository lacks", b.example.name, entry.Source)
	case isAbsent:
		b.isFolder, b.isEmpty = true, true
	case err != nil:
		return m.errorAt(b.at(), "%s cannot be read: %v", entry.Source, err)
	case info.IsDir():
		b.isFolder, b.isEmpty = true, m.isEmptyFolder(name)
	case databaseFileName.MatchString(path.Base(name)) && !mount.ReadOnly && m.isPrivate(name):
		m.note(b.at(), "%s starts empty, since what it holds on this machine is private. Commit it to share its rows", entry.Source)
		b.isEmpty = true
	}
	m.binds = append(m.binds, b)
	return m.checkCount(b.at(), "binds", len(m.binds), maxBinds)
}

func (m *mounter) isEmptyFolder(name string) bool {
	if m.isIgnored(name) {
		return true
	}
	listing, err := m.repository.Walk(name, len(workload.KeeperFiles), 0, m.isIgnored)
	return err == nil && !slices.ContainsFunc(listing.Files, func(file string) bool { return !slices.Contains(workload.KeeperFiles, file) })
}

// isDataFolder reports whether a bind is where a well-known database keeps its files.
func (b *bind) isDataFolder() bool {
	return b.target() == b.service.known.DataFolder || slices.Contains(catalog.DatabaseFolders, b.target())
}

// holdsNothingShared reports whether a folder is empty but for this machine's own files, which Git may have been neither given nor told to ignore.
func (m *mounter) holdsNothingShared(name string) bool {
	if m.isEmptyFolder(name) {
		return true
	}
	entries, _ := m.repository.Entries(name) // A database may let only its own user list the folder.
	return m.isOnLaptop() && !slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !entry.IsDir() && !slices.Contains(workload.KeeperFiles, entry.Name()) && !m.isPrivate(path.Join(name, entry.Name()))
	})
}

// isSeed reports whether a bind holds the scripts with which a database fills itself at its first start.
func (b *bind) isSeed() bool { return workload.IsSeedPath(b.mount.MountPath) }

func (b *bind) isConfiguration() bool { return b.service.isConfiguration(b.target()) }

// isConfiguration reports whether a service only reads from a folder of its container.
func (s *service) isConfiguration(target string) bool {
	return configTarget.MatchString(target) || s.known.Kind != catalog.Unknown && s.known.Kind != catalog.Server && knownConfigTarget.MatchString(target)
}

// isWritten reports whether a service may write something in a bind that has to last, or that another service reads.
func (b *bind) isWritten(all []*bind) bool {
	switch {
	case b.mount.ReadOnly || b.isSeed():
		return false
	case !b.isFolder:
		return databaseFileName.MatchString(path.Base(b.source))
	case b.isEmpty || !b.isConfiguration():
		return true
	default: // One service may write another's configuration, as certbot does for nginx.
		return slices.ContainsFunc(all, func(other *bind) bool { return other.service != b.service && other.source == b.source })
	}
}

// mustSee reports whether a bind has to show what is written through another. Configuration that merely lies
// inside the other stays out of its volume, or each proxy and database would be tied to the app's code.
func (b *bind) mustSee(written *bind) bool {
	if !b.isFolder {
		return b.source == written.source || within(b.source, written.source) && databaseFileName.MatchString(path.Base(b.source))
	}
	return within(written.source, b.source) || within(b.source, written.source) && !b.isSeed() && (b.isEmpty || !b.isConfiguration())
}

// placeBinds gives each bind its volume, if it needs one, and its files.
func (m *mounter) placeBinds() error {
	var written []*bind
	for _, b := range m.binds {
		if b.isWritten(m.binds) {
			written = append(written, b)
		}
	}
	for _, b := range m.binds {
		if b.lasts = slices.ContainsFunc(written, b.mustSee); b.lasts {
			m.mountLasting(b)
		} else if b.isFolder && !b.isSeed() {
			b.service.boundFolders = append(b.service.boundFolders, boundFolder{b.source, b.mount})
		}
	}
	// The spec has little room. It goes first to single files and to configuration, whose texts name ports, and which should need no registry.
	for _, isItsTurn := range []func(*bind) bool{
		func(b *bind) bool { return !b.isFolder },
		func(b *bind) bool { return b.isFolder && !b.lasts },
		func(b *bind) bool { return b.isFolder && b.lasts },
	} {
		for _, b := range m.binds {
			if !isItsTurn(b) {
				continue
			}
			if err := m.addBindFiles(b); err != nil {
				return err
			}
		}
	}
	// A bind can do without these, so they get only the room and the reads that are left.
	for _, add := range []func(*bind){m.addEnvFile, m.addUnbuiltFiles} {
		for _, b := range m.binds {
			if b.isFolder && !b.isEmpty {
				add(b)
			}
		}
	}
	return nil
}

// mountLasting mounts the volume of a bind's folder. The parts of a build's own source share one, since a project may bind dozens of them.
func (m *mounter) mountLasting(b *bind) {
	root, mount := b.source, b.mount
	if !b.isFolder {
		root = path.Dir(b.source)
	} else if build := b.service.build; build != nil && !b.isEmpty && !build.Remote && within(b.source, build.Context) {
		root = build.Context
	}
	mount.SubPath = v1alpha1.RelativePath(workload.PathBelow(b.source, root))
	want := lastingVolume(origin{kind: v1alpha1.OriginFolder, name: root})
	if b.isFolder && !b.isEmpty && b.service.known.Kind != catalog.Backing {
		want.Size = workload.LargeVolumeSize
	}
	m.mount(b.service, want, mount)
	m.explain(b.at(), "%s is a volume, which keeps what is written there and gets each commit's files", b.stated)
}
