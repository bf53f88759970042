package compose

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// contentToLoad is a Compose file as compose-go gets it. The texts of the structure carry structureMark, and the values of a private file carry privateMark.
func (c *converter) contentToLoad(s source) ([]byte, error) {
	if len(c.Provided) == 0 && c.Private == nil {
		return s.content, nil
	}
	private, changed := c.isPrivateSource(s.name), false
	mark := func(at keyPath, scalar *yaml.Node) string {
		text := scalar.Value
		switch {
		case !isForContainer(at):
			text = c.markStructure(at, text)
		case private:
			text = markPrivateScalar(at, scalar)
		}
		changed = changed || text != scalar.Value
		return text
	}
	var documents [][]byte
	for _, document := range s.documents {
		encoded, err := yaml.Marshal(copyWithTexts(document.Root, nil, mark))
		if err != nil {
			return nil, parserError(s.name, err)
		}
		documents = append(documents, encoded)
	}
	if !changed {
		return s.content, nil
	}
	return bytes.Join(documents, []byte("---\n")), nil
}

// copyWithTexts copies a document, and gives each value the text that textOf returns. It writes aliases
// out, since one anchor may be used both in the structure and for a container.
func copyWithTexts(node *yaml.Node, at keyPath, textOf func(at keyPath, scalar *yaml.Node) string) *yaml.Node {
	node = yamldoc.Resolve(node)
	copied := &yaml.Node{Kind: node.Kind, Style: node.Style & yaml.TaggedStyle, Tag: node.Tag, Value: node.Value}
	if node.Kind == yaml.ScalarNode {
		if copied.Value = textOf(at, node); copied.Value != node.Value && (copied.Style == 0 || strings.HasPrefix(node.Tag, "!!")) {
			copied.Tag = "!!str"
		}
		// Only double quotes give back every text exactly when it is parsed again.
		if copied.Tag == "!!str" || copied.Value != node.Value || node.Style&^yaml.TaggedStyle != 0 {
			copied.Style |= yaml.DoubleQuotedStyle
		}
	}
	for i, below := range node.Content {
		at, textOf := at, textOf
		switch {
		case node.Kind != yaml.MappingNode:
		case i%2 == 0:
			textOf = func(_ keyPath, key *yaml.Node) string { return key.Value }
		case yamldoc.Resolve(node.Content[i-1]).Value != "<<":
			at = append(slices.Clip(at), yamldoc.Resolve(node.Content[i-1]).Value)
		}
		copied.Content = append(copied.Content, copyWithTexts(below, at, textOf))
	}
	return copied
}
