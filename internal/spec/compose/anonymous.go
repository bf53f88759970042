package compose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
)

// installed names the folders in which a build leaves what it has fetched or compiled.
var installed = strings.Fields("node_modules .venv venv site-packages vendor bundle deps _build target .next .nuxt dist build packs bin obj")

var (
	// programFolder matches where an image has its programs, their settings and their caches.
	programFolder = regexp.MustCompile(`^/(usr|etc|bin|sbin|lib|go|opt|var/www)(/|$)|^/(root|home/[^/]+)(/\.[^/]+.*)?$`)
	// databaseFolder matches a folder whose name says that a database is kept there.
	databaseFolder = regexp.MustCompile(`(?i)(^|/|[-_.])(data|db|databases?|sqlite3?|state|store|pgdata)$`)
)

// isForData reports whether a folder's name says that a service writes its data there.
func isForData(folder string) bool {
	return slices.Contains([]string{"data", "uploads", "media", "storage"}, path.Base(folder))
}

// hidesImage reports whether a volume, which starts empty, would hide what a service's build has put there.
// Without a sign of that, an anonymous volume is taken to hold data.
func (c *converter) hidesImage(s *service, entry types.ServiceVolumeConfig) bool {
	switch target := entry.Target; {
	case s.build == nil || s.known.kind == backing:
		return false
	case slices.Contains(installed, path.Base(target)):
		return true
	case entry.Source != "" || isForData(target):
		return false
	case c.isCopiedTo(s, target):
		return true
	case databaseFolder.MatchString(target):
		return false
	default:
		// One inside a bind is there to keep the bind from hiding the image's files.
		return programFolder.MatchString(target) || slices.ContainsFunc(s.Volumes, func(other types.ServiceVolumeConfig) bool {
			return other.Type == types.VolumeTypeBind && within(target, path.Clean(other.Target))
		})
	}
}

// isCopiedTo reports whether a service's Dockerfile copies files to a folder, or may do so.
func (c *converter) isCopiedTo(s *service, target string) bool {
	return slices.ContainsFunc(s.build.stage.copies, func(copied copied) bool {
		rest, inside := strings.CutPrefix(target, strings.TrimSuffix(copied.to, "/")+"/")
		if !inside || copied.from == "" || s.build.Remote {
			return within(copied.to, target)
		}
		name, _, err := c.repository.resolve(s.build.Context, path.Join(copied.from, rest))
		if err != nil || c.Untracked != nil && c.Untracked(name) {
			return false
		}
		files, err := c.repository.list(name, len(placeholders), func(below string) bool { return c.Untracked != nil && c.Untracked(below) })
		return err != nil || !onlyPlaceholders(files)
	})
}
