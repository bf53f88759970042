package compose

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

// origin identifies a volume as Compose does. Across commits, the same origin means the same data.
type origin struct {
	kind v1alpha1.OriginKind
	// name is the volume's key, its explicit name, the bound folder or the service, by the kind. Only an anonymous volume has a target.
	name, target string
}

// volume is an entry of spec.volumes, with its origin in the files. A tmpfs has no origin.
type volume struct {
	v1alpha1.Volume
	origin origin
}

// boundFolder is a bind that needs no volume, but that may have had one in an earlier commit.
type boundFolder struct {
	name  string
	mount v1alpha1.Mount
}

// volumeName depends on the origin alone, and no two origins get the same one. Only a key that is a DNS label stays as it is.
func (o origin) volumeName() v1alpha1.ShortName {
	readable, kind := o.name, string(o.kind)
	switch {
	case o.kind == v1alpha1.OriginKey && slug(o.name, 50) == o.name && !strings.HasPrefix(o.name, workload.ScratchPrefix):
		return v1alpha1.ShortName(o.name)
	case o.kind == v1alpha1.OriginFolder && o.name == ".":
		readable = "project"
	case o.target != "":
		readable, kind = o.name+"-"+path.Base(o.target), string(v1alpha1.OriginAnonymous)
	}
	sum := sha256.Sum256([]byte(kind + "\x00" + o.name + "\x00" + o.target))
	return v1alpha1.ShortName(fmt.Sprintf("%s-%x", slug(readable, 41), sum[:4]))
}

// anonymousOrigin is the origin of a service's own volume at a path.
func (s *service) anonymousOrigin(target string) origin {
	isDataFolder := s.known.Kind == catalog.Backing && path.Clean(target) == path.Clean(cmp.Or(s.env["PGDATA"], s.known.DataFolder))
	if isDataFolder || s.build == nil && slices.Contains(s.config.Volumes, target) {
		return origin{v1alpha1.OriginImageData, s.Name, target}
	}
	return origin{v1alpha1.OriginAnonymous, s.Name, target}
}

// namedOrigin is the origin of a named volume, given the full name that Compose has for it. The project's prefix is left out, so that renaming the project keeps the data.
func (c *converter) namedOrigin(name string) origin {
	if key, is := strings.CutPrefix(name, c.project.Name+"_"); is {
		return origin{kind: v1alpha1.OriginKey, name: key}
	}
	return origin{kind: v1alpha1.OriginName, name: name}
}

// mergeNestedFolders makes each bound folder that lies inside another a sub-path of the outermost one's volume.
func (c *converter) mergeNestedFolders() {
	for _, inner := range slices.Clone(c.volumes) {
		outer := -1
		for i, other := range c.volumes {
			bothFolders := inner.origin.kind == v1alpha1.OriginFolder && other.origin.kind == v1alpha1.OriginFolder
			if bothFolders && other.Name != inner.Name && within(inner.origin.name, other.origin.name) && len(workload.PathBelow(inner.origin.name, other.origin.name)) <= maxEntryPathBytes &&
				(outer < 0 || within(c.volumes[outer].origin.name, other.origin.name)) {
				outer = i
			}
		}
		if outer < 0 {
			continue
		}
		into := &c.volumes[outer]
		into.Size = workload.LargerSize(into.Size, inner.Size)
		for _, s := range c.services {
			for i, mount := range s.mounts {
				if mount.Volume == inner.Name {
					s.mounts[i].Volume = into.Name
					s.mounts[i].SubPath = v1alpha1.RelativePath(path.Join(workload.PathBelow(inner.origin.name, into.origin.name), string(mount.SubPath)))
				}
			}
		}
		c.volumes = slices.DeleteFunc(c.volumes, func(v volume) bool { return v.Name == inner.Name })
	}
}

// origins tells workload.KeepVolumes what each volume stands for, and which other mounts an earlier commit may have made volumes.
func (c *converter) origins() (all []v1alpha1.VolumeOrigin) {
	for _, v := range c.volumes {
		if v.Medium != "" {
			continue
		}
		entry := v1alpha1.VolumeOrigin{Volume: string(v.Name), Kind: v.origin.kind, Name: v.origin.name}
		if v.origin.target != "" {
			s := c.service(v.origin.name)
			entry.Mounts = []v1alpha1.OriginMount{{Service: workload.ServiceName(s.name, s.aliases), Path: v.origin.target}}
		}
		all = append(all, c.withProjectName(entry)...)
	}
	for _, s := range c.services {
		for _, folder := range s.boundFolders {
			all = append(all, v1alpha1.VolumeOrigin{Kind: v1alpha1.OriginFolder, Name: folder.name, Mounts: []v1alpha1.OriginMount{
				{Service: workload.ServiceName(s.name, s.aliases), Path: string(folder.mount.MountPath), ReadOnly: folder.mount.ReadOnly},
			}})
		}
	}
	return all
}

// withProjectName gives the volume of a key a second origin: its full name, PROJECT_KEY. A later commit may write that
// as the volume's name, and rename the project. The origin that the file itself uses comes first.
func (c *converter) withProjectName(entry v1alpha1.VolumeOrigin) []v1alpha1.VolumeOrigin {
	switch full := (v1alpha1.VolumeOrigin{Volume: entry.Volume, Kind: v1alpha1.OriginName, Name: c.project.Name + "_" + entry.Name}); {
	case entry.Kind == v1alpha1.OriginKey && slices.Contains(c.explicitVolumeNames, full.Name):
		return []v1alpha1.VolumeOrigin{full, entry}
	case entry.Kind == v1alpha1.OriginKey && c.project.Name != defaultProject:
		return []v1alpha1.VolumeOrigin{entry, full}
	default:
		return []v1alpha1.VolumeOrigin{entry}
	}
}
