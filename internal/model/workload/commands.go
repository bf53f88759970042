package workload

import (
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// wholeCommand is what a container runs, with the image's part written as a spec would write it.
func wholeCommand(container v1alpha1.Container, config v1alpha1.ImageConfig) []string {
	switch {
	case len(container.Command) > 0:
		return slices.Concat(container.Command, container.Args)
	case len(container.Args) > 0:
		return slices.Concat(Literal(config.Entrypoint), container.Args)
	default:
		return Literal(slices.Concat(config.Entrypoint, config.Cmd))
	}
}

// Literal escapes words so that Kubernetes expands nothing in them.
func Literal(words []string) (escaped []string) {
	for _, word := range words {
		escaped = append(escaped, strings.ReplaceAll(word, "$", "$$"))
	}
	return escaped
}
