package compose

import (
	"maps"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// providedPrefix starts the name of the variable through which a longer text, such as a database's URL, reads a provided value.
// The provided variable's own name would not do, since the service may give that another value.
const providedPrefix = "PREVIEW_VALUE_"

// providedReference gives the reference that stands for a variable of Options.Provided.
func (c *converter) providedReference(name string) (string, bool) {
	if _, provided := c.Provided[name]; !provided || c.isClusterVariable(name) {
		return "", false
	}
	return reference(providedPrefix + name), true
}

// providedNamesIn lists the provided variables that some texts refer to, sorted and each once.
func (c *converter) providedNamesIn(texts ...string) (keys []string) {
	for _, text := range texts {
		for _, match := range referencePattern.FindAllStringSubmatch(text, -1) {
			key, prefixed := strings.CutPrefix(match[1], providedPrefix)
			if _, provided := c.Provided[key]; prefixed && provided {
				keys = append(keys, key)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

// providedSource gives the key of a Secret or ConfigMap, if a text is one provided value and nothing else.
func (c *converter) providedSource(text string) *v1alpha1.EnvVarSource {
	if keys := c.providedNamesIn(text); len(keys) == 1 && text == reference(providedPrefix+keys[0]) {
		source := c.Provided[keys[0]]
		return source.DeepCopy()
	}
	return nil
}

// providedVariables defines the variables that a service's longer values and commands refer to.
// They must come first in the container, since Kubernetes expands only a variable that is defined earlier.
func (c *converter) providedVariables(s *service) (variables []v1alpha1.EnvVar) {
	partial := slices.DeleteFunc(slices.Collect(maps.Values(s.env)), func(value string) bool { return c.providedSource(value) != nil })
	for _, key := range c.providedNamesIn(slices.Concat(partial, s.Entrypoint, s.Command, s.healthTest())...) {
		source := c.Provided[key]
		variables = append(variables, v1alpha1.EnvVar{Name: providedPrefix + key, ValueFrom: source.DeepCopy()})
	}
	return variables
}

// providedFile mounts the key that holds a provided value.
func providedFile(source *v1alpha1.EnvVarSource) (files v1alpha1.Files) {
	if key := source.SecretKeyRef; key != nil {
		files.Secret, files.Key = key.Name, key.Key
	}
	if key := source.ConfigMapKeyRef; key != nil {
		files.ConfigMap, files.Key = key.Name, key.Key
	}
	return files
}
