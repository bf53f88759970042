package compose

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/compose-spec/compose-go/v2/template"
	"github.com/compose-spec/compose-go/v2/types"
)

// A container's variables and commands can take a value that is provided or sealed. Everything else in a file, such as
// an image or a port, is the preview's structure, and needs literal text. compose-go does not tell its interpolation hook where
// a text is from. So each text of the structure gets a prefix: the index of its key path, between two of these characters.
const structureMark = "\uFDD1"

// isForContainer reports whether the value at a path is handed to a container. That includes a top-level x- key, which only holds anchors.
func isForContainer(at keyPath) bool {
	switch {
	case len(at) == 0:
		return false
	case strings.HasPrefix(at[0], "x-"):
		return at[0] != extension
	case len(at) < 3:
		return false
	case at[0] == "services":
		return slices.Contains([]string{"environment", "command", "entrypoint"}, at[2]) || at[2] == "healthcheck" && len(at) > 3 && at[3] == "test"
	default:
		return at[0] == "configs" && at[2] == "content"
	}
}

func isServiceKey(at keyPath, keys ...string) bool {
	return len(at) > 2 && at[0] == "services" && slices.Contains(keys, at[2])
}

var variableInText = regexp.MustCompile(`\$\{?(\w+)`)

// markStructure records the path of a text that has variables, and gives the text its prefix.
func (c *converter) markStructure(at keyPath, text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	// A private variable that is a port's number stays public, since the spec shows the port anyway.
	// A health check can then use it without a shell.
	if isServiceKey(at, "ports", "expose") {
		for _, use := range variableInText.FindAllStringSubmatch(text, -1) {
			if value := c.variables[use[1]]; parsePort(value) != 0 {
				c.markedVariables[use[1]] = value
			}
		}
	}
	c.structurePaths = append(c.structurePaths, at)
	return structureMark + strconv.Itoa(len(c.structurePaths)-1) + structureMark + text
}

// substitute is compose-go's interpolation hook. It interpolates as Compose does, and notes a variable that is not set.
func (c *converter) substitute(text string, mapping template.Mapping) (string, error) {
	index, rest, _ := strings.Cut(strings.TrimPrefix(text, structureMark), structureMark)
	if i, err := strconv.Atoi(index); strings.HasPrefix(text, structureMark) && err == nil && i >= 0 && i < len(c.structurePaths) {
		return c.substituteStructure(c.structurePaths[i], rest, mapping)
	}
	written, err := template.SubstituteWithOptions(text, mapping, template.WithReplacementFunction(func(match string, mapping template.Mapping, config *template.Config) (string, error) {
		value, _, err := c.replace(match, mapping, config)
		return value, err
	}))
	return written, withoutPrivateText(err, text)
}

// replace interpolates one ${NAME}.
func (c *converter) replace(match string, mapping template.Mapping, config *template.Config) (value string, set bool, err error) {
	if value, set, err = template.DefaultReplacementAppliedFunc(match, mapping, config); err == nil && !set {
		c.explain(nil, "%.100s is not set, so it is empty", match)
		c.unsetVariables = append(c.unsetVariables, fmt.Sprintf("%.100s", match))
	}
	return value, set, err
}

// noteUnsetVariables makes one note of them all, since a project may have dozens that it does not need.
func (c *converter) noteUnsetVariables() {
	const named = 5
	wayOut := "Values go in the PreviewSource's spec.from.variables, or in a committed .env.example"
	if c.isOnLaptop() {
		wayOut = "Values go in .env, or in your shell"
	}
	switch unset := slices.Compact(slices.Sorted(slices.Values(c.unsetVariables))); {
	case len(unset) == 1:
		c.note(nil, "%s is not set, so it is empty. %s", unset[0], wayOut)
	case len(unset) > named:
		c.note(nil, "%s and %d more are not set, so they are empty. %s", strings.Join(unset[:named], ", "), len(unset)-named, wayOut)
	case len(unset) > 1:
		c.note(nil, "%s and %s are not set, so they are empty. %s", strings.Join(unset[:len(unset)-1], ", "), unset[len(unset)-1], wayOut)
	}
}

// substituteStructure interpolates a text that cannot hold a reference to a provided value. Such a variable gets the value that it would have if it were not provided.
func (c *converter) substituteStructure(at keyPath, text string, mapping template.Mapping) (string, error) {
	var provided, lacking []string
	lookUp := func(name string) (string, bool) {
		value, set := mapping(name)
		keys := c.providedNamesIn(value)
		if len(keys) == 0 {
			return unmarked(value), set
		}
		value, set, without := c.literalValue(name)
		provided, lacking = append(provided, keys...), append(lacking, without...)
		return value, set
	}
	written, err := template.SubstituteWithOptions(text, lookUp, template.WithReplacementFunction(func(match string, mapping template.Mapping, config *template.Config) (string, error) {
		before := len(provided)
		value, set, err := c.replace(match, mapping, config)
		if err != nil || !set {
			lacking = append(lacking, provided[before:]...)
		}
		return value, err
	}))
	const cause = "%s comes from spec.from.envFrom, whose values reach only a container's variables, commands and secrets"
	switch {
	case len(lacking) > 0 && (err != nil || isServiceKey(at, "image", "ports", "expose", "volumes", "env_file", "user", "working_dir")):
		return "", c.errorAt(at, cause+". Give it a value for this place in spec.from.variables, or a default", lacking[0])
	case len(provided) > 0:
		c.note(at, cause+". Here it has the value of spec.from.variables or the files, if they give one", provided[0])
	}
	return written, err
}

// literalValue is a variable's value with each provided variable in it replaced by its literal one. lacking lists those that have none.
func (c *converter) literalValue(name string) (value string, set bool, lacking []string) {
	value, set = c.spendVariable(c.variables, name)
	for _, key := range c.providedNamesIn(value) {
		text, known := c.spendVariable(c.variables, key)
		if !known || len(c.providedNamesIn(text)) > 0 {
			text, lacking = "", append(lacking, key)
		}
		parts := strings.Split(value, reference(providedPrefix+key))
		if c.budget.SpendText(len(parts) * len(text)); c.budget.exhausted() {
			return "", true, nil
		}
		value = strings.Join(parts, text)
	}
	return value, set, lacking
}

// resolveBuildArguments gives literal text to each build argument that is a bare name. compose-go fills
// those from its variables without the interpolation hook, so they may hold marks and references.
func (c *converter) resolveBuildArguments(service types.ServiceConfig) {
	if service.Build == nil {
		return
	}
	for name, filled := range service.Build.Args {
		if filled == nil {
			continue
		}
		value, set := unmarked(*filled), true
		if len(c.providedNamesIn(value)) > 0 {
			value, set, _ = c.literalValue(name)
		}
		if service.Build.Args[name] = &value; !set {
			delete(service.Build.Args, name)
		}
	}
}
