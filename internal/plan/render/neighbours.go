package render

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// neighbours is how a pod finds the app's other workloads by their short names.
type neighbours struct {
	// aliases lead to Services' addresses, which outlive pods: nginx resolves an upstream only once.
	aliases []corev1.HostAlias
	// dns searches the domain in which each anyPort workload has its pod.
	dns *corev1.PodDNSConfig
}

// hasHostname reports whether a pod is called after its workload. A dependency is, so that it can
// reach itself before it is ready, and so that RabbitMQ, which files its data by host name, finds that again.
func hasHostname(w workload.Workload) bool {
	return w.AnyPort || w.Role == workload.Dependency
}

func (r Renderer) neighbours(w workload.Workload) (n neighbours) {
	if len(r.Workloads) == 1 && len(w.Aliases) == 0 {
		return n
	}
	for _, other := range slices.SortedFunc(slices.Values(r.Workloads), func(a, b workload.Workload) int { return cmp.Compare(a.Name, b.Name) }) {
		itself, alias := other.Label() == w.Label(), corev1.HostAlias{IP: r.Addresses[other.Name]}
		if other.AnyPort && !itself {
			n.dns = &corev1.PodDNSConfig{Searches: []string{PodsName(r.App) + "." + r.App.GetNamespace() + ".svc." + r.Settings.ClusterDomain}}
		} else if other.HasService() && (!itself || !hasHostname(w)) && !r.isAlias(other.Name) {
			alias.Hostnames = []string{other.Name}
		}
		for _, name := range other.Aliases {
			alias.Hostnames = append(alias.Hostnames, string(name))
		}
		if itself && len(w.HealthCommand) > 0 {
			alias.IP = "127.0.0.1" // The command may ask by name, and the Service has no pod until it succeeds.
		}
		if alias.Hostnames != nil {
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

func neighboursOf(pod *corev1.PodSpec) neighbours {
	stored := pod.DeepCopy()
	return neighbours{stored.HostAliases, stored.DNSConfig}
}

// aliasesStillValid reports whether a dependency can go on with the names that it had. It can if they give the present
// address of all that it calls, and no wrong address for another dependency.
func (r Renderer) aliasesStillValid(w workload.Workload, had, want neighbours) bool {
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
