package compose

import (
	"path"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

// This file handles what images bring to volumes: their VOLUME, and their first files.

// imageVolumes lists the folders in which a service's image keeps its data. The catalog serves where the image's config is not known.
func (s *service) imageVolumes() (folders []string) {
	for _, folder := range s.config.Volumes {
		folders = append(folders, path.Join("/", folder))
	}
	data, moved := s.known.DataFolder, s.env["PGDATA"]
	covers := func(entry types.ServiceVolumeConfig) bool {
		at := path.Clean(entry.Target)
		if moved != "" {
			return within(path.Clean(moved), at)
		}
		// Without the config, the version of PostgreSQL and the folder of a Bitnami image are only guessed.
		return data == path.Dir(catalog.PostgresData) && within(at, data) || within(data, "/bitnami") && within(at, "/bitnami")
	}
	switch {
	case s.known.Kind != catalog.Backing || data == "":
	case moved != "" && slices.ContainsFunc(s.Volumes, covers):
		// The image's own folder would get a claim and stay empty.
		folders = slices.DeleteFunc(folders, func(folder string) bool { return folder == data && !within(path.Clean(moved), data) })
	case moved != "" && !slices.ContainsFunc(folders, func(folder string) bool { return within(path.Clean(moved), folder) }):
		folders = append(slices.DeleteFunc(folders, func(folder string) bool { return folder == data }), path.Clean(moved))
	case moved == "" && !slices.ContainsFunc(s.Volumes, covers) && !slices.ContainsFunc(folders, func(folder string) bool { return within(data, folder) || within(folder, data) }):
		// A database with any volume is stopped for sleep, so its data needs one even if its image declares none.
		if s.config.Unread || len(folders)+len(s.Volumes) > 0 {
			folders = append(folders, data)
		}
	}
	const maxPathBytes = 1024
	folders = slices.DeleteFunc(folders, func(folder string) bool {
		return !path.IsAbs(folder) || folder == "/" || len(folder) > maxPathBytes || s.statesMountAt(folder)
	})
	folders = slices.Compact(slices.Sorted(slices.Values(folders)))
	return folders[:min(len(folders), maxVolumes)]
}

func (s *service) statesMountAt(target string) bool {
	return slices.ContainsFunc(s.Volumes, func(entry types.ServiceVolumeConfig) bool { return path.Clean(entry.Target) == target }) ||
		slices.ContainsFunc(s.Tmpfs, func(entry string) bool { at, _, _ := strings.Cut(entry, ":"); return path.Clean(at) == target })
}

// addImageVolumes gives each VOLUME of a service's image a volume, so that it survives sleep. What a job leaves there is of no use to anyone.
func (m *mounter) addImageVolumes(s *service) {
	if m.isJob(s) || s.known.Kind == catalog.Backing && s.runsOnlyClient() {
		return
	}
	folders := slices.DeleteFunc(s.imageVolumes(), func(folder string) bool { return m.isTaken(s, folder) })
	// A service that got only some of them would be stopped for sleep, and lose the rest. One that has a volume anyway is refused instead.
	if len(m.volumes)+len(folders) > maxVolumes && len(folders) > 0 && !m.writesVolume(s) {
		m.note(s.at(), "what it writes in %s lasts only as long as its container, since a preview may have only %d volumes", strings.Join(folders, " and "), maxVolumes)
		return
	}
	for _, folder := range folders {
		m.explain(s.at(), "it gets a volume at %s, since its image keeps its data there", folder)
		m.mountAnonymous(s, s, v1alpha1.Mount{MountPath: v1alpha1.MountPath(folder), Fill: true})
	}
}

// movePostgresData lets PostgreSQL run as another user than its own, who cannot own the top of the volume as initdb demands.
func (m *mounter) movePostgresData(s *service) {
	user, _, _ := strings.Cut(s.User, ":")
	if s.known.DataFolder != catalog.PostgresData || s.env["PGDATA"] != "" || slices.Contains([]string{"", "0", "root", "postgres"}, user) {
		return
	}
	if s.mountsAt(catalog.PostgresData) {
		m.explain(s.at("user"), "PGDATA is set one level down, since this user cannot own the volume's top")
		s.env["PGDATA"] = catalog.PostgresData + "/pgdata"
	}
}

// chooseFillers settles whose image fills a volume that a built and a stock image both mount. The built one does, or nginx would bring its
// welcome page. But a stock image alone fills the folder of its data, or its pod would hold the built image and restart with each commit.
func (c *converter) chooseFillers() {
	built, data := sets.New[v1alpha1.ShortName](), sets.New[v1alpha1.ShortName]()
	for _, s := range c.services {
		for _, mount := range s.mounts {
			switch {
			case !slices.ContainsFunc(c.volumes, func(v volume) bool { return v.Name == mount.Volume && v.Medium == "" }):
			case s.build != nil && mount.Fill:
				built.Insert(mount.Volume)
			case s.build == nil && s.known.Kind == catalog.Backing && !mount.ReadOnly && !configTarget.MatchString(string(mount.MountPath)):
				data.Insert(mount.Volume)
			}
		}
	}
	for _, s := range c.services {
		for i, mount := range s.mounts {
			onlyServes := mount.ReadOnly || s.known.Kind == catalog.Proxy && !configTarget.MatchString(string(mount.MountPath))
			if data.Has(mount.Volume) && (s.build != nil || s.known.Kind != catalog.Backing) || built.Has(mount.Volume) && s.build == nil && onlyServes {
				s.mounts[i].Fill = false
			}
		}
	}
}
