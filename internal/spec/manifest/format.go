package manifest

import (
	"regexp"

	"neuralops.ca/preview-operator/internal/spec/yamldoc"
)

// Format is the kind of file that describes a preview.
type Format int

// The formats. A file is of UnknownFormat if it has none of the keys that tell them apart.
const (
	UnknownFormat Format = iota
	ComposeFormat
	KubernetesFormat
)

// formatByKey holds the top-level keys that only one of the formats has.
var formatByKey = map[string]Format{"apiVersion": KubernetesFormat, "kind": KubernetesFormat, "services": ComposeFormat, "include": ComposeFormat}

// keyInText matches those keys where they start a line or an entry of a flow mapping.
var keyInText = regexp.MustCompile(`(?m)^[ \t]*(?:\{(?:[^#\n]*?,)??[ \t]*)?["']?(apiVersion|kind|services|include)["']?[ \t]*:`)

// FormatOf tells a Kubernetes manifest from a Compose file by the keys at the top of its documents.
// A file that cannot be parsed goes by the first such key in its text, so that the right reader explains what is wrong.
func FormatOf(content []byte) Format {
	if decoded, err := yamldoc.DecodeText(content); err == nil {
		content = decoded
	}
	documents, err := yamldoc.Parse("", content, yamldoc.NewBudget(yamldoc.RepositoryLimits))
	format := UnknownFormat
	for _, document := range documents {
		for key := range yamldoc.Pairs(document.Root) {
			format = max(format, formatByKey[key.Value]) // No Compose file has a manifest's key, so that one decides.
		}
	}
	if format == UnknownFormat && err != nil {
		if match := keyInText.FindSubmatch(content); match != nil {
			return formatByKey[string(match[1])]
		}
	}
	return format
}
