package render

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

// Service renders the Service of a workload that has a port.
func (r Renderer) Service(w workload.Workload) *corev1.Service {
	own := corev1.ServicePort{Name: v1alpha1.PortName, Port: w.Port, TargetPort: intstr.FromInt32(w.Port)}
	var ports []corev1.ServicePort
	if r.App.AppKind() == v1alpha1.KindPreviewApp {
		// By name, the old pods keep serving while a version with another port waits for its image.
		own.TargetPort = intstr.FromString(v1alpha1.PortName)
		if w.Port != 80 {
			ports = append(ports, corev1.ServicePort{Name: "web", Port: 80, TargetPort: own.TargetPort})
		}
	}
	return &corev1.Service{
		ObjectMeta: r.meta(Name(r.App, w.Name), r.labels(w)),
		Spec: corev1.ServiceSpec{
			Type:     corev1.ServiceTypeClusterIP,
			Selector: Selector(r.App, w.Label()),
			Ports:    append(ports, own),
		},
	}
}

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
