package compose

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"slices"

	"github.com/compose-spec/compose-go/v2/override"
	"github.com/compose-spec/compose-go/v2/tree"
	"github.com/compose-spec/compose-go/v2/types"
	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/compose/repository"
	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// includedKinds are the top-level keys that an included project gives.
var includedKinds = []string{"services", "volumes", "networks", "secrets", "configs"}

// include loads all that a source includes, as one model. compose-go checks the whole project again for each file
// that it is given, so a file for each entry would be slow. What an earlier source has included, alike, is left out.
func (c *converter) include(s source, earlier []model) (model, error) {
	all := model{}
	for _, document := range s.documents {
		for _, entry := range yamldoc.Entries(yamldoc.Get(document.Root, "include")) {
			inner, at, err := c.scopeOfEntry(entry)
			if err != nil {
				return nil, err
			}
			loaded, documents, err := c.loadScope(at, inner)
			if err != nil {
				return nil, err
			}
			if c.imported = append(c.imported, documents...); len(c.serviceNames()) > maxServices {
				return nil, c.errorAt(at, "a project may have %d services", maxServices)
			}
			for _, kind := range includedKinds {
				if err := addIncluded(all, kind, below(loaded, kind), earlier); err != nil {
					return nil, c.errorAt(at, "%v", err)
				}
			}
		}
	}
	return all, nil
}

// addIncluded adds the services, or the entries of another kind. Where two of one name differ, Compose merges them and lets the first win.
func addIncluded(all model, kind string, entries model, earlier []model) (err error) {
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[name]
		if slices.ContainsFunc(append(slices.Clip(earlier), all), func(other model) bool {
			same, has := below(other, kind)[name]
			return has && reflect.DeepEqual(entry, same)
		}) {
			continue
		}
		if first, has := below(all, kind)[name]; has {
			if entry, err = override.MergeYaml(entry, first, tree.NewPath(kind, name)); err != nil {
				return err
			}
		}
		if all[kind] == nil {
			all[kind] = model{}
		}
		below(all, kind)[name] = entry
	}
	return nil
}

// scopeOfEntry reads the files of an entry of include, which is a path, or has path, project_directory and env_file.
func (c *converter) scopeOfEntry(entry *yaml.Node) (inner scope, at keyPath, err error) {
	paths := oneOrMore(entry)
	if yamldoc.Resolve(entry).Kind == yaml.MappingNode {
		paths = oneOrMore(yamldoc.Get(entry, "path"))
	}
	if len(paths) == 0 {
		return inner, nil, c.errorAt(keyPath{"include"}, "each entry of include needs the path of a Compose file")
	}
	at = keyPath{"include", yamldoc.Resolve(paths[0]).Value}
	for _, node := range paths {
		file, err := c.interpolate(at, node)
		if err != nil {
			return inner, at, err
		}
		s, err := c.readImported(at, file)
		if err != nil {
			return inner, at, err
		}
		for _, document := range s.documents {
			if yamldoc.Get(document.Root, extension) != nil {
				c.note(at, "the %s at the top of %s is dropped. Move it to the main Compose file", extension, s.name)
			}
		}
		inner.sources = append(inner.sources, s)
	}
	inner.name, inner.folder = inner.sources[0].name, path.Dir(inner.sources[0].name)
	if folder, err := c.interpolate(at, yamldoc.Get(entry, "project_directory")); err != nil {
		return inner, at, err
	} else if folder != "" {
		if inner.folder, _, err = c.repository.Resolve(c.folder, folder); err != nil {
			return inner, at, c.errorAt(at, "%s cannot be its project_directory: %v", folder, err)
		}
	}
	envFiles, err := c.envFilesOfEntry(at, entry)
	inner.readEnv = func() error { return c.readIncludedEnv(envFiles, !yamldoc.IsNull(yamldoc.Get(entry, "env_file"))) }
	return inner, at, err
}

func oneOrMore(node *yaml.Node) []*yaml.Node {
	if !yamldoc.IsNull(node) && yamldoc.Resolve(node).Kind == yaml.ScalarNode {
		return []*yaml.Node{node}
	}
	return yamldoc.Entries(node)
}

func (c *converter) envFilesOfEntry(at keyPath, entry *yaml.Node) (files []envFile, err error) {
	for _, node := range oneOrMore(yamldoc.Get(entry, "env_file")) {
		name, err := c.interpolate(at, node)
		if err != nil {
			return nil, err
		}
		if name == "/dev/null" {
			continue
		}
		switch file, err := c.readEnvFile(c.folder, name); {
		case errors.Is(err, repository.ErrAbsent):
			return nil, c.errorAt(at, "the repository lacks its env_file %s. Commit it, or an example of it as %[1]s.example", name)
		case err != nil:
			return nil, c.errorAt(at, "%s cannot be read: %v", name, err)
		default:
			if files = append(files, file); file.isExample {
				c.noteExample(file, name)
			}
		}
	}
	return files, nil
}

// readIncludedEnv adds an included project's own variables, which are those of the .env in its folder unless files are listed. The outer project's win.
func (c *converter) readIncludedEnv(files []envFile, areListed bool) error {
	outer := c.markedVariables
	c.markedVariables = map[string]string{}
	if !areListed {
		if err := c.readProjectEnv(outer); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := c.parseEnvFile(file.name, file.content, c.markedVariables, outer); err != nil {
			return err
		}
	}
	maps.Copy(c.markedVariables, outer)
	for name, value := range c.markedVariables {
		if _, isOuter := outer[name]; !isOuter {
			c.variables[name] = unmarked(value)
		}
	}
	return nil
}

// keepObjectVariables serves each secret and config of an included project whose value is a variable. The stages
// read that later, in the main project's scope. So a variable that only the included project has gets a name there too.
func (c *converter) keepObjectVariables(loaded model) {
	for _, kind := range []string{"configs", "secrets"} {
		for name := range below(loaded, kind) {
			object := below(below(loaded, kind), name)
			variable, _ := object["environment"].(string)
			if variable == "" {
				continue
			}
			delete(object, "content")
			delete(object, types.SecretConfigXValue)
			value, set := c.markedVariables[variable]
			_, isProvided := c.Provided[variable]
			if _, isMain := c.imports.mainVariables[variable]; set && !isMain && !isProvided {
				kept := fmt.Sprint("INCLUDED_", c.imports.count, "_", variable)
				object["environment"], c.imports.mainVariables[kept] = kept, value
			}
		}
	}
}
