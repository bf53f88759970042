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
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (c *converter) container(s *service) (v1alpha1.Container, error) {
	sealer, private := &sealer{converter: c}, c.private[s.Name]
	container := v1alpha1.Container{Files: sealer.files(s.files), Mounts: s.mounts, WorkingDir: s.WorkingDir, Resources: s.resources()}
	container.Command = escaped(sealer.words(s.Entrypoint, private.entrypoint, "the entrypoint of "+s.Name))
	container.Args = escaped(sealer.words(s.Command, private.command, "the command of "+s.Name))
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
	own := c.ownVariables(s, sealer)
	if s.role != workload.Job {
		test := sealer.words(s.healthTest(), private.test, "the healthcheck of "+s.Name)
		if len(test) > 0 && test[0] == "CMD-SHELL" && (len(c.providedKeys(test...)) > 0 || !slices.Equal(test, s.healthTest())) {
			own = append(own, v1alpha1.EnvVar{Name: healthVariable, Value: forKubernetes(strings.Join(test[1:], " "))})
			test = []string{test[0], `eval "$` + healthVariable + `"`}
		}
		container.HealthCommand = healthCommand(test)
	}
	container.Env = slices.Concat(c.providedVariables(s), sealer.variables, own)
	return container, cmp.Or(sealer.err, c.checkLimits(s, container))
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

// healthCommand leaves references to a shell, since Kubernetes does not expand a secret in a probe.
func healthCommand(test []string) []string {
	switch {
	case len(test) == 0:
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

func isReserved(name string) bool {
	return name == healthVariable || strings.HasPrefix(name, providedPrefix) || strings.HasPrefix(name, sealedPrefix)
}

// ownVariables are those that the files give a service.
func (c *converter) ownVariables(s *service, sealer *sealer) (variables []v1alpha1.EnvVar) {
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		switch value := s.env[name]; {
		case value == reference(name): // Every container has it already, and a variable cannot name itself.
		case slices.Contains(c.settings.GeneratedSecrets, name):
			c.note(s.at("environment", name), "%s is generated, so its value here is dropped", name)
		case !envName.MatchString(name) || len(name) > longestName:
			c.note(s.at("environment", name), "%.100q is dropped, since Kubernetes allows no variable of that name", name)
		case isReserved(name):
			c.note(s.at("environment", name), "%s is dropped, since the preview uses such names for itself", name)
		case c.providedWhole(value) != nil:
			variables = append(variables, v1alpha1.EnvVar{Name: name, ValueFrom: c.providedWhole(value)})
		default:
			variables = append(variables, sealer.variable(name, value, c.private[s.Name].env[name]))
		}
	}
	return variables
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
