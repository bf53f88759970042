package compose

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// Note tells of something that a preview does otherwise than Compose would.
type Note struct {
	yamldoc.Position
	Text string
}

func (n Note) String() string { return n.Prefix(n.Text) }

// keyPath leads to a value in the Compose files, as in {"services", "db", "ports"}.
// A step into a list is the index of an entry, or some text that the entry contains.
type keyPath []string

// message formats a text about a path, with the service and the key before it.
func (c *converter) message(at keyPath, format string, args ...any) Note {
	const maxMessageBytes = 900
	cause := forMessage(fmt.Sprintf(format, args...))
	if len(at) >= 2 && at[0] == "services" {
		cause = strings.Join(slices.Concat([]string{"service " + at[1]}, at[2:min(3, len(at))], []string{cause}), ": ")
	}
	if len(cause) > maxMessageBytes {
		cause = strings.ToValidUTF8(cause[:maxMessageBytes], "") + "…"
	}
	return Note{c.locate(at), cause}
}

// errorAt returns a *yamldoc.Error at the line of a path.
func (c *converter) errorAt(at keyPath, format string, args ...any) error {
	note := c.message(at, format, args...)
	return note.Errorf("%s", note.Text)
}

// note tells the user, at the line of a path, of something on which they may have to act.
func (c *converter) note(at keyPath, format string, args ...any) {
	c.addNote(&c.result.Notes, at, format, args...)
}

// explain records a decision that needs nothing from the user.
func (c *converter) explain(at keyPath, format string, args ...any) {
	c.addNote(&c.result.Explanations, at, format, args...)
}

// addNote adds to a list, unless that has the note already or has too many.
func (c *converter) addNote(notes *[]Note, at keyPath, format string, args ...any) {
	const maxNotes = 200
	if len(*notes) < maxNotes {
		if note := c.message(at, format, args...); !slices.Contains(*notes, note) {
			*notes = append(*notes, note)
		}
	}
}

// firstFew lists names for a message.
func firstFew(names []string) string {
	const named = 5
	if len(names) > named {
		return strings.Join(names[:named], ", ") + ", and more"
	}
	return strings.Join(names, ", ")
}

// locate finds the document that has the longest part of a path, and the line of that part.
// Where several have a service's key, the last wins, as it does in Compose.
func (c *converter) locate(at keyPath) (found yamldoc.Position) {
	if len(c.sources) > 0 {
		found.File = c.sources[0].name
	}
	best := -1
	for _, document := range c.documents() {
		if depth, line := descend(document.Root, at); depth > best || depth == best && depth > 2 {
			best, found = depth, yamldoc.At(document.File, line)
		}
	}
	return found
}

// descend follows a path as far as a document has it.
func descend(node *yaml.Node, at keyPath) (depth, line int) {
	for _, step := range at {
		key, value := childAt(node, step)
		if key == nil {
			break
		}
		node, depth, line = value, depth+1, key.Line
	}
	return depth, line
}

// childAt takes one step of a keyPath. It returns the node whose line to report, and the value to go on from.
func childAt(node *yaml.Node, step string) (key, value *yaml.Node) {
	if node = yamldoc.Resolve(node); node != nil && node.Kind == yaml.SequenceNode {
		if i, err := strconv.Atoi(step); err == nil && i >= 0 && i < len(node.Content) {
			return node.Content[i], yamldoc.Resolve(node.Content[i])
		}
		contains := func(n *yaml.Node) bool { return strings.Contains(n.Value, step) }
		for _, entry := range node.Content {
			if contains(yamldoc.Resolve(entry)) || slices.ContainsFunc(yamldoc.Resolve(entry).Content, contains) {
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
