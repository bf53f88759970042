package compose

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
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

// place is a path of keys in the files. Within a list, a step is some text of the entry.
type place []string

func (c *converter) describe(at place, format string, args ...any) Note {
	const longest = 900
	cause := shown(fmt.Sprintf(format, args...))
	if len(at) >= 2 && at[0] == "services" {
		cause = strings.Join(slices.Concat([]string{"service " + at[1]}, at[2:min(3, len(at))], []string{cause}), ": ")
	}
	if len(cause) > longest {
		cause = strings.ToValidUTF8(cause[:longest], "") + "…"
	}
	return Note{c.locate(at), cause}
}

func (c *converter) fault(at place, format string, args ...any) error {
	note := c.describe(at, format, args...)
	return note.Errorf("%s", note.Text)
}

func (c *converter) note(at place, format string, args ...any) {
	const most = 200
	if len(c.result.Notes) < most {
		if note := c.describe(at, format, args...); !slices.Contains(c.result.Notes, note) {
			c.result.Notes = append(c.result.Notes, note)
		}
	}
}

// locate finds the document that has the longest part of a place, and the line of that part.
// Where several have a service's key, the last wins, as it does in Compose.
func (c *converter) locate(at place) (found yamldoc.Position) {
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

// descend follows a place as far as a document has it.
func descend(node *yaml.Node, at place) (depth, line int) {
	for _, step := range at {
		key, value := child(node, step)
		if key == nil {
			break
		}
		node, depth, line = value, depth+1, key.Line
	}
	return depth, line
}

var (
	pathInMessage    = regexp.MustCompile(`\b(?:services|volumes|networks|secrets|configs)[.\[][^\s:,']+`)
	unknownInMessage = regexp.MustCompile(`additional propert\w+ '([^']+)'`)
	fileInMessage    = regexp.MustCompile(`^(?:validating|failed to (?:parse|read)) [^:]+: `)
)

// parserFault gives the error of one of compose-go's parsers the file and the line.
func parserFault(file string, err error) *yamldoc.Error {
	return yamldoc.SyntaxError(file, shown(fileInMessage.ReplaceAllString(err.Error(), "")))
}

// loaderFault finds the line of a fault that compose-go names by its path, or else by its value.
func (c *converter) loaderFault(err error) error {
	if fault, is := errors.AsType[*yamldoc.Error](err); is {
		return fault
	}
	text := strings.Join(strings.Fields(fileInMessage.ReplaceAllString(err.Error(), "")), " ")
	text = strings.Replace(text, "failed to cast to expected type: ", "", 1)
	at := c.placeOf(pathInMessage.FindString(text))
	if unknown := unknownInMessage.FindStringSubmatch(text); unknown != nil {
		at, text = append(at, unknown[1]), fmt.Sprintf("%s. Check the spelling and the indentation of %s", text, unknown[1])
	}
	if strings.HasSuffix(text, " false schema") && len(at) > 2 {
		return c.fault(at, "Compose has no such key. Check its spelling and its indentation")
	}
	if len(at) == 0 {
		at = c.portNamedIn(text)
	}
	// compose-go's message names the service itself, so describe gets no place.
	return c.locate(at).Errorf("%s", c.describe(nil, "%s", text).Text)
}

// placeOf splits a dotted path, in which a service's name may have dots too.
func (c *converter) placeOf(dotted string) place {
	steps := strings.FieldsFunc(dotted, func(r rune) bool { return strings.ContainsRune(".[]", r) })
	for end := min(len(steps), 6); end > 2; end-- {
		if name := strings.Join(steps[1:end], "."); slices.Contains(c.serviceOrder(), name) {
			return slices.Concat(steps[:1], []string{name}, steps[end:])
		}
	}
	return steps
}

// portNamedIn finds the port or volume whose text ends a message.
func (c *converter) portNamedIn(text string) place {
	words := strings.Fields(text)
	for _, word := range slices.Backward(words[max(0, len(words)-12):]) {
		word = strings.Trim(word, `"':,`)
		for _, name := range c.serviceOrder() {
			for _, key := range []string{"ports", "volumes"} {
				at := place{"services", name, key, word}
				if len(word) > 2 && slices.ContainsFunc(c.documents(), func(d yamldoc.Document) bool { depth, _ := descend(d.Root, at); return depth == len(at) }) {
					return at
				}
			}
		}
	}
	return nil
}
