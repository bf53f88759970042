package compose

import (
	"maps"
	"slices"

	"github.com/compose-spec/compose-go/v2/types"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const maxChecks, maxTimeoutSeconds = 10, 86400

// enableChecks takes each check out of its profiles, which keep it from starting with the rest on a laptop.
// The services of those profiles that it needs come with it, as they do under docker compose run.
func (c *converter) enableChecks() error {
	var enable func(name string, profiles []string)
	enable = func(name string, profiles []string) {
		config := c.project.DisabledServices[name]
		if slices.ContainsFunc(config.Profiles, func(profile string) bool { return slices.Contains(profiles, profile) }) {
			c.project.Services[name] = config
			delete(c.project.DisabledServices, name)
			for needed := range config.DependsOn {
				enable(needed, profiles)
			}
		}
	}
	if c.project.Services == nil {
		c.project.Services = types.Services{}
	}
	for _, name := range slices.Sorted(maps.Keys(c.project.DisabledServices)) {
		// Every service's settings are read, or a misspelt check would be left out, and its request green with no tests.
		s := &service{ServiceConfig: c.project.DisabledServices[name]}
		if err := c.readServiceSettings(s); err != nil {
			return err
		}
		if s.settings.Check && !s.settings.Skip {
			enable(name, s.Profiles)
		}
	}
	return nil
}

// readCheckSettings refuses what contradicts a check. Up to the assembly, a check is converted as a job is.
func (c *converter) readCheckSettings(s *service) error {
	switch timeout := s.settings.TimeoutSeconds; {
	case !s.settings.Check && timeout != nil:
		return c.errorAt(s.at(extension, "timeoutSeconds"), "only a check has a timeout. Add check: true, or remove it")
	case !s.settings.Check:
		return nil
	case timeout != nil && (*timeout < 1 || *timeout > maxTimeoutSeconds):
		return c.errorAt(s.at(extension, "timeoutSeconds"), "it must be from 1 to %d", maxTimeoutSeconds)
	case s.settings.Job != nil && *s.settings.Job:
		return c.errorAt(s.at(extension, "job"), "a job runs before the preview is ready, and a check after that. Keep one of the two")
	case c.settings.App == s.Name:
		return c.errorAt(keyPath{extension, "app"}, "%s is a check, which serves nothing. Name another service", s.Name)
	}
	s.settings.Job = new(true)
	return nil
}

// checkNeeds refuses a service that waits for a check, which would wait for it in turn.
func (c *converter) checkNeeds(s *service) error {
	for _, needed := range s.needs {
		if needed.settings.Check {
			return c.errorAt(s.at("depends_on", needed.Name), "%s is a check, and nothing waits for a check. Remove this entry, or make it a job", needed.Name)
		}
	}
	return nil
}

func (c *converter) addCheck(s *service, container v1alpha1.Container) error {
	// A check waits for every workload anyway.
	container.After, container.AfterStarted = nil, nil
	check := v1alpha1.Check{Name: v1alpha1.ShortName(s.name), Image: v1alpha1.Image(s.image), Container: container}
	if s.settings.TimeoutSeconds != nil {
		check.TimeoutSeconds = *s.settings.TimeoutSeconds
	}
	c.result.Spec.Checks = append(c.result.Spec.Checks, check)
	return c.checkCount(s.at(), "checks", len(c.result.Spec.Checks), maxChecks)
}
