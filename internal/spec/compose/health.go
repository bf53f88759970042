package compose

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// healthVariable holds the script of a health check that has provided or sealed values. Kubernetes expands those
// in the variable, so they are replaced as Compose would replace them, even inside single quotes.
const healthVariable = "PREVIEW_HEALTHCHECK"

// healthTest is the test of the service's own healthcheck, which starts with CMD or CMD-SHELL, or nil if there is none.
func (s *service) healthTest() []string {
	if s.HealthCheck == nil || s.HealthCheck.Disable {
		return nil
	}
	return runnable(s.HealthCheck.Test)
}

// imageHealthTest is the test of the image's HEALTHCHECK, unless the service has its own or turns it off.
func (s *service) imageHealthTest() []string {
	if own := s.HealthCheck; own != nil && (own.Disable || len(own.Test) > 0) {
		return nil
	}
	return runnable(s.config.HealthTest)
}

func runnable(test []string) []string {
	if len(test) < 2 || test[0] != "CMD" && test[0] != "CMD-SHELL" {
		return nil
	}
	return test
}

// awaitsHealth reports whether the service starts only once another is healthy.
func (s *service) awaitsHealth(of *service) bool {
	need := s.DependsOn[of.Name]
	return need.Condition == types.ServiceConditionHealthy && need.Required
}

// gatesOnHealth reports whether a service has a check, and another waits for it.
func (c *converter) gatesOnHealth(s *service) bool {
	hasCheck := s.role != workload.Job && (s.healthTest() != nil || s.imageHealthTest() != nil)
	return hasCheck && slices.ContainsFunc(c.services, func(other *service) bool { return other.awaitsHealth(s) })
}

// setOrder writes what a service comes after.
func (c *converter) setOrder(s *service, container *v1alpha1.Container) {
	for _, needed := range s.needs {
		container.After = append(container.After, needed.name)
		switch gates := c.gatesOnHealth(needed); {
		case gates && !s.awaitsHealth(needed):
			container.AfterStarted = append(container.AfterStarted, needed.name)
		case !gates && s.awaitsHealth(needed) && needed.config.Unread && needed.role != workload.Job:
			c.note(s.at("depends_on", needed.Name), "it does not wait for the health of %s, whose image could not be read. Give that a healthcheck", needed.Name)
		}
	}
}

// setHealth writes a service's health check, and returns the variable that this needs, if any.
func (c *converter) setHealth(s *service, sealer *sealer, container *v1alpha1.Container) (variables []v1alpha1.EnvVar) {
	if s.role == workload.Job {
		return nil
	}
	shell := workload.Literal(s.config.Shell)
	if len(shell) == 0 {
		shell = []string{"/bin/sh", "-c"}
	}
	switch own, image := sealer.words(s.healthTest(), c.privateParts[s.Name].test, "the healthcheck of "+s.Name), s.imageHealthTest(); {
	case len(image) > 0 && image[0] == "CMD":
		container.HealthCommand = workload.Literal(image[1:])
	case len(image) > 0:
		container.HealthCommand = append(shell, strings.Join(workload.Literal(image[1:]), " "))
	case len(own) == 0:
		return nil
	case own[0] == "CMD":
		container.HealthCommand = execCommand(own[1:])
	case len(c.providedNamesIn(own...)) > 0 || !slices.Equal(own, s.healthTest()):
		variables = []v1alpha1.EnvVar{{Name: healthVariable, Value: forKubernetes(strings.Join(own[1:], " "))}}
		container.HealthCommand = append(shell, forKubernetes(`eval "$`+healthVariable+`"`))
	default:
		container.HealthCommand = append(shell, forKubernetes(forShell(strings.Join(own[1:], " "))))
	}
	container.HealthCheck = s.healthTimes()
	container.HealthCheck.Awaited = c.gatesOnHealth(s)
	return variables
}

// execCommand is a test that needs no shell. It gets one for its references, since Kubernetes does not expand a secret in a probe.
func execCommand(words []string) []string {
	if !slices.ContainsFunc(words, referencePattern.MatchString) {
		return wordsForKubernetes(words)
	}
	line := "exec"
	for _, word := range words {
		line += " '" + referencePattern.ReplaceAllString(strings.ReplaceAll(word, "'", `'\''`), `'"$${$1}"'`) + "'"
	}
	return wordsForKubernetes([]string{"/bin/sh", "-c", line})
}

// healthTimes takes from the image each time that the service leaves out, as Docker does.
func (s *service) healthTimes() *v1alpha1.HealthCheck {
	own, image := ptr.Deref(s.HealthCheck, types.HealthCheckConfig{}), ptr.Deref(s.config.HealthCheck, v1alpha1.HealthCheck{})
	return &v1alpha1.HealthCheck{
		IntervalSeconds:    cmp.Or(wholeSeconds(own.Interval), max(0, image.IntervalSeconds)),
		TimeoutSeconds:     cmp.Or(wholeSeconds(own.Timeout), max(0, image.TimeoutSeconds)),
		StartPeriodSeconds: cmp.Or(wholeSeconds(own.StartPeriod), max(0, image.StartPeriodSeconds)),
		Retries:            cmp.Or(int32(min(ptr.Deref(own.Retries, 0), math.MaxInt32)), max(0, image.Retries)), //nolint:gosec // It is bounded.
	}
}

// wholeSeconds rounds up. It gives zero for nil.
func wholeSeconds(length *types.Duration) int32 {
	return int32(min(math.Ceil(time.Duration(max(0, ptr.Deref(length, 0))).Seconds()), math.MaxInt32))
}
