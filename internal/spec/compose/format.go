package compose

import (
	"regexp"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Format is the kind of file that describes a preview.
type Format int

// The formats. A file is of UnknownFormat if it has none of the keys that tell them apart.
const (
	UnknownFormat Format = iota
	ComposeFormat
	ManifestFormat
)

// tellingKeys are the top-level keys that only one of the formats has.
var tellingKeys = map[string]Format{"apiVersion": ManifestFormat, "kind": ManifestFormat, "services": ComposeFormat, "include": ComposeFormat}

// keyInText matches those keys where they start a line or an entry of a flow mapping.
var keyInText = regexp.MustCompile(`(?m)^[ \t]*(?:\{(?:[^#\n]*?,)??[ \t]*)?["']?(apiVersion|kind|services|include)["']?[ \t]*:`)

// FormatOf tells a Kubernetes manifest from a Compose file by the keys at the top of its documents.
// A file that cannot be parsed goes by the first such key in its text, so that the right reader explains the fault.
func FormatOf(content []byte) Format {
	// Windows PowerShell saves UTF-16, with a byte-order mark.
	if decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content); err == nil {
		content = decoded
	}
	b := newBudget()
	parsed, err := b.parse("", content)
	format := UnknownFormat
	for _, document := range parsed.documents {
		for key := range pairs(document) {
			format = max(format, tellingKeys[key.Value]) // No Compose file has a manifest's key, so that one decides.
		}
	}
	if format == UnknownFormat && err != nil {
		if match := keyInText.FindSubmatch(content); match != nil {
			return tellingKeys[string(match[1])]
		}
	}
	return format
}
