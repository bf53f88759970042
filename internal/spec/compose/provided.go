package compose

import (
	"maps"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// providedPrefix starts the variable through which a longer text reads a provided value.
// The key's own name would not do, since the service may give that variable another value.
const providedPrefix = "PREVIEW_VALUE_"

// providedReference is what a provided variable's value stands as, until the container is written.
func (c *converter) providedReference(name string) (string, bool) {
	if _, provided := c.Provided[name]; !provided || c.isReference(name) {
		return "", false
	}
	return reference(providedPrefix + name), true
}

// providedKeys lists the provided variables that some texts refer to, in order and each once.
func (c *converter) providedKeys(texts ...string) (keys []string) {
	for _, text := range texts {
		for _, match := range references.FindAllStringSubmatch(text, -1) {
			key, prefixed := strings.CutPrefix(match[1], providedPrefix)
			if _, provided := c.Provided[key]; prefixed && provided {
				keys = append(keys, key)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(keys)))
}

// providedWhole finds the source of a text that is one provided value and nothing else.
func (c *converter) providedWhole(text string) *v1alpha1.EnvVarSource {
	if keys := c.providedKeys(text); len(keys) == 1 && text == reference(providedPrefix+keys[0]) {
		source := c.Provided[keys[0]]
		return source.DeepCopy()
	}
	return nil
}

// providedVariables are those that a service's longer values and commands read. They must come before the others.
func (c *converter) providedVariables(s *service) (variables []v1alpha1.EnvVar) {
	partial := slices.DeleteFunc(slices.Collect(maps.Values(s.env)), func(value string) bool { return c.providedWhole(value) != nil })
	for _, key := range c.providedKeys(slices.Concat(partial, s.Entrypoint, s.Command, s.healthTest())...) {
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
