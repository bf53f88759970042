package commits

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"
)

// The names are few and alike, so that they often collide once they are made DNS labels.
var (
	serviceNames = []string{"db", "data", "db_data", "store", "cache", "worker", "queue", "rows"}
	folders      = []string{"data", "data/uploads", "data/uploads/small", "db/data", "db_data", "kv"}
	volumes      = []Volume{{Key: "data"}, {Key: "db_data"}, {Key: "db-data"}, {Key: "kv", Name: "data"}, {Key: "rows", Name: "shop-rows"}}
	targets      = []string{"/data", "/srv/files", "/var/lib/mysql", "/var/lib/postgresql/data"}
	images       = []string{"postgres:16", "example.com/other/store:1", "example.com/shop/web:1"}
)

// mostServices and mostMounts keep a project within the 20 volumes that a spec may have.
const mostServices, mostMounts = 4, 2

// Sequence draws from 2 to most commits. In them services and volumes are added, removed, brought
// back, renamed and reordered, services are built or turned into jobs, and bound folders nest and gain files.
func Sequence(most int) *rapid.Generator[[]Commit] {
	return rapid.Custom(func(t *rapid.T) (all []Commit) {
		h := history{t: t, Commit: Commit{Volumes: volumes, Services: []Service{{Name: "web", Image: images[2]}}}, names: []string{"web"}}
		h.Commit = h.clone()
		for range rapid.IntRange(1, mostServices-1).Draw(t, "services") {
			h.addService()
		}
		h.addMount()
		for i := range rapid.IntRange(2, most).Draw(t, "commits") {
			for range rapid.IntRange(min(i, 1), min(i, 1)*3).Draw(t, "changes") {
				changes[rapid.IntRange(0, len(changes)-1).Draw(t, "change")](&h)
			}
			h.SHA = fmt.Sprintf("%07x%033x", i+1, 0)
			all = append(all, h.clone())
			h.Changes, h.added, h.removed = nil, false, false
		}
		return all
	})
}

// history is the commit that is being written, and what came before it.
type history struct {
	Commit
	t *rapid.T
	// names holds every name that a service has had, and dropped the services that were removed.
	names   []string
	dropped []Service
	// No commit both removes a service and adds one, since nothing could tell that from a rename.
	added, removed bool
}

var changes = []func(*history){
	(*history).addMount, (*history).removeMount, (*history).addService, (*history).removeService, (*history).bringBack, (*history).rename,
	(*history).reorder, (*history).toggleBuild, (*history).toggleJob, (*history).renameKey, (*history).toggleFile, (*history).addMount,
}

func (h *history) clone() Commit {
	c := h.Commit
	c.Services, c.Volumes, c.Seeded = slices.Clone(c.Services), slices.Clone(c.Volumes), slices.Clone(c.Seeded)
	for i := range c.Services {
		c.Services[i].Mounts = slices.Clone(c.Services[i].Mounts)
	}
	return c
}

func (h *history) say(words ...string) { h.Changes = append(h.Changes, fmt.Sprint(words)) }

func (h *history) anyService() *Service {
	return &h.Services[rapid.IntRange(0, len(h.Services)-1).Draw(h.t, "service")]
}

func (h *history) newName() string {
	name := rapid.SampledFrom(serviceNames).Draw(h.t, "name")
	if slices.Contains(h.names, name) {
		name = fmt.Sprint(name, len(h.names))
	}
	h.names = append(h.names, name)
	return name
}

func (h *history) insert(s Service) {
	h.Services, h.added = slices.Insert(h.Services, rapid.IntRange(0, len(h.Services)).Draw(h.t, "position"), s), true
	h.say("add", s.Name)
}

func (h *history) addService() {
	if len(h.Services) < mostServices && !h.removed {
		s := Service{Name: h.newName(), Image: rapid.SampledFrom(images).Draw(h.t, "image")}
		s.ID = len(h.names)
		h.mountOn(&s)
		h.insert(s)
	}
}

func (h *history) bringBack() {
	if len(h.Services) < mostServices && !h.removed && len(h.dropped) > 0 {
		h.insert(h.dropped[0])
		h.dropped = h.dropped[1:]
	}
}

// untouched reports whether this commit has yet to rename a service. A name that no commit had could not be known again.
func (h *history) untouched(s *Service) bool {
	return !slices.Contains(h.Changes, fmt.Sprint([]string{"rename to", s.Name}))
}

func (h *history) removeService() {
	if s := h.anyService(); s.ID != 0 && !h.added && h.untouched(s) {
		gone := *s
		h.Services = slices.DeleteFunc(h.Services, func(other Service) bool { return other.ID == gone.ID })
		h.dropped, h.removed = append(h.dropped, gone), true
		h.say("remove", gone.Name)
	}
}

func (h *history) rename() {
	if s := h.anyService(); s.ID != 0 && !h.added {
		s.Name = h.newName()
		h.say("rename to", s.Name)
	}
}

func (h *history) reorder() {
	h.Services = rapid.Permutation(h.Services).Draw(h.t, "order")
	slices.Reverse(h.anyService().Mounts)
	h.say("reorder")
}

func (h *history) toggleBuild() {
	s := h.anyService()
	s.Built = !s.Built
	h.say("build or pull", s.Name)
}

func (h *history) toggleJob() {
	if s := h.anyService(); s.ID != 0 {
		s.Job = !s.Job
		h.say("job or service", s.Name)
	}
}

func (h *history) addMount() { h.mountOn(h.anyService()) }

func (h *history) mountOn(s *Service) {
	mount := Mount{Target: rapid.SampledFrom(targets).Draw(h.t, "target")}
	switch rapid.IntRange(0, 4).Draw(h.t, "kind") {
	case 0, 1:
		mount.Volume = rapid.IntRange(1, len(h.Volumes)).Draw(h.t, "volume")
	case 2, 3:
		mount.Folder = rapid.SampledFrom(folders).Draw(h.t, "folder")
	}
	s.Mounts = slices.DeleteFunc(s.Mounts, func(other Mount) bool { return other.Target == mount.Target })
	s.Mounts = append(s.Mounts[max(0, len(s.Mounts)+1-mostMounts):], mount)
	h.say("mount on", s.Name, mount.Target)
}

func (h *history) removeMount() {
	if s := h.anyService(); len(s.Mounts) > 0 {
		s.Mounts = s.Mounts[1:]
		h.say("unmount from", s.Name)
	}
}

func (h *history) renameKey() {
	if volume := &h.Volumes[rapid.IntRange(0, len(h.Volumes)-1).Draw(h.t, "volume")]; volume.Name != "" {
		volume.Key += "x"
		h.say("rename the key to", volume.Key)
	}
}

func (h *history) toggleFile() {
	folder := rapid.SampledFrom(folders).Draw(h.t, "folder")
	if i := slices.Index(h.Seeded, folder); i >= 0 {
		h.Seeded = slices.Delete(h.Seeded, i, i+1)
	} else {
		h.Seeded = append(h.Seeded, folder)
	}
	h.say("add or remove a file in", folder)
}
