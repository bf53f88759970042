package render

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Service renders the Service of a workload that has declared a port.
func (r Renderer) Service(w workload.Workload) *corev1.Service {
	var ports []corev1.ServicePort
	others := w.OtherPorts()
	if w.Port != 0 {
		own := corev1.ServicePort{Name: v1alpha1.PortName, Port: w.Port, TargetPort: intstr.FromInt32(w.Port)}
		if w.SpeaksH2C {
			own.AppProtocol = new(v1alpha1.AppProtocolH2CName)
		}
		if r.App.AppKind() == v1alpha1.KindPreviewApp {
			// By name, the old pods keep serving while a version with another port waits for its image.
			own.TargetPort = intstr.FromString(v1alpha1.PortName)
			if w.Port != 80 && !slices.Contains(others, v1alpha1.ExtraPort{ContainerPort: 80, Protocol: v1alpha1.ProtocolTCP}) {
				ports = append(ports, corev1.ServicePort{Name: "web", Port: 80, TargetPort: own.TargetPort})
			}
		}
		ports = append(ports, own)
	}
	for _, port := range others {
		ports = append(ports, corev1.ServicePort{
			Name: portName(port), Port: port.ContainerPort, TargetPort: intstr.FromInt32(port.ContainerPort), Protocol: corev1.Protocol(port.Protocol),
		})
	}
	return &corev1.Service{
		ObjectMeta: r.meta(Name(r.App, w.Name), r.labels(w)),
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP, Selector: Selector(r.App, w.Label()), Ports: ports},
	}
}

func portName(port v1alpha1.ExtraPort) string {
	return fmt.Sprintf("%s-%d", strings.ToLower(string(port.Protocol)), port.ContainerPort)
}

// PodsService renders the headless Service under which DNS has the ready pods of each anyPort workload.
func (r Renderer) PodsService() *corev1.Service {
	key, value := v1alpha1.OwnerLabel(r.App)
	return &corev1.Service{
		ObjectMeta: r.meta(PodsName(r.App), Labels(r.App)),
		Spec:       corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP, ClusterIP: corev1.ClusterIPNone, Selector: map[string]string{key: value}},
	}
}
