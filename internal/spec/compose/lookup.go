package compose

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/spec/compose/repository"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// DefaultNames are the files that Compose looks for, in its order.
var DefaultNames = []string{"compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"}

// PreviewNames are the override files that only previews read.
var PreviewNames = []string{"compose.preview.yaml", "compose.preview.yml"}

var overrideNames = slices.Concat(PreviewNames, []string{"compose.override.yml", "compose.override.yaml", "docker-compose.override.yml", "docker-compose.override.yaml"})

// firstExisting gives the first of the names that the folder has, as a list of one path, or nil.
func (c *converter) firstExisting(names []string) []string {
	for _, name := range names {
		if _, _, err := c.repository.Resolve(c.Folder, name); !errors.Is(err, repository.ErrAbsent) {
			return []string{path.Join(c.Folder, name)}
		}
	}
	return nil
}

// findFiles finds the Compose files as Compose does, except that compose.preview.yaml takes the place of the override file.
// It reads the variables first, since COMPOSE_FILE may list the files.
func (c *converter) findFiles() ([]string, error) {
	c.folder = c.Folder
	if err := c.readVariables(); err != nil {
		return nil, err
	}
	if listed := c.variables["COMPOSE_FILE"]; listed != "" {
		var files []string
		for name := range strings.SplitSeq(listed, cmp.Or(c.variables["COMPOSE_PATH_SEPARATOR"], ":")) {
			files = append(files, path.Join(c.Folder, name))
		}
		return append(files, c.firstExisting(PreviewNames)...), nil
	}
	if main := c.firstExisting(DefaultNames); main != nil {
		override := c.firstExisting(overrideNames)
		if c.isOnLaptop() && override != nil { // Only the plugin prints explanations, and a source would pay for the look-up.
			if usual := c.firstExisting(overrideNames[len(PreviewNames):]); usual != nil && usual[0] != override[0] {
				c.explain(nil, "%s is not read, since %s takes its place", path.Base(usual[0]), path.Base(override[0]))
			}
		}
		return append(main, override...), nil
	}
	return nil, yamldoc.At(path.Join(c.Folder, DefaultNames[0]), 0).Errorf("there is no such file, nor a docker-compose.yml. Name the Compose file")
}

// UnlistedOverride names the override file beside the first of the listed files, if there is one and it is not listed.
// Such a file is read only when no files are listed, which may surprise its author.
func UnlistedOverride(files fs.FS, listed []string) string {
	if len(listed) == 0 {
		return ""
	}
	c := &converter{Options: Options{Folder: path.Dir(listed[0])}, repository: repository.New(files, "")}
	if found := c.firstExisting(overrideNames); found != nil && c.repository.Failure() == nil && !slices.Contains(listed, found[0]) {
		if _, _, err := c.repository.Resolve("", found[0]); err == nil {
			return found[0]
		}
	}
	return ""
}
