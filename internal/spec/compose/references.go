package compose

import (
	"regexp"
	"slices"
	"strings"
)

// Only the cluster knows some values: the preview's URLs, generated secrets, and what a source provides. Such a variable
// passes through interpolation as a reference, which is its name between these two private-use characters.
// When the container is written, a reference becomes $(NAME) for Kubernetes, or ${NAME} for a shell.
const referenceStart, referenceEnd = "\uE000", "\uE001"

var referencePattern = regexp.MustCompile(referenceStart + `([\w.-]+)` + referenceEnd)

func reference(name string) string { return referenceStart + name + referenceEnd }

// forMessage removes the marks from a text, and shows its references as the file wrote them.
func forMessage(text string) string {
	return forShell(strings.ReplaceAll(unmarked(text), referenceStart+providedPrefix, referenceStart))
}

// forShell writes each reference as a shell reads that variable.
func forShell(text string) string { return referencePattern.ReplaceAllString(text, "$${$1}") }

// forKubernetes escapes each dollar sign of a text, and then writes its references as $(NAME).
func forKubernetes(text string) string {
	return referencePattern.ReplaceAllString(strings.ReplaceAll(text, "$", "$$"), "$$($1)")
}

const (
	urlVariable  = "PREVIEW_URL"
	hostVariable = "PREVIEW_HOST"
	// domainVariable is the domain above all of the preview's hosts.
	domainVariable = "PREVIEW_PARENT_DOMAIN"
)

// isClusterVariable reports whether the operator sets a variable in every container.
func (c *converter) isClusterVariable(name string) bool {
	return name == urlVariable || name == hostVariable || name == "PREVIEW_NAME" || isHostVariable(name) || slices.Contains(c.settings.GeneratedSecrets, name)
}

// isHostVariable reports whether a variable is the URL or the host of one service.
func isHostVariable(name string) bool {
	return strings.HasPrefix(name, urlVariable+"_") || strings.HasPrefix(name, hostVariable+"_")
}

// referenceTo gives the reference that stands for a variable, if only the cluster knows its value.
func (c *converter) referenceTo(name string) (string, bool) {
	if c.isClusterVariable(name) {
		return reference(name), true
	}
	return c.providedReference(name)
}
