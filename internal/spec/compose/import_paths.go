package compose

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
)

// hostPath matches a path that counts from no folder of the project.
var hostPath = regexp.MustCompile(`^([/~\\]|[A-Za-z]:[/\\])`)

// rebase puts a folder before each relative path of a model that the converter reads. compose-go's own way of doing so looks at the disk.
func rebase(loaded model, folder string) {
	move := func(parent model, key string) {
		name, _ := parent[key].(string)
		if name != "" && !hostPath.MatchString(name) && !remoteContext.MatchString(name) && !strings.Contains(name, "://") && !strings.HasPrefix(name, "service:") {
			parent[key] = path.Join(folder, strings.ReplaceAll(name, `\`, "/"))
		}
	}
	for name := range below(loaded, "services") {
		service := below(below(loaded, "services"), name)
		build := below(service, "build")
		move(build, "context")
		for name := range below(build, "additional_contexts") {
			move(below(build, "additional_contexts"), name)
		}
		for _, file := range entriesOf(service, "env_file") {
			move(file, "path")
		}
		for _, volume := range entriesOf(service, "volumes") {
			if volume["type"] == types.VolumeTypeBind {
				move(volume, "source")
			}
		}
	}
	for _, kind := range []string{"configs", "secrets"} {
		for name := range below(loaded, kind) {
			move(below(below(loaded, kind), name), "file")
		}
	}
	for name := range below(loaded, "volumes") {
		options := below(below(below(loaded, "volumes"), name), "driver_opts")
		if flags, _ := options["o"].(string); slices.Contains(strings.Split(flags, ","), "bind") {
			move(options, "device")
		}
	}
}

func entriesOf(parent model, key string) (entries []model) {
	list, _ := parent[key].([]any)
	for _, entry := range list {
		if entry, is := entry.(model); is {
			entries = append(entries, entry)
		}
	}
	return entries
}

// pathBetween leads from one folder to another. Both are paths from the root, and the result starts with a dot.
func pathBetween(from, to string) string {
	steps := func(folder string) []string {
		return slices.DeleteFunc(strings.Split(path.Clean(folder), "/"), func(step string) bool { return step == "." })
	}
	up, down := steps(from), steps(to)
	for len(up) > 0 && len(down) > 0 && up[0] == down[0] {
		up, down = up[1:], down[1:]
	}
	return strings.Join(slices.Concat([]string{"."}, slices.Repeat([]string{".."}, len(up)), down), "/")
}
