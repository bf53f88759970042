package compose

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/template"
	"github.com/compose-spec/compose-go/v2/types"
	"go.yaml.in/yaml/v4"
)

// A container's variables and commands can take a value by reference. Everything else in a file, such as an image
// or a port, is the preview's structure and needs text. Since compose-go interpolates without telling the place,
// the structure is interpolated here first.

// takesReferences reports whether a place is handed to a container. A top-level x- key counts too: it only holds anchors.
func takesReferences(at place) bool {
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

// needsValue reports whether an empty text in place of a variable would make another preview than the one that is meant.
func needsValue(at place) bool {
	return len(at) > 2 && at[0] == "services" && slices.Contains([]string{"image", "ports", "expose", "volumes", "env_file", "user", "working_dir"}, at[2])
}

// structureText is a variable's value as text alone. It also lists the provided variables that it had to do without.
func (c *converter) structureText(name string) (value string, set bool, withheld []string) {
	if c.isReference(name) {
		return reference(name), true, nil
	}
	value, set = c.spent(c.variables, name)
	if _, provided := c.Provided[name]; provided && !set {
		return "", false, []string{name}
	}
	for _, key := range c.providedKeys(value) {
		text, known := c.spent(c.variables, key)
		if value = strings.ReplaceAll(value, reference(providedPrefix+key), text); !known {
			withheld = append(withheld, key)
		}
	}
	return value, set, withheld
}

// interpolateStructure writes out a text of the structure that reads a provided variable, and leaves any other to compose-go.
func (c *converter) interpolateStructure(at place, text string) (string, error) {
	var provided, lacking []string
	lookUp := func(name string) (string, bool) {
		usual, _ := c.variable(name)
		value, set, withheld := c.structureText(name)
		if provided = append(provided, c.providedKeys(usual)...); set {
			lacking = append(lacking, withheld...)
		}
		return value, set
	}
	written, err := template.SubstituteWithOptions(text, lookUp, template.WithReplacementFunction(func(match string, mapping template.Mapping, config *template.Config) (string, error) {
		before := len(provided)
		value, set, err := template.DefaultReplacementAppliedFunc(match, mapping, config)
		if err != nil || !set {
			lacking = append(lacking, provided[before:]...)
		}
		return value, err
	}))
	const cause = "%s comes from spec.from.envFrom, whose values reach only a container's variables, commands and secrets"
	switch {
	case len(lacking) > 0 && (err != nil || needsValue(at)):
		return "", c.fault(at, cause+". Give it a value for this place in spec.from.variables, or a default", lacking[0])
	case err != nil || len(provided) == 0:
		return text, nil //nolint:nilerr // compose-go meets the same fault, and names its place.
	}
	c.note(at, cause+". Here it has the value of spec.from.variables or the files, if they give one", provided[0])
	return strings.ReplaceAll(written, "$", "$$"), nil
}

// contentToLoad is a file as compose-go gets it.
func (c *converter) contentToLoad(s source) ([]byte, error) {
	if len(c.Provided) == 0 {
		return s.content, nil
	}
	changed := false
	var out bytes.Buffer
	for i, root := range s.documents {
		copied, err := mapTexts(root, nil, func(at place, text string) (written string, err error) {
			if written = text; !takesReferences(at) && strings.Contains(text, "$") {
				written, err = c.interpolateStructure(at, text)
			}
			changed = changed || written != text
			return written, err
		})
		if err != nil {
			return nil, err
		}
		encoded, err := yaml.Marshal(copied)
		if err != nil {
			return nil, parserFault(s.name, err)
		}
		if i > 0 {
			out.WriteString("---\n")
		}
		out.Write(encoded)
	}
	if !changed {
		return s.content, nil
	}
	return out.Bytes(), nil
}

// mapTexts copies a document with each value changed. Aliases are written out, since an anchor may serve places of both kinds.
func mapTexts(node *yaml.Node, at place, change func(at place, text string) (string, error)) (*yaml.Node, error) {
	if node.Kind == yaml.AliasNode {
		return mapTexts(node.Alias, at, change)
	}
	copied := &yaml.Node{Kind: node.Kind, Style: node.Style &^ yaml.FlowStyle, Tag: node.Tag, Value: node.Value}
	if node.Kind == yaml.ScalarNode {
		text, err := change(at, node.Value)
		if text != node.Value {
			copied.Value, copied.Style = text, node.Style&yaml.TaggedStyle|yaml.DoubleQuotedStyle
			if node.Style&yaml.TaggedStyle == 0 {
				copied.Tag = "!!str"
			}
		}
		return copied, err
	}
	for i, below := range node.Content {
		place, change := at, change
		switch {
		case node.Kind != yaml.MappingNode:
		case i%2 == 0:
			change = keepText
		case node.Content[i-1].Value != "<<":
			place = append(slices.Clip(at), node.Content[i-1].Value)
		}
		mapped, err := mapTexts(below, place, change)
		if err != nil {
			return nil, err
		}
		copied.Content = append(copied.Content, mapped)
	}
	return copied, nil
}

func keepText(_ place, text string) (string, error) { return text, nil }

// loaderVariables are those from which compose-go fills a key that has no value.
func (c *converter) loaderVariables() map[string]string {
	variables := maps.Clone(c.variables)
	for name := range c.Provided {
		if value, provided := c.providedReference(name); provided {
			variables[name] = value
		}
	}
	return variables
}

// writeOutBuildArguments gives text to each argument that is a bare name, and that compose-go has filled with a reference.
func (c *converter) writeOutBuildArguments(services types.Services) {
	for _, service := range services {
		if service.Build == nil {
			continue
		}
		for name, filled := range service.Build.Args {
			if filled == nil || len(c.providedKeys(*filled)) == 0 {
				continue
			}
			if value, set, _ := c.structureText(name); set {
				service.Build.Args[name] = &value
			} else {
				delete(service.Build.Args, name)
			}
		}
	}
}
