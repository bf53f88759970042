package compose

import (
	"cmp"
	"maps"
	"math"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/api/resource"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

func (c *converter) container(s *service) (v1alpha1.Container, error) {
	container := v1alpha1.Container{Files: s.files, Mounts: s.mounts, WorkingDir: s.WorkingDir, Resources: s.resources()}
	container.Command, container.Args = escaped(s.Entrypoint), escaped(s.Command)
	// Kubernetes cannot clear an entry point, but a command in its place comes to the same.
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
		return container, c.fault(s.at("working_dir"), "%q must be an absolute path", s.WorkingDir)
	}
	c.setUser(s, &container)
	c.setEnv(s, &container)
	if s.role != workload.Job {
		c.setHealthCommand(s, &container)
	}
	return container, c.checkLimits(s, container)
}

func escaped(line []string) (all []string) {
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

// healthVariable holds a health check's script, in which Kubernetes puts values as Compose would: within quotes too.
const healthVariable = "PREVIEW_HEALTHCHECK"

func (c *converter) setHealthCommand(s *service, container *v1alpha1.Container) {
	test := s.healthTest()
	if len(c.providedKeys(test...)) > 0 && test[0] == "CMD-SHELL" {
		container.Env = append(container.Env, v1alpha1.EnvVar{Name: healthVariable, Value: forKubernetes(strings.Join(test[1:], " "))})
		test = []string{test[0], `eval "$` + healthVariable + `"`}
	}
	container.HealthCommand = healthCommand(test)
}

// healthCommand leaves references to a shell, since Kubernetes does not expand a secret in a probe.
func healthCommand(test []string) []string {
	switch {
	case test == nil:
		return nil
	case test[0] == "CMD-SHELL":
		return escaped([]string{"/bin/sh", "-c", forShell(strings.Join(test[1:], " "))})
	case slices.ContainsFunc(test, references.MatchString):
		line := "exec"
		for _, word := range test[1:] {
			line += " '" + references.ReplaceAllString(strings.ReplaceAll(word, "'", `'\''`), `'"$${$1}"'`) + "'"
		}
		return escaped([]string{"/bin/sh", "-c", line})
	default:
		return escaped(test[1:])
	}
}

func (c *converter) setUser(s *service, container *v1alpha1.Container) {
	id := func(text string) *int64 {
		if number, err := strconv.ParseUint(strings.Replace(text, "root", "0", 1), 10, 31); err == nil {
			return new(int64(number))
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

const longestName = 253

var envName = regexp.MustCompile(`^[-._a-zA-Z][-._a-zA-Z0-9]*$`)

func (c *converter) setEnv(s *service, container *v1alpha1.Container) {
	container.Env = c.providedVariables(s)
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		switch value := s.env[name]; {
		case value == reference(name): // Every container has it already, and a variable cannot name itself.
		case slices.Contains(c.settings.GeneratedSecrets, name):
			c.note(s.at("environment", name), "%s is generated, so its value here is dropped", name)
		case !envName.MatchString(name) || len(name) > longestName:
			c.note(s.at("environment", name), "%.100q is dropped, since Kubernetes allows no variable of that name", name)
		case slices.ContainsFunc(container.Env, func(earlier v1alpha1.EnvVar) bool { return earlier.Name == name }):
			c.note(s.at("environment", name), "%s is dropped, since the preview needs a variable of that name", name)
		case c.providedWhole(value) != nil:
			container.Env = append(container.Env, v1alpha1.EnvVar{Name: name, ValueFrom: c.providedWhole(value)})
		default:
			container.Env = append(container.Env, v1alpha1.EnvVar{Name: name, Value: forKubernetes(value)})
		}
	}
}

func (s *service) resources() *v1alpha1.Resources {
	limits, reserved := types.Resource{NanoCPUs: types.NanoCPUs(s.CPUS), MemoryBytes: s.MemLimit}, types.Resource{MemoryBytes: s.MemReservation}
	if s.Deploy != nil {
		overlay(&limits, s.Deploy.Resources.Limits)
		overlay(&reserved, s.Deploy.Resources.Reservations)
	}
	// Docker sets nothing aside for a limit, while Kubernetes would take it for the request too.
	const leastCores, leastMemory = 0.01, 32 << 20
	reserved.NanoCPUs = cmp.Or(reserved.NanoCPUs, min(limits.NanoCPUs, leastCores))
	reserved.MemoryBytes = cmp.Or(reserved.MemoryBytes, min(limits.MemoryBytes, leastMemory))
	reserved.NanoCPUs = min(reserved.NanoCPUs, cmp.Or(limits.NanoCPUs, reserved.NanoCPUs))
	reserved.MemoryBytes = min(reserved.MemoryBytes, cmp.Or(limits.MemoryBytes, reserved.MemoryBytes))
	if all := (v1alpha1.Resources{Requests: amounts(reserved), Limits: amounts(limits)}); all != (v1alpha1.Resources{}) {
		return &all
	}
	return nil
}

func overlay(base, given *types.Resource) {
	if given != nil {
		base.NanoCPUs, base.MemoryBytes = cmp.Or(given.NanoCPUs, base.NanoCPUs), cmp.Or(given.MemoryBytes, base.MemoryBytes)
	}
}

func amounts(given types.Resource) *v1alpha1.ResourceList {
	const mostCores = 1024
	var list v1alpha1.ResourceList
	if given.NanoCPUs > 0 {
		list.CPU = resource.NewMilliQuantity(max(1, int64(math.Round(min(float64(given.NanoCPUs), mostCores)*1000))), resource.DecimalSI)
	}
	if given.MemoryBytes > 0 {
		list.Memory = resource.NewQuantity(int64(given.MemoryBytes), resource.BinarySI)
	}
	if list == (v1alpha1.ResourceList{}) {
		return nil
	}
	return &list
}
