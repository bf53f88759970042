package compose

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/loader"
	"github.com/compose-spec/compose-go/v2/tree"
	"github.com/compose-spec/compose-go/v2/types"
	"github.com/sirupsen/logrus"
	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// compose-go logs warnings to the process's standard error. The converter has notes of its own for those that matter.
func init() { logrus.SetOutput(io.Discard) }

// load has compose-go merge, interpolate and validate the sources.
func (c *converter) load() error {
	name := c.projectName()
	c.variables[projectVariable], c.markedVariables[projectVariable] = name, name
	c.imports = imports{parsed: map[string]source{}, underWay: []string{c.sources[0].name}, mainVariables: c.markedVariables}
	var options *loader.Options
	loaded, details, err := c.loadModel(func(o *loader.Options) { options = o })
	if err != nil {
		return err
	}
	if len(c.serviceNames()) == 0 {
		return c.errorAt(keyPath{"services"}, "there is no service. A Compose file lists them below services:")
	}
	c.serviceKeys = serviceKeys(loaded)
	if c.project, err = loader.ModelToProject(loaded, options, details); err != nil {
		return c.loaderError(err)
	}
	if err := c.enableChecks(); err != nil {
		return err
	}
	c.noteNearMisses()
	// compose-go interpolates in the random order of its maps, but the same files must give the same notes.
	for _, notes := range [][]Note{c.result.Notes, c.result.Explanations} {
		slices.SortFunc(notes, func(a, b Note) int { return cmp.Compare(a.String(), b.String()) })
	}
	c.noteUnsetVariables()
	c.privateParts = map[string]privateParts{}
	for _, service := range c.project.Services {
		c.resolveBuildArguments(service)
		c.unmarkCommands(service)
	}
	for _, service := range c.project.DisabledServices { // It may be built all the same, as another's base.
		c.resolveBuildArguments(service)
	}
	return nil
}

// projectName is the name that Compose gives the project. Any mistake in it is left for compose-go to find.
func (c *converter) projectName() string {
	name := loader.NormalizeProjectName(c.variables[projectVariable])
	for _, document := range slices.Backward(c.documents()) {
		if node := yamldoc.Get(document.Root, "name"); name == "" && node != nil {
			stated, _ := c.interpolate(keyPath{"name"}, node)
			name = loader.NormalizeProjectName(stated)
		}
	}
	return cmp.Or(name, defaultProject)
}

// loadImported loads the present scope as compose-go would for include, or for the base of an extends.
func (c *converter) loadImported(isBase bool) (model, error) {
	loaded, _, err := c.loadModel(func(o *loader.Options) { o.SkipNormalization, o.SkipDefaultValues = true, isBase })
	c.keepObjectVariables(loaded)
	return loaded, err
}

// loadModel gives an empty model for sources that have only comments, and for a main project that has no service.
func (c *converter) loadModel(adjust func(*loader.Options)) (loaded model, details types.ConfigDetails, err error) {
	files, standIns, err := c.filesToLoad()
	if err != nil || len(files) == 0 || len(c.imports.underWay) == 1 && len(c.serviceNames()) == 0 {
		return nil, details, err
	}
	details = types.ConfigDetails{WorkingDir: "/", ConfigFiles: files, Environment: c.loaderVariables()}
	loaded, err = loader.LoadModelWithContext(context.Background(), details, func(o *loader.Options) {
		// The first four would read this machine's disk. compose-go's search for cycles can take for ever, so gatherServices checks consistency instead.
		o.ResolvePaths, o.SkipInclude, o.SkipResolveEnvironment, o.SkipResolveLabels, o.SkipConsistencyCheck = false, true, true, true, true
		o.ResourceLoaders = []loader.ResourceLoader{refusingLoader{}}
		o.Profiles, o.Interpolate.LookupValue, o.Interpolate.Substitute = c.profiles(), c.variable, c.substitute
		o.Interpolate.TypeCastMapping = maps.Clone(o.Interpolate.TypeCastMapping)
		o.Interpolate.TypeCastMapping[tree.NewPath("services", tree.PathMatchAll, "ports", tree.PathMatchList)] = c.budget.spendPorts
		o.SetProjectName(c.variables[projectVariable], true)
	}, adjust)
	if err == nil && c.budget.exhausted() {
		err = errExhausted
	}
	if err != nil {
		return nil, details, c.loaderError(err)
	}
	delete(loaded, "include")
	for _, name := range standIns {
		delete(below(loaded, "services"), name)
	}
	return loaded, details, nil
}

// filesToLoad lists the sources as compose-go gets them, each after what it includes. standIns names the services that are only copies of a base.
func (c *converter) filesToLoad() (files []types.ConfigFile, standIns []string, err error) {
	var included []model
	var roots []*yaml.Node
	for _, s := range c.sources {
		if len(s.documents) == 0 {
			continue
		}
		more, err := c.include(s, included)
		if err != nil {
			return nil, nil, err
		}
		if len(more) > 0 {
			root, err := c.literal(keyPath{"include"}, more)
			if err != nil {
				return nil, nil, err
			}
			content, err := encodeDocuments(s.name, root)
			if err != nil {
				return nil, nil, err
			}
			files, included = append(files, types.ConfigFile{Filename: s.name, Content: content}), append(included, more)
			roots = append(roots, root)
		}
		s, names, err := c.withBases(s, included)
		if err != nil {
			return nil, nil, err
		}
		content, err := c.contentToLoad(s)
		if err != nil {
			return nil, nil, err
		}
		files, standIns = append(files, types.ConfigFile{Filename: s.name, Content: content}), append(standIns, names...)
		for _, document := range s.documents {
			roots = append(roots, document.Root)
		}
	}
	if c.imports.count > 0 && !c.budget.spendMerging(roots) {
		return nil, nil, c.errorAt(keyPath{"include"}, "%v", errExhausted)
	}
	return files, standIns, nil
}

const projectVariable, defaultProject = "COMPOSE_PROJECT_NAME", "preview"

// loaderVariables are the variables from which compose-go fills an entry of environment or build.args that has no value.
func (c *converter) loaderVariables() map[string]string {
	variables := maps.Clone(c.markedVariables)
	for name := range c.Provided {
		if value, provided := c.providedReference(name); provided && name != projectVariable {
			variables[name] = value
		}
	}
	return variables
}

// refusingLoader accepts every path and loads none, so compose-go never reaches its own reader of the disk.
type refusingLoader struct{}

func (refusingLoader) Accept(string) bool { return true }
func (refusingLoader) Dir(string) string  { return "" }

func (refusingLoader) Load(_ context.Context, name string) (string, error) {
	return "", fmt.Errorf("%s cannot be included or extended", name)
}

func serviceKeys(model map[string]any) map[string][]string {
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
