package workload

import (
	"regexp"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// serviceName is what Compose allows. Anyone who may edit a preview can write its annotation, and the name goes into messages and commands.
var serviceName = regexp.MustCompile(`^[a-zA-Z0-9_.][-a-zA-Z0-9_.]{0,127}$`)

// Shown is what people call the workload with this name or label: its Compose service's name, or else its own.
func Shown(app v1alpha1.App, nameOrLabel string) string {
	name, _ := NameOf(nameOrLabel)
	for line := range strings.SplitSeq(app.GetAnnotations()[v1alpha1.AnnotationServices], "\n") {
		if own, service, _ := strings.Cut(line, " "); own == name && serviceName.MatchString(service) {
			return service
		}
	}
	return name
}
