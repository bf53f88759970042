package yamldoc

import (
	"iter"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Document is one document of a file, or one object within it. Without a Root, it stands for a file whose lines are not known.
type Document struct {
	File string
	Root *yaml.Node
}

// IsEmpty reports whether the document holds nothing but comments.
func (d Document) IsEmpty() bool { return IsNull(d.Root) }

// Start is the position of the document's first key.
func (d Document) Start() Position { return d.Find("") }

// Find gives the position of a field, or of its nearest parent that the document has. The path is written
// as Kubernetes writes one. In spec.jobs[0].env[A].value, a list's entry goes by its index or by its key.
func (d Document) Find(path string) Position {
	if d.Root == nil {
		return At(d.File, 0)
	}
	line, node, rest := d.Root.Line, d.Root, "."+path
	for {
		// The path is matched against the document and not split, since a key may hold dots and brackets.
		var next *yaml.Node
		longest := 0
		for _, s := range steps(node) {
			after, matches := strings.CutPrefix(rest, s.text)
			if matches && len(s.text) > longest && (after == "" || after[0] == '.' || after[0] == '[') {
				next, line, longest = s.value, s.line, len(s.text)
			}
		}
		if next == nil {
			return At(d.File, line)
		}
		node, rest = next, rest[longest:]
	}
}

// step is one way in which a path can lead from a node to a child.
type step struct {
	text  string
	line  int
	value *yaml.Node
}

// listKeys are the fields by which the lists of a spec tell their entries apart.
var listKeys = []string{"name", "mountPath", "path"}

func steps(node *yaml.Node) (all []step) {
	for key, value := range Pairs(node) {
		all = append(all, step{"." + key.Value, key.Line, value}, step{"[" + key.Value + "]", key.Line, value})
	}
	for i, entry := range Entries(node) {
		all = append(all, step{"[" + strconv.Itoa(i) + "]", entry.Line, entry})
		for _, key := range listKeys {
			if name := Get(entry, key); name != nil {
				all = append(all, step{"[" + name.Value + "]", entry.Line, entry})
			}
		}
	}
	return all
}

// Resolve gives the node that an alias stands for, and any other node as it is.
func Resolve(node *yaml.Node) *yaml.Node {
	if node != nil && node.Alias != nil {
		return node.Alias
	}
	return node
}

// IsNull reports whether a node is absent or null.
func IsNull(node *yaml.Node) bool { return node == nil || Resolve(node).ShortTag() == "!!null" }

func isMergeKey(key *yaml.Node) bool { return key.Value == "<<" && key.ShortTag() == "!!merge" }

// Entries lists those of a list. Any other node has none.
func Entries(node *yaml.Node) []*yaml.Node {
	if list := Resolve(node); list != nil && list.Kind == yaml.SequenceNode {
		return list.Content
	}
	return nil
}

// Pairs yields a mapping's keys and values with aliases resolved, its own before those that it merges with <<.
// If a key comes twice, the first counts. Any other node has no pairs.
func Pairs(node *yaml.Node) iter.Seq2[*yaml.Node, *yaml.Node] {
	return func(yield func(key, value *yaml.Node) bool) {
		mapping := Resolve(node)
		var merged []*yaml.Node
		for i := 0; mapping != nil && mapping.Kind == yaml.MappingNode && i+1 < len(mapping.Content); i += 2 {
			switch key, value := Resolve(mapping.Content[i]), Resolve(mapping.Content[i+1]); {
			case isMergeKey(key) && value.Kind == yaml.SequenceNode:
				merged = append(merged, value.Content...)
			case isMergeKey(key) && value.Kind == yaml.MappingNode:
				merged = append(merged, value)
			case !yield(key, value):
				return
			}
		}
		for _, base := range merged {
			for key, value := range Pairs(base) {
				if !yield(key, value) {
					return
				}
			}
		}
	}
}

// Get gives the value of a mapping's key, or nil.
func Get(node *yaml.Node, name string) *yaml.Node {
	for key, value := range Pairs(node) {
		if key.Value == name {
			return value
		}
	}
	return nil
}
