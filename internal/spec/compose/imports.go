package compose

import (
	"bytes"
	"maps"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// compose-go would read the disk for include, and for extends of another file. So the converter loads each such file as a project
// of its own, and hands compose-go the result as part of the project that asked for it. This file has what the two have in common.

// model is a project as compose-go has merged and interpolated it, with each value in its long form.
type model = map[string]any

// imports is the state of all include and extends of one conversion.
type imports struct {
	parsed map[string]source
	// underWay names what is being loaded, from the outside in.
	underWay []string
	// count is how many scopes there have been, and standIns how many copies of a base.
	count, standIns int
	// mainVariables are the marked variables of the main project.
	mainVariables map[string]string
}

// scope is a part of the project with its own folder and variables.
type scope struct {
	// name tells the scope from any other that is under way.
	name, folder string
	sources      []source
	// readEnv, if given, adds the scope's variables to c.markedVariables.
	readEnv func() error
	isBase  bool
}

// readImported parses a file that another one names at a key.
func (c *converter) readImported(at keyPath, file string) (source, error) {
	if remoteContext.MatchString(file) || strings.Contains(file, "://") {
		return source{}, c.errorAt(at, "%s is not in the repository, and a preview has nothing else. Commit a copy of it", file)
	}
	// Its name is the one that was given, and not a link's target, since its paths count from there.
	name, content, err := c.repository.Text(c.folder, file)
	if err != nil {
		return source{}, c.errorAt(at, "%s cannot be read: %v", file, err)
	}
	if !hostPath.MatchString(file) {
		name = path.Join(c.folder, strings.ReplaceAll(file, `\`, "/"))
	}
	s, known := c.imports.parsed[name]
	if !known {
		s, err = c.parseSource(name, content, c.budget.imported)
		c.imports.parsed[name] = s
	}
	return s, err
}

// loadScope loads a scope, and gives its paths from the present folder. It also returns the documents in which a message may find its lines.
func (c *converter) loadScope(at keyPath, inner scope) (model, []yamldoc.Document, error) {
	c.imports.count++
	switch {
	case slices.Contains(c.imports.underWay, inner.name):
		cycle := c.imports.underWay[slices.Index(c.imports.underWay, inner.name):]
		return nil, nil, c.errorAt(at, "this is a cycle: %s needs %s", strings.Join(cycle, " needs "), inner.name)
	case len(c.imports.underWay) == maxImportDepth || c.imports.count > maxImports:
		return nil, nil, c.errorAt(at, "a project may include or extend another file %d times, and %d deep", maxImports, maxImportDepth)
	}
	documents := 0
	for _, s := range inner.sources {
		if documents += max(1, len(s.documents)); documents > yamldoc.RepositoryLimits.Documents {
			return nil, nil, c.errorAt(at, "it may name %d files or documents", yamldoc.RepositoryLimits.Documents)
		}
		for _, document := range s.documents {
			if c.budget.SpendNode(document.Root) != nil {
				return nil, nil, c.errorAt(at, "%v", errExhausted)
			}
			if err := c.checkDocument(document); err != nil {
				return nil, nil, err
			}
		}
	}
	outerFolder := c.folder
	defer c.enter(inner)()
	if inner.readEnv != nil {
		if err := inner.readEnv(); err != nil {
			return nil, nil, err
		}
	}
	loaded, err := c.loadImported(inner.isBase)
	if err != nil {
		return nil, nil, err
	}
	rebase(loaded, pathBetween(outerFolder, inner.folder))
	return loaded, c.documents(), nil
}

// enter makes a scope the converter's own, until the function that it returns is called.
func (c *converter) enter(inner scope) (leave func()) {
	folder, sources, imported, variables, marked := c.folder, c.sources, c.imported, c.variables, c.markedVariables
	c.folder, c.sources, c.imported, c.variables, c.markedVariables = inner.folder, inner.sources, nil, maps.Clone(variables), maps.Clone(marked)
	c.imports.underWay = append(c.imports.underWay, inner.name)
	c.budget.SpendText(16 * len(marked))
	// ${PWD} stays the folder of the whole project.
	if here := variables["PWD"]; strings.HasPrefix(here, ".") {
		here = pathBetween(inner.folder, path.Join(folder, here))
		c.variables["PWD"], c.markedVariables["PWD"] = here, here
	}
	return func() {
		c.folder, c.sources, c.imported, c.variables, c.markedVariables = folder, sources, imported, variables, marked
		c.imports.underWay = c.imports.underWay[:len(c.imports.underWay)-1]
	}
}

// interpolate gives the text of a key that the converter needs before compose-go has run.
func (c *converter) interpolate(at keyPath, scalar *yaml.Node) (string, error) {
	if yamldoc.IsNull(scalar) {
		return "", nil
	}
	text, err := c.substituteStructure(at, yamldoc.Resolve(scalar).Value, c.variable)
	if _, located := err.(*yamldoc.Error); err != nil && !located { //nolint:errorlint // It is not wrapped.
		return "", c.errorAt(at, "%v", err)
	}
	return text, err
}

// literal writes what has been loaded as YAML that compose-go's interpolation leaves as it is.
func (c *converter) literal(at keyPath, loaded model) (*yaml.Node, error) {
	var node yaml.Node
	if err := node.Encode(loaded); err != nil {
		return nil, c.errorAt(at, "%v", err)
	}
	escaped := copyWithTexts(&node, nil, func(_ keyPath, scalar *yaml.Node) string {
		c.budget.spendScanning(scalar.Value)
		return strings.ReplaceAll(scalar.Value, "$", "$$")
	})
	if c.budget.imported.SpendNode(escaped) != nil || c.budget.exhausted() {
		return nil, c.errorAt(at, "%v", errExhausted)
	}
	return escaped, nil
}

func encodeDocuments(file string, roots ...*yaml.Node) ([]byte, error) {
	documents := make([][]byte, len(roots))
	for i, root := range roots {
		var err error
		if documents[i], err = yaml.Marshal(root); err != nil {
			return nil, parserError(file, err)
		}
	}
	return bytes.Join(documents, []byte("---\n")), nil
}

// mapping makes a YAML mapping of one key.
func mapping(key string, value *yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map", Content: []*yaml.Node{textNode(key), value}}
}

func textNode(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: text}
}

// below gives the mapping at a key of a model, or nil.
func below(parent model, key string) model {
	child, _ := parent[key].(model)
	return child
}
