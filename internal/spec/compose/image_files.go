package compose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
	"neuralops.ca/preview-operator/internal/spec/compose/dockerfile"
)

// buildOutputFolders names the folders in which a build leaves what it has fetched or compiled.
var buildOutputFolders = strings.Fields("node_modules .venv venv site-packages vendor bundle deps _build target .next .nuxt dist build packs bin obj")

var (
	// programFolder matches where an image has its programs, their settings and their caches.
	programFolder = regexp.MustCompile(`^/(usr|etc|bin|sbin|lib|go|opt|var/www)(/|$)|^/(root|home/[^/]+)(/\.[^/]+.*)?$`)
	// databaseFolder matches a folder whose name says that a database is kept there.
	databaseFolder = regexp.MustCompile(`(?i)(^|/|[-_.])(data|db|databases?|sqlite3?|state|store|pgdata)$`)
)

// isDataFolderName reports whether a folder's name says that a service writes its data there.
func isDataFolderName(folder string) bool {
	return slices.Contains([]string{"data", "uploads", "media", "storage"}, path.Base(folder))
}

// hidesImageFiles reports whether a volume, which starts empty, would hide what a service's build has put at its path.
// If nothing shows that, an anonymous volume is taken to hold data.
func (c *converter) hidesImageFiles(s *service, entry types.ServiceVolumeConfig) bool {
	switch target := entry.Target; {
	case s.build == nil || s.known.Kind == catalog.Backing:
		return false
	case slices.Contains(buildOutputFolders, path.Base(target)):
		return true
	case entry.Source != "" || isDataFolderName(target):
		return false
	case c.isCopiedTo(s, target):
		return true
	case databaseFolder.MatchString(target):
		return false
	default:
		// An anonymous volume inside a bind, such as /app/node_modules, is there to keep the bind from hiding the image's files.
		return programFolder.MatchString(target) || slices.ContainsFunc(s.Volumes, func(other types.ServiceVolumeConfig) bool {
			return other.Type == types.VolumeTypeBind && within(target, path.Clean(other.Target))
		})
	}
}

// isCopiedTo reports whether a service's Dockerfile copies files to a folder, or may do so.
func (c *converter) isCopiedTo(s *service, target string) bool {
	return slices.ContainsFunc(s.build.dockerfile.Target.Copies, func(copied dockerfile.Copy) bool {
		rest, inside := strings.CutPrefix(target, strings.TrimSuffix(copied.To, "/")+"/")
		if !inside || copied.From == "" || s.build.Remote {
			return within(copied.To, target)
		}
		name, _, err := c.repository.Resolve(s.build.Context, path.Join(copied.From, rest))
		if err != nil || c.Untracked != nil && c.Untracked(name) {
			return false
		}
		files, err := c.repository.List(name, len(workload.KeeperFiles), func(below string) bool { return c.Untracked != nil && c.Untracked(below) })
		return err != nil || !onlyKeeperFiles(files)
	})
}
