package compose

import (
	"maps"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/spec/compose/catalog"
)

// service is a Compose service, with all that the stages have learnt of it.
type service struct {
	types.ServiceConfig
	settings serviceSettings
	env      map[string]string
	// needs holds the services in its depends_on that run.
	needs []*service

	// image is the one to run. build says how it is made, and is nil for an image that is pulled.
	image string
	build *Build
	// known is the catalog's entry for its image, or for the image that it is built on.
	known catalog.Image
	// config is its image's own. For a built image it is what the Dockerfile makes of its base's.
	// If it is Unread, it has only what the Dockerfile states, and the entry point is not known.
	config v1alpha1.ImageConfig

	files  []v1alpha1.Files
	mounts []v1alpha1.Mount
	// exampleTexts are those of its files that stand in for an env file.
	exampleTexts []string
	// texts holds all in which it may name another service: its values, commands and mounted texts, and the settings in the image of a proxy.
	texts []string
	// boundFolders holds its binds of folders that need no volume, but may have had one in an earlier commit.
	boundFolders []boundFolder

	ports ports
	role  workload.Role
	// name is the name of its workload. Name is the one in the Compose file.
	name    string
	aliases []v1alpha1.ObjectName
	naming  v1alpha1.Naming
}

// at is the path of one of the service's keys.
func (s *service) at(keys ...string) keyPath { return append(keyPath{"services", s.Name}, keys...) }

func (c *converter) service(name string) *service {
	if i := slices.IndexFunc(c.services, func(s *service) bool { return s.Name == name }); i >= 0 {
		return c.services[i]
	}
	return nil
}

// gatherServices picks the services that run, and gives each its variables and its needs.
func (c *converter) gatherServices() error {
	skipped := map[string]bool{}
	for _, name := range c.serviceNames() {
		config, enabled := c.project.Services[name]
		if !enabled {
			if disabled, listed := c.project.DisabledServices[name]; listed {
				c.note(keyPath{"services", name, "profiles"}, "left out, since none of its profiles (%s) is chosen", strings.Join(disabled.Profiles, ", "))
			}
			continue
		}
		s := &service{ServiceConfig: config, config: v1alpha1.ImageConfig{Unread: true}}
		if err := c.readServiceSettings(s); err != nil {
			return err
		}
		if skipped[name] = s.settings.Skip || s.GetScale() == 0; skipped[name] {
			c.explain(s.at(), "left out, as its %s or its number of replicas asks", extension)
		} else if err := c.addService(s); err != nil {
			return err
		}
	}
	if len(c.services) == 0 {
		return c.errorAt(keyPath{"services"}, "every service is left out. Choose a profile, with --profile or in spec.from.profiles")
	}
	return c.linkDependencies(skipped)
}

func (c *converter) addService(s *service) (err error) {
	if s.Image == "" && s.Build == nil {
		return c.errorAt(s.at(), "it has neither an image nor a build")
	}
	if test := ptr.Deref(s.HealthCheck, types.HealthCheckConfig{}).Test; len(test) > 0 && !slices.Contains([]string{"CMD", "CMD-SHELL", "NONE"}, test[0]) {
		return c.errorAt(s.at("healthcheck", "test"), "a test that is a list must start with CMD, CMD-SHELL or NONE")
	}
	if err := c.checkKeys(s); err != nil {
		return err
	}
	if s.env, err = c.environment(s); err != nil {
		return err
	}
	c.services = append(c.services, s)
	return nil
}

// linkDependencies fills in each service's needs.
func (c *converter) linkDependencies(skipped map[string]bool) error {
	for _, s := range c.services {
		for _, name := range slices.Sorted(maps.Keys(s.DependsOn)) {
			_, disabled := c.project.DisabledServices[name]
			switch needed := c.service(name); {
			case needed != nil:
				s.needs = append(s.needs, needed)
			case skipped[name], disabled && !s.DependsOn[name].Required:
			case disabled:
				return c.errorAt(s.at("depends_on", name), "%s is left out by its profiles. Choose one of them, or mark this entry required: false", name)
			default:
				return c.errorAt(s.at("depends_on", name), "there is no service named %q", name)
			}
		}
	}
	return c.checkCycles()
}

func (c *converter) checkCycles() error {
	// Take away each service whose needs are met. Those that remain are in a cycle, or wait for one.
	waiting := slices.Clone(c.services)
	for before := 0; before != len(waiting); {
		before = len(waiting)
		left := sets.New(waiting...)
		waiting = slices.DeleteFunc(waiting, func(s *service) bool { return !left.HasAny(s.needs...) })
	}
	if len(waiting) == 0 {
		return nil
	}
	var cycle []string
	s := waiting[0]
	for ; !slices.Contains(cycle, s.Name); s = s.needs[slices.IndexFunc(s.needs, func(other *service) bool { return slices.Contains(waiting, other) })] {
		cycle = append(cycle, s.Name)
	}
	return c.errorAt(s.at("depends_on"), "this is a cycle: %s", strings.Join(append(cycle[slices.Index(cycle, s.Name):], s.Name), " needs "))
}
