package compose

import (
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// source is one Compose file.
type source struct {
	name      string
	content   []byte
	documents []yamldoc.Document
}

// child finds a mapping's key, or a list's entry by its index or by some of its text.
func child(node *yaml.Node, step string) (key, value *yaml.Node) {
	if node = yamldoc.Resolve(node); node != nil && node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i], yamldoc.Resolve(node.Content[i])
		}
		says := func(n *yaml.Node) bool { return strings.Contains(n.Value, step) }
		for _, entry := range node.Content {
			if says(yamldoc.Resolve(entry)) || slices.ContainsFunc(yamldoc.Resolve(entry).Content, says) {
				return entry, yamldoc.Resolve(entry)
			}
		}
	}
	for key, value := range yamldoc.Pairs(node) {
		if key.Value == step {
			return key, value
		}
	}
	return nil, nil
}

func (c *converter) documents() (all []yamldoc.Document) {
	for _, s := range c.sources {
		all = append(all, s.documents...)
	}
	return all
}

// serviceOrder lists the services as the files do, which compose-go forgets.
func (c *converter) serviceOrder() (names []string) {
	for _, document := range c.documents() {
		for key := range yamldoc.Pairs(yamldoc.Get(document.Root, "services")) {
			if len(names) <= maxServices && !slices.Contains(names, key.Value) {
				names = append(names, key.Value)
			}
		}
	}
	return names
}
