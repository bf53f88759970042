package change

import (
	"strings"
	"unicode"
)

// OneLine makes any text, such as a message that quotes a branch's files, one short and printable line.
func OneLine(text string) string {
	// The bound is in bytes, so that the messages of a thousand changes fit in one source's status.
	const longest = 700
	text = strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) }), " ")
	return Shorten(text, longest)
}

// Shorten cuts text to at most so many bytes of valid UTF-8, and marks a cut with an ellipsis.
func Shorten(text string, bytes int) string {
	const ellipsis = "…"
	if len(text) > bytes {
		text = text[:bytes-len(ellipsis)] + ellipsis
	}
	return strings.ToValidUTF8(text, "")
}
