package compose

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

const maxVolumes = 20

var sizeForm = regexp.MustCompile(`^[1-9][0-9]{0,8}([kMGT]|[KMGT]i)$`)

// mount adds a volume to a service, and to the spec unless it is there.
func (c *converter) mount(s *service, want volume, mount v1alpha1.Mount) {
	if i := slices.IndexFunc(c.volumes, func(v volume) bool { return v.Name == want.Name && v.origin == want.origin }); i < 0 {
		c.volumes = append(c.volumes, want)
	} else if want.Medium == "" && new(resource.MustParse(want.Size)).Cmp(resource.MustParse(c.volumes[i].Size)) > 0 {
		c.volumes[i].Size = want.Size // Two keys may name the same volume, which then gets the larger size.
	}
	mount.Volume = want.Name
	s.mounts = append(s.mounts, mount)
}

func lastingVolume(from origin) volume {
	return volume{v1alpha1.Volume{Name: from.volumeName(), Size: workload.DefaultVolumeSize}, from}
}

// mountScratch mounts a tmpfs. All of one size share an entry of spec.volumes, since each pod gets a tmpfs of its own anyway.
func (c *converter) mountScratch(s *service, target string, size types.UnitBytes) {
	want, name := v1alpha1.Volume{Medium: v1alpha1.MediumMemory}, workload.ScratchPrefix
	if size > 0 {
		want.Size = resource.NewQuantity(int64(size), resource.BinarySI).String()
		if name += "-" + strings.ToLower(want.Size); size < 100 {
			name += "b" // Otherwise tmpfs-2 could be a size, or the suffix that unique adds.
		}
	}
	// Two mounts in one pod need two entries, or they would be the same tmpfs.
	want.Name = v1alpha1.ShortName(unique(name, func(name string) bool {
		return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool { return string(m.Volume) == name })
	}))
	c.mount(s, volume{Volume: want}, v1alpha1.Mount{MountPath: v1alpha1.MountPath(target)})
}

// mountVolumes fills in each service's mounts and inline files, and the project's volumes.
func (c *converter) mountVolumes() error {
	for _, s := range c.services {
		if err := c.mountAllOf(s); err != nil {
			return err
		}
	}
	c.mergeNestedFolders()
	return c.checkVolumes()
}

func (c *converter) mountAllOf(s *service) error {
	if err := cmp.Or(c.checkCount(s.at("volumes"), "mounts", len(s.Volumes)+len(s.Tmpfs), 60), c.checkCount(s.at("secrets"), "secrets and configs", len(s.Secrets)+len(s.Configs), 60)); err != nil {
		return err
	}
	for _, entry := range s.Volumes {
		if err := c.mountEntry(s, entry); err != nil {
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
		c.mountScratch(s, target, size)
	}
	if s.ShmSize > 0 && !s.mountsAt("/dev/shm") {
		c.mountScratch(s, "/dev/shm", s.ShmSize)
	}
	c.addDataVolume(s)
	if err := cmp.Or(c.mountConfigsAndSecrets(s), c.checkCount(s.at("volumes"), "mounted files", len(s.files), 128), c.checkInlineSize(s)); err != nil {
		return err
	}
	s.addMountPoints()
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

func (s *service) mountsAt(target string) bool {
	return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool { return string(m.MountPath) == target })
}

// mountEntry handles one entry of a service's volumes.
func (c *converter) mountEntry(s *service, entry types.ServiceVolumeConfig) error {
	at := s.at("volumes", entry.Target)
	if entry.Target = path.Clean(entry.Target); !path.IsAbs(entry.Target) || entry.Target == "/" {
		return c.errorAt(at, "%q must be an absolute path below /", entry.Target)
	}
	mount := v1alpha1.Mount{MountPath: v1alpha1.MountPath(entry.Target), ReadOnly: entry.ReadOnly}
	switch {
	case entry.Type == types.VolumeTypeBind:
		return c.mountBind(s, entry, mount)
	case entry.Type == types.VolumeTypeTmpfs:
		c.mountScratch(s, entry.Target, ptr.Deref(entry.Tmpfs, types.ServiceVolumeTmpfs{}).Size)
	case entry.Type != types.VolumeTypeVolume:
		return c.errorAt(at, "a mount of type %s is not supported. %s", entry.Type, leaveOutAdvice)
	case c.hidesImageFiles(s, entry) && entry.Source == "" && databaseFolder.MatchString(entry.Target):
		c.note(at, "the volume at %s is dropped unless the preview has it already: it would start empty, and hide what the image has there", entry.Target)
		s.droppedDataMounts = append(s.droppedDataMounts, mount)
	case c.hidesImageFiles(s, entry):
		c.note(at, "the volume at %s is dropped: it would start empty, and hide what the image has there", entry.Target)
	case entry.Source == "":
		c.mount(s, lastingVolume(s.anonymousOrigin(entry.Target)), mount)
	default:
		mount.SubPath = v1alpha1.RelativePath(ptr.Deref(entry.Volume, types.ServiceVolumeVolume{}).Subpath)
		return c.mountNamed(s, entry.Source, mount)
	}
	return nil
}

func (c *converter) mountNamed(s *service, name string, mount v1alpha1.Mount) error {
	config, declared := c.project.Volumes[name]
	if !declared {
		return c.errorAt(s.at("volumes", name), "there is no volume named %q. Declare it below volumes: at the top, or start a path with ./", name)
	}
	if config.Name != c.project.Name+"_"+name {
		c.explicitVolumeNames = append(c.explicitVolumeNames, config.Name)
	}
	want, given := lastingVolume(c.namedOrigin(cmp.Or(config.Name, c.project.Name+"_"+name))), volumeSettings{Size: workload.DefaultVolumeSize}
	if err := decodeStrictly(config.Extensions[extension], &given); err != nil || !sizeForm.MatchString(given.Size) {
		return c.errorAt(keyPath{"volumes", name, extension}, "the %s of a volume takes only a size, such as 5Gi", extension)
	}
	if want.Size = given.Size; bool(config.External) || len(config.DriverOpts) > 0 {
		c.note(keyPath{"volumes", name}, "the volume %s is the preview's own and starts empty, whatever it is on your machine", name)
	} else if s.build != nil && s.known.Kind != catalog.Backing {
		c.note(s.at("volumes", name), "%s starts empty, not with what the image has at %s", name, mount.MountPath)
	}
	c.mount(s, want, mount)
	return nil
}

// addDataVolume gives a well-known database a volume at its data folder, if the files mount one only elsewhere.
// A dependency with a volume is stopped for sleep, and would lose the data that Docker keeps in an anonymous volume.
func (c *converter) addDataVolume(s *service) {
	data, moved := s.known.DataFolder, s.env["PGDATA"]
	if s.known.Kind != catalog.Backing || !c.writesVolume(s) {
		return
	}
	covers := func(m v1alpha1.Mount) bool {
		at := string(m.MountPath)
		if moved != "" {
			return within(path.Clean(moved), at)
		}
		return at == data || data == path.Dir(catalog.PostgresData) && within(at, data) || within(data, "/bitnami") && within(at, "/bitnami")
	}
	if user, _, _ := strings.Cut(s.User, ":"); data == catalog.PostgresData && moved == "" && s.mountsAt(data) && !slices.Contains([]string{"", "0", "root", "postgres"}, user) {
		s.env["PGDATA"] = data + "/pgdata"
		c.note(s.at("user"), "PGDATA is set one level down, since this user cannot own the volume's top")
	}
	if data = cmp.Or(moved, data); path.IsAbs(data) && !slices.ContainsFunc(s.mounts, covers) {
		c.note(s.at("volumes"), "it gets a volume at %s too, since its image keeps its data there", data)
		c.mount(s, lastingVolume(s.anonymousOrigin(data)), v1alpha1.Mount{MountPath: v1alpha1.MountPath(data)})
	}
}

func (c *converter) writesVolume(s *service) bool {
	return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool {
		return !m.ReadOnly && slices.ContainsFunc(c.volumes, func(v volume) bool { return v.Name == m.Volume && v.Medium == "" })
	})
}

// within reports whether a path is the folder itself, or lies below it.
func within(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}
