package dockerfile

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/moby/buildkit/frontend/dockerfile/shell"
)

const (
	maxWordBytes      = 256
	maxVariables      = 256
	maxDollarsPerWord = 8
	maxPatterns       = 16
)

// unknown stands in a text for a part that is past a limit, or that a base's config withholds.
const unknown = "\uFDD2"

func withoutUnknown(text string) string { return strings.ReplaceAll(text, unknown, "") }

// variables holds a stage's ARG and ENV values. It is a shell.EnvGetter.
type variables map[string]string

func (v variables) Get(name string) (string, bool) {
	value, set := v[name]
	if !set && len(v) == maxVariables { // It may be one of those for which there was no room.
		return unknown, true
	}
	return value, set
}

func (v variables) Keys() []string { return slices.Collect(maps.Keys(v)) }

func (v variables) set(name, value string) {
	if len(value) > maxWordBytes {
		value = unknown
	}
	if _, set := v[name]; set || len(v) < maxVariables {
		v[name] = value
	}
}

// expander removes quotes and expands variables as the builder does. An operand that is malformed gives nothing, and one past a limit is unknown.
type expander struct {
	lex *shell.Lex
	// patterns counts the expansions so far that have a pattern.
	patterns int
}

func newExpander(escapeToken rune) *expander { return &expander{lex: shell.NewLex(escapeToken)} }

// withPattern matches the start of ${A#x}, ${A%x} and ${A/x/y}.
var withPattern = regexp.MustCompile(`\$\{[^}:/#%]*[/#%]`)

// spend reports whether an operand is within the limits. Each pattern compiles a regular expression,
// and each replacement within another can multiply the text's length by maxWordBytes.
func (e *expander) spend(operand string) bool {
	if len(operand) > maxWordBytes || strings.Count(operand, "$") > maxDollarsPerWord {
		return false
	}
	patterns := len(withPattern.FindAllStringIndex(operand, 2))
	e.patterns += patterns
	return patterns == 0 || patterns == 1 && e.patterns <= maxPatterns
}

func (e *expander) word(operand string, v variables) string {
	if !e.spend(operand) {
		return unknown
	}
	word, _, _ := e.lex.ProcessWord(operand, v)
	return word
}

// words also splits the result at spaces.
func (e *expander) words(operand string, v variables) []string {
	if !e.spend(operand) {
		return []string{unknown}
	}
	words, _ := e.lex.ProcessWords(operand, v)
	return words
}
