package compose

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// volume is one of the spec's, and what it stands for in the files.
type volume struct {
	v1alpha1.Volume
	identity string
}

const defaultSize = "1Gi"

var sizeForm = regexp.MustCompile(`^[1-9][0-9]{0,8}([kMGT]|[KMGT]i)$`)

// mount adds a volume to a service, and to the spec unless one with that identity is there.
func (c *converter) mount(s *service, identity string, want v1alpha1.Volume, mount v1alpha1.Mount) {
	i := slices.IndexFunc(c.volumes, func(v volume) bool { return v.identity == identity })
	if i < 0 {
		want.Name = v1alpha1.ShortName(unique(slug(string(want.Name), 50), func(name string) bool {
			return slices.ContainsFunc(c.volumes, func(v volume) bool { return string(v.Name) == name })
		}))
		i, c.volumes = len(c.volumes), append(c.volumes, volume{want, identity})
	}
	mount.Volume = c.volumes[i].Name
	s.mounts = append(s.mounts, mount)
}

func lasting(name string) v1alpha1.Volume {
	return v1alpha1.Volume{Name: v1alpha1.ShortName(name), Size: defaultSize}
}

// mountScratch shares an entry of the spec among all scratch space of one size, since each pod gets its own anyway.
func (c *converter) mountScratch(s *service, target string, size types.UnitBytes) {
	want := v1alpha1.Volume{Name: "tmpfs", Medium: v1alpha1.MediumMemory}
	if size > 0 {
		want.Size = resource.NewQuantity(int64(size), resource.BinarySI).String()
		want.Name += v1alpha1.ShortName("-" + want.Size)
	}
	// Within one pod, each needs an entry of its own.
	earlier := 0
	for _, mount := range s.mounts {
		if strings.HasPrefix(string(mount.Volume), "tmpfs") {
			earlier++
		}
	}
	c.mount(s, fmt.Sprint("scratch ", size, " ", earlier), want, v1alpha1.Mount{MountPath: v1alpha1.MountPath(target)})
}

func (c *converter) mountAll() error {
	for _, s := range c.services {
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
					_ = size.DecodeMapstructure(text) // One that is no number of bytes, such as 50%, sets no limit.
				}
			}
			c.mountScratch(s, target, size)
		}
		if s.ShmSize > 0 && !s.mountsAt("/dev/shm") {
			c.mountScratch(s, "/dev/shm", s.ShmSize)
		}
		c.coverData(s)
		if err := cmp.Or(c.mountObjects(s), c.checkCount(s.at("volumes"), "volumes in a project", len(c.volumes), 20), c.checkInlineSize(s)); err != nil {
			return err
		}
		s.makeRoom()
	}
	return nil
}

func (s *service) mountsAt(target string) bool {
	return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool { return string(m.MountPath) == target })
}

// installed names the folders in which a build leaves what it has fetched or compiled.
var installed = strings.Fields("node_modules .venv venv site-packages vendor bundle deps _build target .next .nuxt dist build packs bin obj")

func (c *converter) mountEntry(s *service, entry types.ServiceVolumeConfig) error {
	at := s.at("volumes", entry.Target)
	if entry.Target = path.Clean(entry.Target); !path.IsAbs(entry.Target) || entry.Target == "/" {
		return c.fault(at, "%q must be an absolute path below /", entry.Target)
	}
	mount := v1alpha1.Mount{MountPath: v1alpha1.MountPath(entry.Target), ReadOnly: entry.ReadOnly}
	switch {
	case entry.Type == types.VolumeTypeBind:
		return c.mountBind(s, entry, mount)
	case entry.Type == types.VolumeTypeTmpfs:
		c.mountScratch(s, entry.Target, ptr.Deref(entry.Tmpfs, types.ServiceVolumeTmpfs{}).Size)
	case entry.Type != types.VolumeTypeVolume:
		return c.fault(at, "a mount of type %s is not supported. %s", entry.Type, leaveOut)
	case s.build != nil && s.known.kind != backing && (entry.Source == "" && !isForData(entry.Target) || slices.Contains(installed, path.Base(entry.Target))):
		c.note(at, "the volume at %s is dropped: it would start empty, and hide what the image has there", entry.Target)
	case entry.Source == "":
		c.mount(s, "anonymous "+s.Name+entry.Target, lasting(s.Name+"-"+path.Base(entry.Target)), mount)
	default:
		mount.SubPath = v1alpha1.RelativePath(ptr.Deref(entry.Volume, types.ServiceVolumeVolume{}).Subpath)
		return c.mountNamed(s, entry.Source, mount)
	}
	return nil
}

func (c *converter) mountNamed(s *service, name string, mount v1alpha1.Mount) error {
	config, declared := c.project.Volumes[name]
	if !declared {
		return c.fault(s.at("volumes", name), "there is no volume named %q. Declare it below volumes: at the top, or start a path with ./", name)
	}
	want, given := lasting(name), volumeSettings{Size: defaultSize}
	if err := decodeStrictly(config.Extensions[extension], &given); err != nil || !sizeForm.MatchString(given.Size) {
		return c.fault(place{"volumes", name, extension}, "the %s of a volume takes only a size, such as 5Gi", extension)
	}
	if want.Size = given.Size; bool(config.External) || len(config.DriverOpts) > 0 {
		c.note(place{"volumes", name}, "the volume %s is the preview's own and starts empty, whatever it is on your machine", name)
	} else if s.build != nil && s.known.kind != backing {
		c.note(s.at("volumes", name), "%s starts empty, not with what the image has at %s", name, mount.MountPath)
	}
	c.mount(s, "named "+name, want, mount)
	return nil
}

// coverData gives a well-known database a volume for its data, if the files mount one elsewhere. That would let
// it sleep, and what Docker keeps in an anonymous volume would be gone.
func (c *converter) coverData(s *service) {
	data, moved := s.known.data, s.env["PGDATA"]
	if s.known.kind != backing || !c.writesVolume(s) {
		return
	}
	covers := func(m v1alpha1.Mount) bool {
		at := string(m.MountPath)
		if moved != "" {
			return within(path.Clean(moved), at)
		}
		return at == data || data == path.Dir(postgresData) && within(at, data) || within(data, "/bitnami") && within(at, "/bitnami")
	}
	if number, _, _ := strings.Cut(s.User, ":"); data == postgresData && moved == "" && s.mountsAt(data) && !slices.Contains([]string{"", "0", "root", "postgres"}, number) {
		s.env["PGDATA"] = data + "/pgdata"
		c.note(s.at("user"), "PGDATA is set one level down, since this user cannot own the volume's top")
	}
	if data = cmp.Or(moved, data); path.IsAbs(data) && !slices.ContainsFunc(s.mounts, covers) {
		c.note(s.at("volumes"), "it gets a volume at %s too, since its image keeps its data there", data)
		c.mount(s, "data "+s.Name, lasting(s.Name+"-data"), v1alpha1.Mount{MountPath: v1alpha1.MountPath(data)})
	}
}

func (c *converter) writesVolume(s *service) bool {
	return slices.ContainsFunc(s.mounts, func(m v1alpha1.Mount) bool {
		return !m.ReadOnly && slices.ContainsFunc(c.volumes, func(v volume) bool { return v.Name == m.Volume && v.Medium == "" })
	})
}

// within reports whether a path is a folder, or lies below it.
func within(name, folder string) bool {
	return folder == "." || strings.HasPrefix(name+"/", folder+"/")
}
