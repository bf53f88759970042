package render

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Routes lists the paths that components serve.
func (r Renderer) Routes() []v1alpha1.RouteStatus {
	var routes []v1alpha1.RouteStatus
	for _, component := range r.App.AppSpec().Components {
		if component.Route != nil {
			routes = append(routes, v1alpha1.RouteStatus{
				Path: strings.TrimSuffix(component.Route.Path, "/"), ServiceName: Name(r.App, string(component.Name)),
			})
		}
	}
	return routes
}

// HostRoutes lists what serves each of the spec's hosts.
func (r Renderer) HostRoutes() []v1alpha1.HostRoute {
	var routes []v1alpha1.HostRoute
	for _, w := range r.Workloads {
		for _, host := range w.Hosts {
			route := v1alpha1.HostRoute{Name: host.Name, ServiceName: Name(r.App, w.Name), PortName: v1alpha1.PortName}
			if host.Port != w.Port {
				route.PortName = portName(v1alpha1.ExtraPort{ContainerPort: host.Port, Protocol: v1alpha1.ProtocolTCP})
			}
			routes = append(routes, route)
		}
	}
	return slices.SortedFunc(slices.Values(routes), func(a, b v1alpha1.HostRoute) int { return strings.Compare(a.Name, b.Name) })
}

// Serves reports whether the spec still has the Service and the port that a route leads to.
func (r Renderer) Serves(route v1alpha1.HostRoute) bool {
	return slices.ContainsFunc(r.Workloads, func(w workload.Workload) bool {
		return w.HasService() && Name(r.App, w.Name) == route.ServiceName &&
			slices.ContainsFunc(r.Service(w).Spec.Ports, func(port corev1.ServicePort) bool { return port.Name == route.PortName })
	})
}
