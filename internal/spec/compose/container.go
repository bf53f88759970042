package compose

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// container writes a service's container, and seals its private values.
func (c *converter) container(s *service) (v1alpha1.Container, error) {
	sealer, private := &sealer{converter: c}, c.privateParts[s.Name]
	container := v1alpha1.Container{Files: sealer.files(s.files), Mounts: s.mounts, WorkingDir: s.WorkingDir, Resources: s.resources(), Naming: s.naming}
	container.Command = wordsForKubernetes(sealer.words(s.Entrypoint, private.entrypoint, "the entrypoint of "+s.Name))
	container.Args = wordsForKubernetes(sealer.words(s.Command, private.command, "the command of "+s.Name))
	// Kubernetes cannot clear an image's entrypoint. Putting the command in its place has the same effect.
	if s.Entrypoint != nil && strings.Join(s.Entrypoint, "") == "" {
		container.Command, container.Args = container.Args, nil
	}
	container.Architecture = s.architecture()
	c.setOrder(s, &container)
	if c.EnvFrom != nil {
		container.EnvFrom = c.EnvFrom(s.Name, s.build != nil)
	}
	if s.WorkingDir != "" && !path.IsAbs(s.WorkingDir) {
		return container, c.errorAt(s.at("working_dir"), "%q must be an absolute path", s.WorkingDir)
	}
	if err := cmp.Or(c.setProcess(s, &container), c.setUser(s, &container), c.setCapabilities(s, &container), c.setSysctls(s, &container)); err != nil {
		return container, err
	}
	own := append(c.ownVariables(s, sealer), c.setHealth(s, sealer, &container)...)
	container.Env = slices.Concat(c.providedVariables(s), sealer.variables, own)
	return container, cmp.Or(sealer.err, c.checkLimits(s, container))
}

func wordsForKubernetes(line []string) (all []string) {
	for _, word := range line {
		all = append(all, forKubernetes(word))
	}
	return all
}
