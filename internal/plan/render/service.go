package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/dns"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// HasService reports whether a workload gets a Service. With name servers, an anyPort workload has one through which they find its pod.
func (r Renderer) HasService(w workload.Workload) bool {
	return w.HasService() || w.AnyPort && r.HasNameServers()
}

// Service renders a workload's Service.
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
	spec := corev1.ServiceSpec{Type: corev1.ServiceTypeClusterIP, Selector: Selector(r.App, w.Label()), Ports: ports}
	if r.HasNameServers() {
		// As under Docker, a pod is reached whether it is ready or not. Among several replicas, those that are ready do better.
		spec.Ports, spec.PublishNotReadyAddresses = append(spec.Ports, portsForNameServers(w, ports)...), r.replicas(w) <= 1
	}
	return &corev1.Service{ObjectMeta: r.meta(Name(r.App, w.Name), r.labels(w)), Spec: spec}
}

// portsForNameServers lists what a Service needs beside the ports that it has: each declared port for the
// other protocol too, since a Compose file seldom says which is meant, and the port of the pod's name server.
func portsForNameServers(w workload.Workload, has []corev1.ServicePort) (more []corev1.ServicePort) {
	add := func(name string, number int32, protocol corev1.Protocol) {
		isSame := func(port corev1.ServicePort) bool {
			return port.Port == number && cmp.Or(port.Protocol, corev1.ProtocolTCP) == protocol
		}
		if !slices.ContainsFunc(has, isSame) && !slices.ContainsFunc(more, isSame) {
			more = append(more, corev1.ServicePort{Name: name, Port: number, TargetPort: intstr.FromInt32(number), Protocol: protocol})
		}
	}
	for _, number := range w.PortNumbers() {
		for _, protocol := range []v1alpha1.Protocol{v1alpha1.ProtocolTCP, v1alpha1.ProtocolUDP} {
			add(portName(v1alpha1.ExtraPort{ContainerPort: number, Protocol: protocol}), number, corev1.Protocol(protocol))
		}
	}
	add("name-server", dns.PeerPort, corev1.ProtocolTCP)
	return more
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
