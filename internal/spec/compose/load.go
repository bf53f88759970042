package compose

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/loader"
	"github.com/compose-spec/compose-go/v2/tree"
	"github.com/compose-spec/compose-go/v2/types"
	"github.com/sirupsen/logrus"
	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// compose-go warns on the process's own standard error. What matters of that becomes a note.
func init() { logrus.SetOutput(io.Discard) }

// DefaultNames are the files that Compose looks for, in its order.
var DefaultNames = []string{"compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"}

// PreviewNames are the override files that only previews read.
var PreviewNames = []string{"compose.preview.yaml", "compose.preview.yml"}

var overrideNames = slices.Concat(PreviewNames, []string{"compose.override.yml", "compose.override.yaml", "docker-compose.override.yml", "docker-compose.override.yaml"})

func (c *converter) firstOf(names []string) []string {
	for _, name := range names {
		if _, _, err := c.repository.resolve(c.Folder, name); !errors.Is(err, errAbsent) {
			return []string{path.Join(c.Folder, name)}
		}
	}
	return nil
}

// lookUp finds the files as Compose does, but for compose.preview.yaml.
func (c *converter) lookUp() ([]string, error) {
	c.folder = c.Folder
	if err := c.readVariables(); err != nil {
		return nil, err
	}
	if listed := c.variables["COMPOSE_FILE"]; listed != "" {
		var files []string
		for name := range strings.SplitSeq(listed, cmp.Or(c.variables["COMPOSE_PATH_SEPARATOR"], ":")) {
			files = append(files, path.Join(c.Folder, name))
		}
		return append(files, c.firstOf(PreviewNames)...), nil
	}
	if main := c.firstOf(DefaultNames); main != nil {
		return append(main, c.firstOf(overrideNames)...), nil
	}
	return nil, yamldoc.At(path.Join(c.Folder, DefaultNames[0]), 0).Errorf("there is no such file, nor a docker-compose.yml. Name the Compose file")
}

// readSources parses the Compose files and the env files, and refuses what compose-go could not load safely.
func (c *converter) readSources() (err error) {
	files := c.Files
	if len(files) == 0 {
		if files, err = c.lookUp(); err != nil {
			return err
		}
	}
	c.folder = path.Dir(files[0])
	for _, file := range files {
		if err := c.readSource(file); err != nil {
			return err
		}
	}
	if len(c.serviceOrder()) > maxServices {
		return c.fault(place{"services"}, "a project may have %d services", maxServices)
	}
	return c.readVariables()
}

func (c *converter) readSource(file string) error {
	_, content, err := c.repository.text("", file)
	if err != nil {
		return yamldoc.At(file, 0).Errorf("%v", err)
	}
	documents, err := yamldoc.Parse(file, content, c.budget.Budget)
	if syntax, is := errors.AsType[*yamldoc.Error](err); is && c.isPrivateSource(file) {
		syntax.Excerpt = ""
	}
	if err != nil {
		return err
	}
	c.sources = append(c.sources, source{name: file, content: content, documents: documents})
	for _, document := range documents {
		if err := c.checkDocument(document); err != nil {
			return err
		}
		if err := c.readSettings(document.Root); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) checkDocument(document yamldoc.Document) error {
	switch {
	case document.IsEmpty():
		return document.Start().Errorf("this document is empty, which Compose does not allow. Remove the --- before it")
	case document.Root.Kind != yaml.MappingNode:
		return document.Start().Errorf("it is no Compose file, which starts with services:")
	}
	if err := c.budget.checkValues(document.File, document.Root); err != nil {
		return err
	}
	return c.checkExtends(document.Root)
}

func (c *converter) load() error {
	details := types.ConfigDetails{WorkingDir: "/"}
	for _, s := range c.sources {
		if len(s.documents) == 0 {
			continue
		}
		content, err := c.contentToLoad(s)
		if err != nil {
			return err
		}
		details.ConfigFiles = append(details.ConfigFiles, types.ConfigFile{Filename: s.name, Content: content})
	}
	details.Environment = c.loaderVariables()
	// compose-go adds the project's name to its variables, before it interpolates the files.
	learnName := func() {
		if name, set := details.Environment[projectVariable]; set {
			c.variables[projectVariable], c.marked[projectVariable] = unmarked(name), unmarked(name)
		}
	}
	lookUp := func(name string) (string, bool) {
		learnName()
		return c.variable(name)
	}
	if len(c.serviceOrder()) == 0 {
		return c.fault(place{"services"}, "there is no service. A Compose file lists them below services:")
	}
	var options *loader.Options
	model, err := loader.LoadModelWithContext(context.Background(), details, func(o *loader.Options) {
		// These would read this machine's disk. The search for cycles can take for ever, so gatherServices makes those checks.
		o.ResolvePaths, o.SkipInclude, o.SkipResolveEnvironment, o.SkipResolveLabels, o.SkipConsistencyCheck = false, true, true, true, true
		o.ResourceLoaders = []loader.ResourceLoader{noFiles{}}
		o.Profiles, o.Interpolate.LookupValue, o.Interpolate.Substitute = c.profiles(), lookUp, c.substitute
		o.Interpolate.TypeCastMapping = maps.Clone(o.Interpolate.TypeCastMapping)
		o.Interpolate.TypeCastMapping[tree.NewPath("services", tree.PathMatchAll, "ports", tree.PathMatchList)] = c.budget.spendPorts
		name := loader.NormalizeProjectName(c.variables[projectVariable])
		o.SetProjectName(cmp.Or(name, defaultProject), name != "")
		options = o
	})
	if err == nil && c.budget.exhausted() {
		err = errExhausted
	}
	if err == nil {
		c.keys = keysOf(model)
		c.project, err = loader.ModelToProject(model, options, details)
	}
	if err != nil {
		return c.loaderFault(err)
	}
	learnName()
	c.private = map[string]privateParts{}
	for _, service := range c.project.Services {
		c.writeOutBuildArguments(service)
		c.unmarkCommands(service)
	}
	return nil
}

const projectVariable, defaultProject = "COMPOSE_PROJECT_NAME", "preview"

// loaderVariables are those from which compose-go fills a key that has no value.
func (c *converter) loaderVariables() map[string]string {
	variables := maps.Clone(c.marked)
	for name := range c.Provided {
		if value, provided := c.providedReference(name); provided && name != projectVariable {
			variables[name] = value
		}
	}
	return variables
}

// noFiles comes before compose-go's own reader of the disk, and takes every path.
type noFiles struct{}

func (noFiles) Accept(string) bool { return true }
func (noFiles) Dir(string) string  { return "" }

func (noFiles) Load(_ context.Context, name string) (string, error) {
	return "", fmt.Errorf("%s cannot be included or extended", name)
}

func keysOf(model map[string]any) map[string][]string {
	keys := map[string][]string{}
	services, _ := model["services"].(map[string]any)
	for name, fields := range services {
		byKey, _ := fields.(map[string]any)
		keys[name] = slices.Sorted(maps.Keys(byKey))
	}
	return keys
}

func (c *converter) profiles() []string {
	if len(c.Profiles) > 0 {
		return c.Profiles
	}
	return strings.FieldsFunc(c.variables["COMPOSE_PROFILES"], func(r rune) bool { return r == ',' || r == ' ' })
}
