package render

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/dns"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// neighbours is how a pod finds the app's other workloads by their short names, and what it is called itself.
type neighbours struct {
	// aliases lead to Services' addresses, which outlive pods: nginx resolves an upstream only once.
	aliases []corev1.HostAlias
	// dns leads to the pod's own name server, or else searches the domain in which each anyPort workload has its pod.
	dns                 *corev1.PodDNSConfig
	hostname, subdomain string
}

func (n neighbours) hasNameServer() bool {
	return n.dns != nil && slices.Contains(n.dns.Nameservers, dns.Address)
}

// extraHostsKey marks a pod template with its extraHosts. A dependency may keep old aliases, but not across a change to these.
const extraHostsKey = "platform.neuralops.ca/extra-hosts"

// introduce gives a pod its own name, and its way to the others'.
func (n neighbours) introduce(w workload.Workload, template *corev1.PodTemplateSpec) {
	pod := &template.Spec
	pod.HostAliases, pod.DNSConfig, pod.Hostname, pod.Subdomain = n.aliases, n.dns, n.hostname, n.subdomain
	if n.hasNameServer() {
		pod.DNSPolicy = corev1.DNSNone
	}
	if len(w.ExtraHosts) > 0 {
		template.Annotations[extraHostsKey] = Hash(w.ExtraHosts)
	}
}

// hasHostname reports whether a pod is called after its workload. A dependency is, so that it can
// reach itself before it is ready, and so that RabbitMQ, which files its data by host name, finds that again.
func hasHostname(w workload.Workload) bool {
	return w.AnyPort || w.Role == workload.Dependency
}

func (r Renderer) neighbours(w workload.Workload) (n neighbours) {
	if r.hasNameServer(w) {
		n.dns = r.resolverConfig()
	} else {
		n = r.hostsNeighbours(w, func(name string) bool { return validation.IsDNS1123Subdomain(name) == nil })
	}
	// Without a name server, the others find an anyPort workload by its pod's host name.
	if n.hostname = w.Hostname; hasHostname(w) && (w.Hostname == "" || w.AnyPort && !n.hasNameServer()) {
		n.hostname = w.Name
	}
	if w.AnyPort {
		n.subdomain = PodsName(r.App)
	}
	n.aliases = slices.Concat(extraHosts(w), r.ownURLAliases(), n.aliases)
	return n
}

func extraHosts(w workload.Workload) (aliases []corev1.HostAlias) {
	for _, host := range w.ExtraHosts {
		aliases = append(aliases, corev1.HostAlias{IP: host.Address, Hostnames: []string{host.Name}})
	}
	return aliases
}

// hostsNeighbours gives a pod the names without a name server. Of the workloads' dnsNames, it has those that fit.
func (r Renderer) hostsNeighbours(w workload.Workload, fits func(name string) bool) (n neighbours) {
	if len(r.Workloads) == 1 && len(w.Aliases) == 0 {
		return n
	}
	for _, other := range slices.SortedFunc(slices.Values(r.Workloads), func(a, b workload.Workload) int { return cmp.Compare(a.Name, b.Name) }) {
		itself, alias := other.Label() == w.Label(), corev1.HostAlias{IP: r.Addresses[other.Name]}
		if other.AnyPort && !itself {
			n.dns = &corev1.PodDNSConfig{Searches: []string{PodsName(r.App) + "." + r.serviceDomain()}}
		} else if other.HasService() && (!itself || !hasHostname(w)) && !r.isAlias(other.Name) {
			alias.Hostnames = []string{other.Name}
		}
		for _, name := range other.Aliases {
			alias.Hostnames = append(alias.Hostnames, string(name))
		}
		for _, name := range other.DNSNames {
			if other.HasService() && fits(name) {
				alias.Hostnames = append(alias.Hostnames, name)
			}
		}
		if itself {
			// The kubelet's own line leads the host name to the pod's address, which a server can bind.
			alias.Hostnames = slices.DeleteFunc(alias.Hostnames, func(name string) bool { return name == w.Hostname })
		}
		if itself && len(w.HealthCommand) > 0 {
			alias.IP = "127.0.0.1" // The command may ask by name, and the Service has no pod until it succeeds.
		}
		if len(alias.Hostnames) > 0 {
			n.aliases = append(n.aliases, alias)
		}
	}
	return n
}

func (r Renderer) isAlias(name string) bool {
	return slices.ContainsFunc(r.Workloads, func(w workload.Workload) bool { return slices.Contains(w.Aliases, v1alpha1.ObjectName(name)) })
}

func (n neighbours) addresses() map[string]string {
	byName := map[string]string{}
	for _, alias := range n.aliases {
		for _, name := range alias.Hostnames {
			byName[name] = alias.IP
		}
	}
	return byName
}

// neighboursOf reads a dependency's stored template. One that has no host name is not restarted to get its workload's.
func neighboursOf(w workload.Workload, pod *corev1.PodSpec) neighbours {
	stored := pod.DeepCopy()
	return neighbours{stored.HostAliases, stored.DNSConfig, cmp.Or(stored.Hostname, w.Name), stored.Subdomain}
}

// aliasesStillValid reports whether a dependency can go on with the names that it had. It can if they give the present
// address of all that it calls, and no wrong address for another dependency.
func (r Renderer) aliasesStillValid(w workload.Workload, had, want neighbours) bool {
	if want.hasNameServer() && !had.hasNameServer() {
		// A name server is worth no restart either, and nor is the host name that may come with it.
		byHosts := r.hostsNeighbours(w, func(string) bool { return true })
		want = neighbours{append(byHosts.aliases, want.aliases...), byHosts.dns, had.hostname, had.subdomain}
	}
	if had.hostname != want.hostname || had.subdomain != want.subdomain || had.hasNameServer() != want.hasNameServer() {
		return false
	}
	w = r.unsealed(w)
	old, present := had.addresses(), want.addresses()
	for _, name := range slices.Concat(slices.Collect(maps.Keys(old)), slices.Collect(maps.Keys(present))) {
		if name == w.Name && old[name] == r.Addresses[name] {
			continue // Its own name may lead to its Service as well as to its pod.
		}
		isDependency := func(other workload.Workload) bool { return other.Role == workload.Dependency && other.Name == name }
		if old[name] != present[name] && (w.Calls(name) || old[name] != "" && slices.ContainsFunc(r.Workloads, isDependency)) {
			return false
		}
	}
	if want.dns == nil || had.dns != nil {
		return want.dns == nil || slices.Equal(had.dns.Searches, want.dns.Searches)
	}
	return !slices.ContainsFunc(r.Workloads, func(other workload.Workload) bool {
		return other.AnyPort && other.Name != w.Name && w.Calls(other.Name)
	})
}
