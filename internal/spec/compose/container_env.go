package compose

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const maxNameBytes = 253

// envName matches printable ASCII without the equals sign, which is all that Kubernetes allows.
var envName = regexp.MustCompile(`^[ -<>-~]+$`)

func isReservedVariable(name string) bool {
	return name == healthVariable || strings.HasPrefix(name, providedPrefix) || strings.HasPrefix(name, sealedPrefix)
}

// ownVariables writes the variables that the files give a service.
func (c *converter) ownVariables(s *service, sealer *sealer) (variables []v1alpha1.EnvVar) {
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		switch value := s.env[name]; {
		case value == reference(name): // Every container has it already, and a variable cannot name itself.
		case slices.Contains(c.settings.GeneratedSecrets, name):
			c.explain(s.at("environment", name), "%s is generated, so its value here is dropped", name)
		case !envName.MatchString(name) || len(name) > maxNameBytes:
			c.note(s.at("environment", name), "%.100q is dropped, since Kubernetes allows only up to %d printable ASCII characters in a name. Rename it", name, maxNameBytes)
		case isReservedVariable(name):
			c.note(s.at("environment", name), "%s is dropped, since the preview uses such names for itself", name)
		case c.providedSource(value) != nil:
			variables = append(variables, v1alpha1.EnvVar{Name: name, ValueFrom: c.providedSource(value)})
		default:
			variables = append(variables, sealer.variable(name, value, c.privateParts[s.Name].env[name]))
		}
	}
	return variables
}
