package compose

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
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
	for _, needed := range s.needs {
		container.After = append(container.After, needed.name)
	}
	if c.EnvFrom != nil {
		container.EnvFrom = c.EnvFrom(s.Name, s.build != nil)
	}
	if s.WorkingDir != "" && !path.IsAbs(s.WorkingDir) {
		return container, c.errorAt(s.at("working_dir"), "%q must be an absolute path", s.WorkingDir)
	}
	c.setUser(s, &container)
	own := c.ownVariables(s, sealer)
	if s.role != workload.Job {
		test := sealer.words(s.healthTest(), private.test, "the healthcheck of "+s.Name)
		if len(test) > 0 && test[0] == "CMD-SHELL" && (len(c.providedNamesIn(test...)) > 0 || !slices.Equal(test, s.healthTest())) {
			own = append(own, v1alpha1.EnvVar{Name: healthVariable, Value: forKubernetes(strings.Join(test[1:], " "))})
			test = []string{test[0], `eval "$` + healthVariable + `"`}
		}
		container.HealthCommand = healthCommand(test)
	}
	container.Env = slices.Concat(c.providedVariables(s), sealer.variables, own)
	return container, cmp.Or(sealer.err, c.checkLimits(s, container))
}

func wordsForKubernetes(line []string) (all []string) {
	for _, word := range line {
		all = append(all, forKubernetes(word))
	}
	return all
}

// healthTest is the healthcheck's test, which starts with CMD or CMD-SHELL, or nil if there is none.
func (s *service) healthTest() []string {
	if s.HealthCheck == nil || s.HealthCheck.Disable || len(s.HealthCheck.Test) < 2 || s.HealthCheck.Test[0] == "NONE" {
		return nil
	}
	return s.HealthCheck.Test
}

// healthVariable holds the script of a health check that has provided or sealed values. Kubernetes expands those
// in the variable, so they are replaced as Compose would replace them, even inside single quotes.
const healthVariable = "PREVIEW_HEALTHCHECK"

// healthCommand turns a healthcheck's test into a probe's command. It leaves references to a shell, since Kubernetes does not expand a secret in a probe.
func healthCommand(test []string) []string {
	switch {
	case len(test) == 0:
		return nil
	case test[0] == "CMD-SHELL":
		return wordsForKubernetes([]string{"/bin/sh", "-c", forShell(strings.Join(test[1:], " "))})
	case slices.ContainsFunc(test, referencePattern.MatchString):
		line := "exec"
		for _, word := range test[1:] {
			line += " '" + referencePattern.ReplaceAllString(strings.ReplaceAll(word, "'", `'\''`), `'"$${$1}"'`) + "'"
		}
		return wordsForKubernetes([]string{"/bin/sh", "-c", line})
	default:
		return wordsForKubernetes(test[1:])
	}
}

func (c *converter) setUser(s *service, container *v1alpha1.Container) {
	id := func(text string) *int64 {
		if parsed, err := strconv.ParseUint(strings.Replace(text, "root", "0", 1), 10, 31); err == nil {
			return new(int64(parsed))
		}
		return nil
	}
	user, group, _ := strings.Cut(s.User, ":")
	if container.RunAsUser, container.RunAsGroup = id(user), id(group); container.RunAsUser == nil {
		container.RunAsImageUser = new(true)
	}
	if user != "" && container.RunAsUser == nil || group != "" && container.RunAsGroup == nil {
		c.note(s.at("user"), "Kubernetes takes only numbers, so the image's own stands for a name in %q", s.User)
	}
}
