package compose

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// contentToLoad is a file as compose-go gets it: with the texts of the structure marked, and the values of a private file.
func (c *converter) contentToLoad(s source) ([]byte, error) {
	if len(c.Provided) == 0 && c.Private == nil {
		return s.content, nil
	}
	private, changed := c.isPrivateSource(s.name), false
	mark := func(at place, scalar *yaml.Node) string {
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
		encoded, err := yaml.Marshal(withTexts(document.Root, nil, mark))
		if err != nil {
			return nil, parserFault(s.name, err)
		}
		documents = append(documents, encoded)
	}
	if !changed {
		return s.content, nil
	}
	return bytes.Join(documents, []byte("---\n")), nil
}

// withTexts copies a document with new texts for its values. Aliases are written out, since one anchor may serve several kinds of place.
func withTexts(node *yaml.Node, at place, textOf func(at place, scalar *yaml.Node) string) *yaml.Node {
	node = yamldoc.Resolve(node)
	copied := &yaml.Node{Kind: node.Kind, Style: node.Style & yaml.TaggedStyle, Tag: node.Tag, Value: node.Value}
	if node.Kind == yaml.ScalarNode {
		if copied.Value = textOf(at, node); copied.Value != node.Value && (copied.Style == 0 || strings.HasPrefix(node.Tag, "!!")) {
			copied.Tag = "!!str"
		}
		// Only this style gives back every text exactly.
		if copied.Tag == "!!str" || copied.Value != node.Value || node.Style&^yaml.TaggedStyle != 0 {
			copied.Style |= yaml.DoubleQuotedStyle
		}
	}
	for i, below := range node.Content {
		at, textOf := at, textOf
		switch {
		case node.Kind != yaml.MappingNode:
		case i%2 == 0:
			textOf = func(_ place, key *yaml.Node) string { return key.Value }
		case yamldoc.Resolve(node.Content[i-1]).Value != "<<":
			at = append(slices.Clip(at), yamldoc.Resolve(node.Content[i-1]).Value)
		}
		copied.Content = append(copied.Content, withTexts(below, at, textOf))
	}
	return copied
}
