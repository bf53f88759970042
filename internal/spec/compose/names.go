package compose

import (
	"maps"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// hostNames lists every name by which Compose lets the others reach a service, its own first.
func (c *converter) hostNames(s *service) []string {
	names := []string{s.Name, s.ContainerName, s.Hostname}
	for _, network := range slices.Sorted(maps.Keys(s.Networks)) {
		names = append(names, ptr.Deref(s.Networks[network], types.ServiceNetworkConfig{}).Aliases...)
	}
	for _, other := range c.services {
		for _, link := range other.Links {
			if name, alias, _ := strings.Cut(link, ":"); name == s.Name {
				names = append(names, alias)
			}
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" || name == "localhost" })
}

// servicesByHostName finds a service by any of its host names. If two have one name, the service with that Name wins, or else the first.
func (c *converter) servicesByHostName() map[string]*service {
	byName := map[string]*service{}
	for _, s := range slices.Backward(c.services) {
		for _, name := range c.hostNames(s) {
			byName[strings.ToLower(name)] = s
		}
	}
	for _, s := range c.services {
		byName[strings.ToLower(s.Name)] = s
	}
	return byName
}

const maxAliases = 16

// assignNames names each service's workload, and keeps its other host names as aliases. Where Kubernetes does not allow a name, its mentions are rewritten.
func (c *converter) assignNames() error {
	owners, renamed := c.servicesByHostName(), map[string]string{}
	taken := func(s *service) func(string) bool {
		return func(name string) bool {
			return name == v1alpha1.WorkloadApp || name == "image-check" || owners[name] != nil && owners[name] != s ||
				slices.ContainsFunc(c.services, func(other *service) bool { return other.name == name })
		}
	}
	for _, s := range c.services {
		// reachable is a name that Kubernetes allows. It takes the place of each of the service's host names that cannot be an alias.
		reachable := unique(slug(s.Name, 50), taken(s))
		switch s.name = reachable; {
		case s == c.app && strings.EqualFold(s.Name, v1alpha1.WorkloadApp):
			s.name, reachable = v1alpha1.WorkloadApp, v1alpha1.WorkloadApp
		case s == c.app:
			s.name, s.aliases, owners[reachable] = v1alpha1.WorkloadApp, []v1alpha1.ObjectName{v1alpha1.ObjectName(reachable)}, s
		case s.role == workload.Job:
			continue
		}
		for _, name := range c.hostNames(s) {
			switch alias := v1alpha1.ObjectName(strings.ToLower(name)); {
			case string(alias) == s.name, slices.Contains(s.aliases, alias):
			case owners[string(alias)] != s:
				c.note(s.at(), "the name %s leads only to the service %s, which has it too", name, owners[string(alias)].Name)
			case validation.IsDNS1123Subdomain(string(alias)) == nil && len(s.ports.all) > 0 && len(s.aliases) < maxAliases:
				s.aliases = append(s.aliases, alias)
			default:
				if renamed[name] = reachable; name == s.Name {
					c.note(s.at(), "the others reach it as %s, since it cannot have its own name in Kubernetes. The files' mentions are rewritten, but not an image's", reachable)
				}
			}
		}
	}
	for _, s := range c.services {
		if c.rewriteMentions(s, renamed); c.budget.exhausted() {
			return c.errorAt(s.at(), "it mentions renamed services thousands of times. Give those names with no underscore")
		}
	}
	return nil
}
