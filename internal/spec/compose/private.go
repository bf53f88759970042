package compose

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"strings"

	"github.com/compose-spec/compose-go/v2/template"
	"github.com/compose-spec/compose-go/v2/types"
	"go.yaml.in/yaml/v4"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// A private value passes through interpolation with this character before each of its words. So any text that is made
// from it can be recognised as private, even after a command is split into words. The load stage then takes the marks
// out and records them in privateParts, and the later stages see plain text.
const privateMark = "\uFDD0"

// commandWord matches a word of a command. It leaves out the characters at which a command's parser splits or stops, since a mark before one would change the result.
var commandWord = regexp.MustCompile(`[^\s;&|<>()]+`)

func markPrivate(text string) string {
	return commandWord.ReplaceAllString(unmarked(text), privateMark+"$0")
}

func isMarked(text string) bool { return strings.Contains(text, privateMark) }

func unmarked(text string) string { return strings.ReplaceAll(text, privateMark, "") }

func (c *converter) isPrivate(file string) bool { return c.Private != nil && c.Private(file) }

// isPrivateSource is isPrivate for a Compose file, whose name may be that of a link.
func (c *converter) isPrivateSource(file string) bool {
	if c.Private == nil {
		return false
	}
	name, _, _ := c.repository.Resolve("", file)
	return c.Private(name)
}

// markPrivateScalar marks a value that a private Compose file hands to a container.
func markPrivateScalar(at keyPath, scalar *yaml.Node) string {
	switch name, value, set := strings.Cut(scalar.Value, "="); {
	case scalar.Tag == "!!null":
		return scalar.Value
	case scalar.Tag == "!!int", scalar.Tag == "!!float", scalar.Tag == "!!bool":
		var value any // Compose gives 0x10 to a container as 16.
		if scalar.Decode(&value) != nil {
			return markPrivate(scalar.Value)
		}
		return markPrivate(fmt.Sprint(value))
	case len(at) != 3 || !isServiceKey(at, "environment"):
		return markPrivate(scalar.Value)
	case set: // compose-go merges the files' lists of NAME=VALUE by name, so the name gets no mark.
		return name + "=" + markPrivate(value)
	default:
		return scalar.Value
	}
}

// privateParts says which of a service's texts hold something private.
type privateParts struct {
	env                       map[string]bool
	entrypoint, command, test []bool
}

// unmarkWords takes the marks out of a command, and reports which words had one.
func unmarkWords(words []string) []bool {
	private := make([]bool, len(words))
	for i, word := range words {
		private[i], words[i] = isMarked(word), unmarked(word)
	}
	return private
}

func (c *converter) unmarkCommands(service types.ServiceConfig) {
	parts := privateParts{env: map[string]bool{}, entrypoint: unmarkWords(service.Entrypoint), command: unmarkWords(service.Command)}
	if service.HealthCheck != nil {
		parts.test = unmarkWords(service.HealthCheck.Test)
	}
	c.privateParts[service.Name] = parts
}

func (c *converter) unmarkEnv(s *service, env map[string]string) {
	for name, value := range env {
		c.privateParts[s.Name].env[name], env[name] = isMarked(value), unmarked(value)
	}
}

// unmarkNames moves a mark from a variable's name to its value. An entry such as ${NAME}=1 puts it there.
func unmarkNames(env types.MappingWithEquals) {
	for name, value := range maps.Clone(env) {
		if !isMarked(name) {
			continue
		}
		if delete(env, name); value != nil {
			value = new(markPrivate(*value))
		}
		env[unmarked(name)] = value
	}
}

// withoutPrivateText keeps compose-go from quoting a private text that it cannot interpolate.
func withoutPrivateText(err error, text string) error {
	if invalid, is := errors.AsType[*template.InvalidTemplateError](err); is && isMarked(text) {
		invalid.Template = "(the value is private)"
	}
	return err
}

// privateEnvError names the line of a private env file that cannot be parsed. It replaces the parser's message, which would quote that line.
func privateEnvError(file string, err error) *yamldoc.Error {
	found := parserError(file, err)
	if missing, is := errors.AsType[*template.MissingRequiredError](err); is {
		found.Cause = fmt.Sprintf("the required variable %s has no value", missing.Variable)
	} else if !errors.Is(err, errExhausted) {
		found.Cause = "it cannot be parsed. Write each line as NAME=VALUE, close each quote, and put a value that has a dollar sign in single quotes"
	}
	return found
}
