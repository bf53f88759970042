package compose

import (
	"path"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
)

// volumeEntry is an entry of the volumes of its owner, which may be a service that volumes_from names.
type volumeEntry struct {
	types.ServiceVolumeConfig
	owner *service
}

// listEntries adds to entries all that a service mounts: its own volumes, and those that it takes from others.
// volumes_from implies depends_on, whose cycles have been refused.
func (c *converter) listEntries(s *service, entries map[*service][]volumeEntry) error {
	if _, listed := entries[s]; listed {
		return nil
	}
	if err := c.checkCount(s.at("volumes_from"), "entries there", len(s.VolumesFrom), maxMounts); err != nil {
		return err
	}
	entries[s] = nil
	for _, entry := range s.Volumes {
		entry.Target = path.Clean(entry.Target)
		entries[s] = append(entries[s], volumeEntry{entry, s})
	}
	add := func(entry volumeEntry) {
		if !s.statesMountAt(entry.Target) && !slices.ContainsFunc(entries[s], func(other volumeEntry) bool { return other.Target == entry.Target }) {
			entries[s] = append(entries[s], entry)
		}
	}
	// Where two services have a volume at one path, the later one's counts.
	for _, from := range slices.Backward(s.VolumesFrom) {
		name, mode, _ := strings.Cut(from, ":")
		lender := c.service(name)
		if lender == nil {
			return c.errorAt(s.at("volumes_from", from), "%s is no service that the preview runs. Name one, or share a named volume", from)
		}
		if err := c.listEntries(lender, entries); err != nil {
			return err
		}
		for _, entry := range entries[lender] {
			if entry.ReadOnly = entry.ReadOnly || mode == "ro"; entry.Type != types.VolumeTypeTmpfs {
				add(entry)
			}
		}
		if err := c.checkCount(s.at("volumes_from"), "mounts", len(entries[s]), maxMounts); err != nil {
			return err
		}
	}
	if c.lendsVolumes(s) {
		for _, folder := range s.imageVolumes() {
			add(volumeEntry{types.ServiceVolumeConfig{Type: types.VolumeTypeVolume, Target: folder}, s})
		}
	}
	return nil
}

// lendsVolumes reports whether another service has this one in volumes_from.
func (c *converter) lendsVolumes(s *service) bool {
	return slices.ContainsFunc(c.services, func(other *service) bool {
		return slices.ContainsFunc(other.VolumesFrom, func(from string) bool { name, _, _ := strings.Cut(from, ":"); return name == s.Name })
	})
}
