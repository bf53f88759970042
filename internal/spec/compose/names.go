package compose

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/util/validation"
	utilnet "k8s.io/utils/net"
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

// serviceCalled finds a service as the name server does: by one of its names, or else as Compose's PROJECT-SERVICE-1 or PROJECT_SERVICE_1.
func serviceCalled(host string, byName map[string]*service) *service {
	s := byName[host]
	for _, separator := range []string{"-", "_"} {
		for rest, found := strings.CutSuffix(host, separator+"1"); found && s == nil && len(host) <= validation.DNS1123SubdomainMaxLength; {
			if _, rest, found = strings.Cut(rest, separator); found {
				s = byName[rest]
			}
		}
	}
	return s
}

const maxAliases, maxDNSNames, maxExtraHosts = 16, 64, 64

// dnsName matches a name that the name server can answer for.
var dnsName = regexp.MustCompile(`^[-a-z0-9_]{1,63}(\.[-a-z0-9_]{1,63})*$`)

// assignNames names each service's workload as Kubernetes allows, and gives it every name that it has under Docker.
func (c *converter) assignNames() error {
	owners := c.servicesByHostName()
	for _, s := range c.services {
		c.nameWorkload(s, owners)
		if err := cmp.Or(c.addOtherNames(s, owners), c.addExtraHosts(s)); err != nil {
			return err
		}
		if s.Hostname != "" {
			// Kubernetes takes one label. The whole name leads to the pod all the same.
			label, _, _ := strings.Cut(s.Hostname, ".")
			s.naming.Hostname = slug(label, validation.DNS1123LabelMaxLength)
		}
	}
	if len(c.services) == 1 && !c.needsNameServerAlone(c.app) {
		// The kubelet's line in /etc/hosts then leads its own name to its own address.
		c.app.naming.Hostname, c.app.naming.DNSNames = cmp.Or(c.app.naming.Hostname, slug(c.app.Name, validation.DNS1123LabelMaxLength)), nil
		return nil
	}
	c.result.Spec.Discovery = v1alpha1.DiscoveryDNS
	for _, s := range c.services {
		if s.naming.ResolvesOnce = s.known.ResolvesOnce; s.naming.ResolvesOnce {
			c.explainUpstreamsWithoutPort(s)
		}
	}
	return nil
}

// nameWorkload chooses the name that the status shows. It is stored, in the names of the workload's objects.
func (c *converter) nameWorkload(s *service, owners map[string]*service) {
	name := unique(slug(s.Name, 50), func(name string) bool {
		return name == v1alpha1.WorkloadApp || name == "image-check" || owners[name] != nil && owners[name] != s ||
			slices.ContainsFunc(c.services, func(other *service) bool { return other.name == name })
	})
	switch {
	case s != c.app:
		s.name = name
	case strings.EqualFold(s.Name, v1alpha1.WorkloadApp):
		s.name = v1alpha1.WorkloadApp
	default:
		s.name, s.aliases, owners[name] = v1alpha1.WorkloadApp, []v1alpha1.ObjectName{v1alpha1.ObjectName(name)}, s
	}
}

// addOtherNames prefers aliases, which also a pod with no name server knows.
func (c *converter) addOtherNames(s *service, owners map[string]*service) error {
	if s.role == workload.Job {
		return nil
	}
	for _, written := range c.hostNames(s) {
		switch name := strings.ToLower(written); {
		case name == s.name, slices.Contains(s.aliases, v1alpha1.ObjectName(name)), slices.Contains(s.naming.DNSNames, name):
		case owners[name] != s:
			c.note(s.at(), "the name %s leads only to the service %s, which has it too", written, owners[name].Name)
		case validation.IsDNS1123Subdomain(name) == nil && len(s.ports.all) > 0 && len(s.aliases) < maxAliases:
			s.aliases = append(s.aliases, v1alpha1.ObjectName(name))
		case dnsName.MatchString(name) && len(name) <= validation.DNS1123SubdomainMaxLength:
			s.naming.DNSNames = append(s.naming.DNSNames, name)
		default:
			c.explain(s.at(), "nothing can look up the name %s, here or under Docker", written)
		}
		if err := c.checkCount(s.at("networks"), "such names for one service", len(s.naming.DNSNames), maxDNSNames); err != nil {
			return err
		}
	}
	return nil
}

func (c *converter) addExtraHosts(s *service) error {
	for _, name := range slices.Sorted(maps.Keys(s.ExtraHosts)) {
		for _, text := range s.ExtraHosts[name] {
			switch address := utilnet.ParseIPSloppy(text); {
			case text == "host-gateway":
				c.noteHostGateway(s, name)
			case address == nil:
				return c.errorAt(s.at("extra_hosts", name), "%q is no IP address. Write one such as 192.0.2.1", text)
			case validation.IsDNS1123Subdomain(strings.ToLower(name)) != nil:
				return c.errorAt(s.at("extra_hosts", name), "Kubernetes does not allow the name %q in /etc/hosts. Use only letters, digits, dashes and dots", name)
			default:
				s.naming.ExtraHosts = append(s.naming.ExtraHosts, v1alpha1.ExtraHost{Name: strings.ToLower(name), Address: address.String()})
			}
		}
	}
	return c.checkCount(s.at("extra_hosts"), "entries there", len(s.naming.ExtraHosts), maxExtraHosts)
}

// noteHostGateway troubles the user only if the service shows that it uses the name. Many have the line for a debugger alone.
func (c *converter) noteHostGateway(s *service, name string) {
	tell := c.explain
	if s.mentions(name) {
		tell = c.note
	}
	tell(s.at("extra_hosts", name), "%s leads nowhere, since a preview cannot reach your machine. If it needs what runs there, make that a service in compose.preview.yaml", name)
}

// needsNameServerAlone reports whether a project's only service mentions Docker's name server, or a name of its own that is not its host name.
func (c *converter) needsNameServerAlone(s *service) bool {
	hostname := cmp.Or(s.naming.Hostname, slug(s.Name, validation.DNS1123LabelMaxLength))
	others := slices.DeleteFunc(c.hostNames(s), func(name string) bool { return strings.EqualFold(name, hostname) })
	return slices.ContainsFunc(append(others, "127.0.0.11", "-"+s.Name+"-1", "_"+s.Name+"_1"), s.mentions)
}

// explainUpstreamsWithoutPort tells of the one case in which a new pod of another service restarts a proxy.
func (c *converter) explainUpstreamsWithoutPort(s *service) {
	if slices.ContainsFunc(s.needs, func(needed *service) bool { return len(needed.ports.all) > 0 }) {
		return // Its other needs are most likely builders of assets.
	}
	for _, needed := range s.needs {
		if needed.role != workload.Job {
			c.explain(needed.at(), "no port of it is known, so each new pod of it may restart %s. To avoid that, name its port under expose", s.Name)
		}
	}
}
