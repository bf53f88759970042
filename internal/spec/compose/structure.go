package compose

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/compose-spec/compose-go/v2/template"
	"github.com/compose-spec/compose-go/v2/types"
)

// A container's variables and commands can take a value that is provided or sealed. Everything else in a file, such as
// an image or a port, is the preview's structure and needs plain text. compose-go interpolates a text without telling
// its place, so each text of the structure starts with the number of its place, between two of these characters.
const structureMark = "\uFDD1"

// isForContainer reports whether a place is handed to a container. A top-level x- key counts too: it only holds anchors.
func isForContainer(at place) bool {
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

func isServiceKey(at place, keys ...string) bool {
	return len(at) > 2 && at[0] == "services" && slices.Contains(keys, at[2])
}

var variableUse = regexp.MustCompile(`\$\{?(\w+)`)

func (c *converter) markStructure(at place, text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	// A port's number is in the spec anyway. As text it also needs no shell in a health check.
	if isServiceKey(at, "ports", "expose") {
		for _, use := range variableUse.FindAllStringSubmatch(text, -1) {
			if value := c.variables[use[1]]; number(value) != 0 {
				c.marked[use[1]] = value
			}
		}
	}
	c.structure = append(c.structure, at)
	return structureMark + strconv.Itoa(len(c.structure)-1) + structureMark + text
}

// substitute interpolates as Compose does, and notes a variable that is not set.
func (c *converter) substitute(text string, mapping template.Mapping) (string, error) {
	index, rest, _ := strings.Cut(strings.TrimPrefix(text, structureMark), structureMark)
	if i, err := strconv.Atoi(index); strings.HasPrefix(text, structureMark) && err == nil && i >= 0 && i < len(c.structure) {
		return c.substituteStructure(c.structure[i], rest, mapping)
	}
	written, err := template.SubstituteWithOptions(text, mapping, template.WithReplacementFunction(func(match string, mapping template.Mapping, config *template.Config) (string, error) {
		value, _, err := c.replace(match, mapping, config)
		return value, err
	}))
	return written, withoutPrivateText(err, text)
}

func (c *converter) replace(match string, mapping template.Mapping, config *template.Config) (value string, set bool, err error) {
	if value, set, err = template.DefaultReplacementAppliedFunc(match, mapping, config); err == nil && !set {
		c.note(nil, "%.100s is not set, so it is empty", match)
	}
	return value, set, err
}

// substituteStructure gives a provided variable the value that it would have if it were not provided.
func (c *converter) substituteStructure(at place, text string, mapping template.Mapping) (string, error) {
	var provided, lacking []string
	lookUp := func(name string) (string, bool) {
		value, set := mapping(name)
		keys := c.providedKeys(value)
		if len(keys) == 0 {
			return unmarked(value), set
		}
		value, set, without := c.textOf(name)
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
		return "", c.fault(at, cause+". Give it a value for this place in spec.from.variables, or a default", lacking[0])
	case len(provided) > 0:
		c.note(at, cause+". Here it has the value of spec.from.variables or the files, if they give one", provided[0])
	}
	return written, err
}

// textOf is a variable's value with no provided one in it. It also lists the provided variables for which that leaves a gap.
func (c *converter) textOf(name string) (value string, set bool, lacking []string) {
	value, set = c.spent(c.variables, name)
	for _, key := range c.providedKeys(value) {
		text, known := c.spent(c.variables, key)
		if !known || len(c.providedKeys(text)) > 0 {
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

// writeOutBuildArguments gives plain text to each argument that is a bare name, which compose-go has filled as it would a variable.
func (c *converter) writeOutBuildArguments(service types.ServiceConfig) {
	if service.Build == nil {
		return
	}
	for name, filled := range service.Build.Args {
		if filled == nil {
			continue
		}
		value, set := unmarked(*filled), true
		if len(c.providedKeys(value)) > 0 {
			value, set, _ = c.textOf(name)
		}
		if service.Build.Args[name] = &value; !set {
			delete(service.Build.Args, name)
		}
	}
}
