package rollout

import (
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// Routes tell the router which Service answers each path and each further host. Hosts is sorted by name.
type Routes struct {
	Paths []v1alpha1.RouteStatus
	Hosts []v1alpha1.HostRoute
}

// Routing is what the choice of routes depends on.
type Routing struct {
	// Wanted are the spec's routes, and Published those of the status, which the router reads.
	Wanted, Published Routes
	// ListedHosts names the entries of spec.hosts.
	ListedHosts []string
	// ServedHosts names the published hosts whose Service and port still exist.
	ServedHosts []string
	// IsFirstVersion is true if no version has been ready, so that there is none to keep serving.
	IsFirstVersion bool
}

func (r Routing) isPublished() bool {
	return slices.Equal(r.Wanted.Paths, r.Published.Paths) && slices.Equal(r.Wanted.Hosts, r.Published.Hosts)
}

// routes chooses what to publish. The old version's paths stay until it is superseded. A new host opens, and a
// dropped one closes, at once. One that moves stays where it was for as long as that still serves.
func (p *planner) routes(isSuperseded bool) Routes {
	r := p.Routing
	if isSuperseded || r.IsFirstVersion {
		return r.Wanted
	}
	hosts := slices.Clone(r.Wanted.Hosts)
	for _, old := range r.Published.Hosts {
		if slices.Contains(r.ListedHosts, old.Name) && (p.Refused || slices.Contains(r.ServedHosts, old.Name)) {
			hosts = append(slices.DeleteFunc(hosts, func(route v1alpha1.HostRoute) bool { return route.Name == old.Name }), old)
		}
	}
	slices.SortFunc(hosts, func(a, b v1alpha1.HostRoute) int { return strings.Compare(a.Name, b.Name) })
	return Routes{Paths: r.Published.Paths, Hosts: hosts}
}
