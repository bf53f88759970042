package compose

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// source is one Compose file.
type source struct {
	name    string
	content []byte
	// documents holds the top node of each of its documents.
	documents []*yaml.Node
}

// Bounded refuses YAML that is malformed, or too large before or after its aliases are written out.
func Bounded(name string, content []byte) error {
	b := newBudget()
	_, err := b.parse(name, content)
	return err
}

func (b *budget) parse(name string, content []byte) (source, error) {
	s := source{name: name, content: content}
	if len(content) > largestSource {
		return s, &Error{File: name, Cause: fmt.Sprintf("it has more than %d KiB. Move long texts into files of their own", largestSource>>10)}
	}
	for decoder := yaml.NewDecoder(bytes.NewReader(content)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return s, nil
		} else if err != nil {
			fault := parserFault(name, err)
			// Quoted, a tab or a no-break space shows.
			if lines := strings.Split(string(content), "\n"); fault.Line > 0 && fault.Line <= len(lines) {
				fault.Cause += fmt.Sprintf(". The line starts %.40q", lines[fault.Line-1])
			}
			return s, fault
		}
		if b.documents--; b.documents < 0 {
			return s, &Error{name, document.Line, fmt.Sprintf("a project may have %d files or documents", mostDocuments)}
		}
		if fault := b.spendNode(&document, 0); fault != nil {
			fault.File = name
			return s, fault
		}
		s.documents = append(s.documents, document.Content...)
	}
}

func resolved(node *yaml.Node) *yaml.Node {
	if node != nil && node.Alias != nil {
		return node.Alias
	}
	return node
}

// pairs yields a mapping's keys and values, its own before those that it merges.
func pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		mapping := resolved(node)
		var merged []*yaml.Node
		for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
			switch key, value := resolved(mapping.Content[i]), resolved(mapping.Content[i+1]); {
			case key.Value == "<<" && value.Kind == yaml.SequenceNode:
				merged = append(merged, value.Content...)
			case key.Value == "<<":
				merged = append(merged, value)
			case !yield(key, value):
				return
			}
		}
		for _, base := range merged {
			for key, value := range pairs(base) {
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

// child finds a mapping's key, or a list's entry by its index or by some of its text.
func child(node *yaml.Node, step string) (key, value *yaml.Node) {
	if node = resolved(node); node != nil && node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i], resolved(node.Content[i])
		}
		says := func(n *yaml.Node) bool { return strings.Contains(n.Value, step) }
		for _, entry := range node.Content {
			if says(resolved(entry)) || slices.ContainsFunc(resolved(entry).Content, says) {
				return entry, resolved(entry)
			}
		}
	}
	for key, value := range pairs(node) {
		if key.Value == step {
			return key, value
		}
	}
	return nil, nil
}

func valueOf(node *yaml.Node, key string) *yaml.Node {
	_, value := child(node, key)
	return value
}

func (c *converter) documents() (all []*yaml.Node) {
	for _, s := range c.sources {
		all = append(all, s.documents...)
	}
	return all
}

// serviceOrder lists the services as the files do, which compose-go forgets.
func (c *converter) serviceOrder() (names []string) {
	for _, root := range c.documents() {
		for key := range pairs(valueOf(root, "services")) {
			if len(names) <= mostServices && !slices.Contains(names, key.Value) {
				names = append(names, key.Value)
			}
		}
	}
	return names
}
