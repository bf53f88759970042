// Package yamldoc parses YAML that may be hostile, within limits, and finds the line of a field.
// Its parser is the one that compose-go uses, so that both see the same document in a Compose file.
package yamldoc

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Position is a place in a file.
type Position struct {
	File string
	// Line is zero for the file as a whole.
	Line int
}

// At is the position of a line.
func At(file string, line int) Position { return Position{File: file, Line: line} }

// Prefix puts the position before a text, as compilers do.
func (p Position) Prefix(text string) string {
	switch {
	case p.File == "":
		return text
	case p.Line == 0:
		return p.File + ": " + text
	default:
		return fmt.Sprintf("%s:%d: %s", p.File, p.Line, text)
	}
}

// Errorf returns an *Error at the position.
func (p Position) Errorf(format string, args ...any) error {
	return &Error{Position: p, Cause: fmt.Sprintf(format, args...)}
}

// Error is something wrong in a file, which its author can correct.
type Error struct {
	Position
	Cause string
	// Excerpt is the start of a line that cannot be parsed. Clear it if the file is private.
	Excerpt string
}

func (e *Error) Error() string {
	if e.Excerpt == "" {
		return e.Prefix(e.Cause)
	}
	// In quotes, a tab or a no-break space can be seen.
	return e.Prefix(fmt.Sprintf("%s. The line starts %q", e.Cause, e.Excerpt))
}

var lineInMessage = regexp.MustCompile(`(?:at )?line (\d+)(?:,? ?column \d+)?:? ?`)

// SyntaxError makes an Error of a parser's message. Neither the YAML parser nor that of env files exports the line in another form.
func SyntaxError(file, message string) *Error {
	found := &Error{Position: At(file, 0), Cause: strings.TrimPrefix(message, "yaml: ")}
	for _, match := range lineInMessage.FindAllStringSubmatch(found.Cause, 2) {
		// Of two lines, the first is where the enclosing block starts. It is the better one only for a key that lacks its colon.
		if found.Line == 0 || !strings.Contains(found.Cause, "simple key") {
			found.Line, _ = strconv.Atoi(match[1])
		}
		found.Cause = strings.Replace(found.Cause, match[0], "", 1)
	}
	found.Cause = fmt.Sprintf("%.300s", strings.Join(strings.Fields(found.Cause), " "))
	return found
}
