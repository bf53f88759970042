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
)

// compose-go logs warnings to the process's standard error. The converter has notes of its own for those that matter.
func init() { logrus.SetOutput(io.Discard) }

// load has compose-go merge, interpolate and validate the sources.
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
	// compose-go adds the project's name to its variables before it interpolates the files, and the converter needs it in its own.
	recordProjectName := func() {
		if name, set := details.Environment[projectVariable]; set {
			c.variables[projectVariable], c.markedVariables[projectVariable] = unmarked(name), unmarked(name)
		}
	}
	lookUp := func(name string) (string, bool) {
		recordProjectName()
		return c.variable(name)
	}
	if len(c.serviceNames()) == 0 {
		return c.errorAt(keyPath{"services"}, "there is no service. A Compose file lists them below services:")
	}
	var options *loader.Options
	model, err := loader.LoadModelWithContext(context.Background(), details, func(o *loader.Options) {
		// The first four would read this machine's disk. compose-go's search for cycles can take for ever, so gatherServices checks consistency instead.
		o.ResolvePaths, o.SkipInclude, o.SkipResolveEnvironment, o.SkipResolveLabels, o.SkipConsistencyCheck = false, true, true, true, true
		o.ResourceLoaders = []loader.ResourceLoader{refusingLoader{}}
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
		c.serviceKeys = serviceKeys(model)
		c.project, err = loader.ModelToProject(model, options, details)
	}
	if err != nil {
		return c.loaderError(err)
	}
	recordProjectName()
	// compose-go interpolates in the random order of its maps, but the same files must give the same notes.
	slices.SortFunc(c.result.Notes, func(a, b Note) int { return cmp.Compare(a.String(), b.String()) })
	c.privateParts = map[string]privateParts{}
	for _, service := range c.project.Services {
		c.resolveBuildArguments(service)
		c.unmarkCommands(service)
	}
	return nil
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
