package branch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"neuralops.ca/preview-operator/internal/spec/compose"
)

var (
	fieldPath  = regexp.MustCompile(`\bspec(\.[-\w]+|\[[^\]]*\])+`)
	fieldPart  = regexp.MustCompile(`[-\w]+|\[[^\]]*\]`)
	syntaxLine = regexp.MustCompile(`(?s)line (\d+): (.*)`)
)

// root is an empty node unless the origin is a manifest that parses.
func (o origin) root() *yaml.Node {
	var document yaml.Node
	if yaml.Unmarshal(o.content, &document) != nil || len(document.Content) == 0 {
		return &yaml.Node{}
	}
	return document.Content[0]
}

// blame gives a cause the line of the first field that it names.
func (o origin) blame(cause string) error {
	return &compose.Error{File: o.name, Line: lineOfField(o.root(), fieldPath.FindString(cause)), Cause: cause}
}

func (o origin) blameSyntax(err error) error {
	match := syntaxLine.FindStringSubmatch(err.Error())
	if match == nil {
		return &compose.Error{File: o.name, Cause: err.Error()}
	}
	line, _ := strconv.Atoi(match[1])
	return &compose.Error{File: o.name, Line: line, Cause: "it is not YAML: " + match[2]}
}

// pairs gives a mapping's keys and values, and nothing of any other node.
func pairs(mapping *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		for i := 0; mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
			if !yield(mapping.Content[i], mapping.Content[i+1]) {
				return
			}
		}
	}
}

// mappings gives every mapping below a node. It follows no alias.
func mappings(root *yaml.Node) iter.Seq[*yaml.Node] {
	return func(yield func(*yaml.Node) bool) {
		var visit func(*yaml.Node) bool
		visit = func(node *yaml.Node) bool {
			return (node.Kind != yaml.MappingNode || yield(node)) && !slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return !visit(child) })
		}
		visit(root)
	}
}

// lineOfField follows a path such as spec.jobs[0].env[NAME] as far as the file has it.
func lineOfField(node *yaml.Node, field string) (line int) {
	for _, part := range fieldPart.FindAllString(field, -1) {
		at, value := step(cmp.Or(node.Alias, node), part)
		if at == nil {
			break
		}
		line, node = at.Line, value
	}
	return line
}

func step(node *yaml.Node, part string) (at, value *yaml.Node) {
	for key, value := range pairs(node) {
		if key.Value == part {
			return key, value
		}
	}
	if node.Kind != yaml.SequenceNode {
		return nil, nil
	}
	part = strings.Trim(part, "[]")
	for i, item := range node.Content {
		if strconv.Itoa(i) == part {
			return item, item
		}
		for key, value := range pairs(item) {
			if (key.Value == "name" || key.Value == "mountPath") && value.Value == part {
				return item, item
			}
		}
	}
	return nil, nil
}

// fieldAt gives the path of the first value in a JSON document whose first token reaches the offset.
func fieldAt(document []byte, offset int64) string {
	decoder := json.NewDecoder(bytes.NewReader(document))
	decoder.UseNumber()
	var visit func(path string) (string, bool)
	visit = func(path string) (string, bool) {
		token, err := decoder.Token()
		if err != nil || decoder.InputOffset() >= offset {
			return path, true
		}
		opening, nested := token.(json.Delim)
		if !nested {
			return "", false
		}
		for i := 0; decoder.More(); i++ {
			below := fmt.Sprintf("%s[%d]", path, i)
			if opening == '{' {
				key, _ := decoder.Token()
				below = fmt.Sprint(path, ".", key)
			}
			if found, ok := visit(below); ok {
				return found, true
			}
		}
		_, _ = decoder.Token() // It closes this value; an error shows at the next.
		return "", false
	}
	path, _ := visit("")
	return strings.TrimPrefix(path, ".")
}
