package compose

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"github.com/moby/patternmatcher"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

const (
	maxVolumes = 20
	maxMounts  = 60
)

var sizeForm = regexp.MustCompile(`^[1-9][0-9]{0,8}([kMGT]|[KMGT]i)$`)

// mounter holds what mountVolumes knows while it runs.
type mounter struct {
	*converter
	binds []*bind
	// secrets lists the files of Compose secrets, which stay private in a bound folder too.
	secrets                    []string
	inlineBytes, searchedBytes int
	// largeParts holds the paths of the parts of binds that the spec could not hold.
	largeParts sets.Set[string]
	// ignored caches Untracked, since each answer costs the plugin a process.
	ignored       map[string]bool
	dockerignores map[*Build]*patternmatcher.PatternMatcher
	plainCopies   map[*Build][]dockerfile.Copy
}

func (m *mounter) isIgnored(name string) bool {
	if _, known := m.ignored[name]; !known {
		m.ignored[name] = m.Untracked != nil && m.Untracked(name)
	}
	return m.ignored[name]
}

// mountVolumes fills in each service's mounts and files, and the project's volumes.
func (c *converter) mountVolumes() error {
	m := &mounter{
		converter: c, largeParts: sets.New[string](), ignored: map[string]bool{},
		dockerignores: map[*Build]*patternmatcher.PatternMatcher{}, plainCopies: map[*Build][]dockerfile.Copy{},
	}
	for _, s := range c.services {
		if err := cmp.Or(c.checkCount(s.at("volumes"), "mounts", len(s.Volumes)+len(s.Tmpfs), maxMounts), c.checkCount(s.at("secrets"), "secrets and configs", len(s.Secrets)+len(s.Configs), maxMounts)); err != nil {
			return err
		}
	}
	m.secrets = c.secretFiles()
	entries := map[*service][]volumeEntry{}
	for _, s := range c.services {
		if err := c.listEntries(s, entries); err != nil {
			return err
		}
		if err := m.mountAllOf(s, entries[s]); err != nil {
			return err
		}
	}
	if err := m.placeBinds(); err != nil {
		return err
	}
	c.mergeNestedFolders()
	c.chooseFillers()
	for _, s := range c.services {
		m.addImageVolumes(s)
		m.movePostgresData(s)
		if err := cmp.Or(c.checkCount(s.at("volumes"), "mounted files", len(s.files), 128), c.checkCount(s.at("volumes"), "mounts", len(s.mounts), 64)); err != nil {
			return err
		}
	}
	return c.checkVolumes()
}

func (m *mounter) mountAllOf(s *service, entries []volumeEntry) error {
	for _, entry := range entries {
		if err := m.mountEntry(s, entry); err != nil {
			return err
		}
	}
	for _, entry := range s.Tmpfs {
		target, options, _ := strings.Cut(entry, ":")
		var size types.UnitBytes
		for option := range strings.SplitSeq(options, ",") {
			if text, is := strings.CutPrefix(option, "size="); is {
				_ = size.DecodeMapstructure(text) // A size that is no number of bytes, such as 50%, sets no limit.
			}
		}
		m.mountTmpfs(s, target, size)
	}
	if s.ShmSize > 0 && !s.mountsAt("/dev/shm") {
		m.mountTmpfs(s, "/dev/shm", s.ShmSize)
	}
	return m.mountConfigsAndSecrets(s)
}

// mountEntry handles one entry of a service's volumes.
func (m *mounter) mountEntry(s *service, entry volumeEntry) error {
	at := s.at("volumes", entry.Target)
	if !path.IsAbs(entry.Target) || entry.Target == "/" {
		return m.errorAt(at, "%q must be an absolute path below /", entry.Target)
	}
	mount := v1alpha1.Mount{MountPath: v1alpha1.MountPath(entry.Target), ReadOnly: entry.ReadOnly}
	switch entry.Type {
	case types.VolumeTypeBind:
		return m.addBind(s, entry.ServiceVolumeConfig, mount)
	case types.VolumeTypeTmpfs:
		m.mountTmpfs(s, entry.Target, ptr.Deref(entry.Tmpfs, types.ServiceVolumeTmpfs{}).Size)
		return nil
	case types.VolumeTypeVolume:
		options := ptr.Deref(entry.Volume, types.ServiceVolumeVolume{})
		if mount.Fill = !options.NoCopy && entry.owner == s; entry.Source == "" {
			m.mountAnonymous(s, entry.owner, mount)
			return nil
		}
		mount.SubPath = v1alpha1.RelativePath(options.Subpath)
		return m.mountNamed(s, entry.Source, mount)
	default:
		return m.errorAt(at, "a mount of type %s is not supported. %s", entry.Type, leaveOutAdvice)
	}
}

// mountAnonymous mounts one of the owner's own volumes. The owner is another service only by volumes_from.
func (m *mounter) mountAnonymous(s, owner *service, mount v1alpha1.Mount) {
	target := string(mount.MountPath)
	if s.runsOwnBuild() && mount.Fill && buildOutputFolder.MatchString(target) && !m.lendsVolumes(s) {
		m.explain(s.at("volumes", target), "%s starts with the image's files in each pod, since it holds only what a build makes", target)
		m.mountScratch(s, v1alpha1.Volume{Medium: v1alpha1.MediumDisk}, mount)
		return
	}
	s.followImage(mount)
	want := lastingVolume(owner.anonymousOrigin(target))
	if buildOutputFolder.MatchString(target) {
		want.Size = workload.LargeVolumeSize
	}
	m.mount(s, want, mount)
}

// followImage has a volume take each new image's files even after the service has written there. Fill alone would keep the first commit's code for good.
func (s *service) followImage(mount v1alpha1.Mount) {
	if s.runsOwnBuild() && mount.Fill && !isDatabaseMount(mount) {
		s.files = append(s.files, fromOwnImage(mount.MountPath))
	}
}

func (m *mounter) mountNamed(s *service, name string, mount v1alpha1.Mount) error {
	config, declared := m.project.Volumes[name]
	if !declared {
		return m.errorAt(s.at("volumes", name), "there is no volume named %q. Declare it below volumes: at the top, or start a path with ./", name)
	}
	if config.Name != m.project.Name+"_"+name {
		m.explicitVolumeNames = append(m.explicitVolumeNames, config.Name)
	}
	want := lastingVolume(m.namedOrigin(cmp.Or(config.Name, m.project.Name+"_"+name)))
	if buildOutputFolder.MatchString(string(mount.MountPath)) {
		want.Size = workload.LargeVolumeSize
		s.followImage(mount)
	}
	given := volumeSettings{Size: want.Size}
	if err := decodeStrictly(config.Extensions[extension], &given); err != nil || !sizeForm.MatchString(given.Size) {
		return m.errorAt(keyPath{"volumes", name, extension}, "the %s of a volume takes only a size, such as 5Gi", extension)
	}
	if want.Size = given.Size; bool(config.External) || len(config.DriverOpts) > 0 {
		m.note(keyPath{"volumes", name}, "the volume %s is the preview's own, and has none of the files that it has on your machine", name)
	}
	m.mount(s, want, mount)
	return nil
}

// checkVolumes refuses too many volumes, or two with one name. The error is at the first service that mounts the volume.
func (c *converter) checkVolumes() error {
	for i, v := range c.volumes {
		at := c.services[slices.IndexFunc(c.services, func(s *service) bool {
			return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool { return m.Volume == v.Name })
		})].at("volumes")
		if slices.ContainsFunc(c.volumes[:i], func(other volume) bool { return other.Name == v.Name }) {
			return c.errorAt(at, "two volumes would both be named %s. Rename the one that has this key", v.Name)
		}
		if i == maxVolumes {
			return c.checkCount(at, "volumes", len(c.volumes), maxVolumes)
		}
	}
	return nil
}

// mount adds a volume to a service, and to the spec unless it is there.
func (c *converter) mount(s *service, want volume, mount v1alpha1.Mount) {
	if i := slices.IndexFunc(c.volumes, func(v volume) bool { return v.Name == want.Name && v.origin == want.origin }); i < 0 {
		c.volumes = append(c.volumes, want)
	} else if want.Medium == "" {
		c.volumes[i].Size = workload.LargerSize(c.volumes[i].Size, want.Size) // Two keys may name the same volume.
	}
	mount.Volume = want.Name
	s.mounts = append(s.mounts, mount)
}

func lastingVolume(from origin) volume {
	return volume{v1alpha1.Volume{Name: from.volumeName(), Size: workload.DefaultVolumeSize}, from}
}

func (c *converter) mountTmpfs(s *service, target string, size types.UnitBytes) {
	want := v1alpha1.Volume{Medium: v1alpha1.MediumMemory}
	if size > 0 {
		want.Size = resource.NewQuantity(int64(size), resource.BinarySI).String()
	}
	// Fill gives a tmpfs the mode 1777. Shared memory does without, so that a database needs no helper for it.
	c.mountScratch(s, want, v1alpha1.Mount{MountPath: v1alpha1.MountPath(target), Fill: target != "/dev/shm"})
}

// mountScratch mounts scratch space. All of one medium and size share an entry of spec.volumes, since each pod gets its own anyway.
func (c *converter) mountScratch(s *service, want v1alpha1.Volume, mount v1alpha1.Mount) {
	name := workload.ScratchPrefix
	if want.Medium == v1alpha1.MediumDisk {
		name += "-disk"
	} else if want.Size != "" {
		if name += "-" + strings.ToLower(want.Size); new(resource.MustParse(want.Size)).Value() < 100 {
			name += "b" // Otherwise tmpfs-2 could be a size, or the suffix that unique adds.
		}
	}
	// Two mounts in one pod need two entries, or they would be the same folder.
	want.Name = v1alpha1.ShortName(unique(name, func(name string) bool {
		return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool { return string(m.Volume) == name })
	}))
	c.mount(s, volume{Volume: want}, mount)
}

func (s *service) mountsAt(target string) bool {
	return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool { return string(m.MountPath) == target })
}

// writesVolume reports whether the files give a service a volume for its data. An image's VOLUME, and a bind of the commit's files, say nothing of what it is for.
func (c *converter) writesVolume(s *service) bool {
	return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool {
		isLasting := slices.ContainsFunc(c.volumes, func(v volume) bool { return v.Name == m.Volume && v.Medium == "" })
		isStated := slices.ContainsFunc(s.Volumes, func(entry types.ServiceVolumeConfig) bool { return path.Clean(entry.Target) == string(m.MountPath) })
		hasFiles := slices.ContainsFunc(s.files, func(f v1alpha1.Files) bool {
			return f.MountPath == m.MountPath && (f.Entries == nil || len(*f.Entries) > 0)
		})
		return !m.ReadOnly && isLasting && isStated && !hasFiles
	})
}

// within reports whether a path is the folder itself, or lies below it.
func within(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}
