package compose

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v4"
)

// Error is a fault in a file.
type Error struct {
	File string
	// Line is zero where none is to blame.
	Line  int
	Cause string
}

func (e *Error) Error() string { return Note(*e).String() }

// Note tells of something that a preview does otherwise than Compose would.
type Note struct {
	File  string
	Line  int
	Cause string
}

func (n Note) String() string {
	switch {
	case n.File == "":
		return n.Cause
	case n.Line == 0:
		return n.File + ": " + n.Cause
	default:
		return fmt.Sprintf("%s:%d: %s", n.File, n.Line, n.Cause)
	}
}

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
	file, line := c.locate(at)
	return Note{file, line, cause}
}

func (c *converter) fault(at place, format string, args ...any) error {
	return new(Error(c.describe(at, format, args...)))
}

func (c *converter) note(at place, format string, args ...any) {
	const most = 200
	if len(c.result.Notes) < most {
		if note := c.describe(at, format, args...); !slices.Contains(c.result.Notes, note) {
			c.result.Notes = append(c.result.Notes, note)
		}
	}
}

// locate finds the file that has most of a path, the last one first, and the line of what it has.
func (c *converter) locate(at place) (file string, line int) {
	best := -1
	for _, s := range c.sources {
		for _, root := range s.documents {
			if depth, found := descend(root, at); depth > best || depth == best && depth > 2 {
				best, file, line = depth, s.name, found
			}
		}
	}
	if best < 0 && len(c.sources) > 0 {
		file = c.sources[0].name
	}
	return file, line
}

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
	lineInMessage    = regexp.MustCompile(`(?:at )?line (\d+)(?:,? ?column \d+)?:? ?`)
	pathInMessage    = regexp.MustCompile(`\b(?:services|volumes|networks|secrets|configs)[.\[][^\s:,']+`)
	unknownInMessage = regexp.MustCompile(`additional propert\w+ '([^']+)'`)
	fileInMessage    = regexp.MustCompile(`^(?:validating|failed to (?:parse|read)) [^:]+: `)
)

// parserFault moves the line that a parser names to where ours go.
func parserFault(file string, err error) *Error {
	fault := &Error{File: file, Cause: strings.TrimPrefix(fileInMessage.ReplaceAllString(err.Error(), ""), "yaml: ")}
	for _, match := range lineInMessage.FindAllStringSubmatch(fault.Cause, 2) {
		// The first of two is where the enclosing block starts, or else the key that lacks its colon.
		if fault.Line == 0 || !strings.Contains(fault.Cause, "simple key") {
			fault.Line, _ = strconv.Atoi(match[1])
		}
		fault.Cause = strings.Replace(fault.Cause, match[0], "", 1)
	}
	fault.Cause = fmt.Sprintf("%.300s", shown(strings.Join(strings.Fields(fault.Cause), " ")))
	return fault
}

// loaderFault finds the line of a fault that compose-go names by its path, or else by its value.
func (c *converter) loaderFault(err error) error {
	if fault, is := errors.AsType[*Error](err); is {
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
	note := c.describe(nil, "%s", text)
	if note.File, note.Line = c.locate(at); len(at) == 0 {
		note.File, note.Line = c.locate(c.portNamedIn(text))
	}
	return new(Error(note))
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
				if len(word) > 2 && slices.ContainsFunc(c.documents(), func(root *yaml.Node) bool { depth, _ := descend(root, at); return depth == len(at) }) {
					return at
				}
			}
		}
	}
	return nil
}
