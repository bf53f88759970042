package workload

import (
	"cmp"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// served lists the hosts that a workload serves, with their ports filled in.
func served(hosts []v1alpha1.Host, w Workload) (own []v1alpha1.Host) {
	for _, host := range hosts {
		if host.Port = cmp.Or(host.Port, w.Port); cmp.Or(host.Workload, v1alpha1.WorkloadApp) == w.Name && host.Port != 0 && !w.IsJob() {
			own = append(own, host)
		}
	}
	return own
}

func withProtocol(port v1alpha1.ExtraPort) v1alpha1.ExtraPort {
	port.Protocol = cmp.Or(port.Protocol, v1alpha1.ProtocolTCP)
	return port
}

// OtherPorts lists the ports of the workload's Service beside its main one: the extra ports, and those of its hosts. Each is listed once.
func (w Workload) OtherPorts() (ports []v1alpha1.ExtraPort) {
	add := func(port v1alpha1.ExtraPort) {
		if port = withProtocol(port); port != withProtocol(v1alpha1.ExtraPort{ContainerPort: w.Port}) && !slices.Contains(ports, port) {
			ports = append(ports, port)
		}
	}
	for _, port := range w.ExtraPorts {
		add(port)
	}
	for _, host := range w.Hosts {
		add(v1alpha1.ExtraPort{ContainerPort: host.Port})
	}
	return ports
}

// PortNumbers lists the numbers of all its declared ports, in order and each once.
func (w Workload) PortNumbers() (numbers []int32) {
	if w.Port != 0 {
		numbers = append(numbers, w.Port)
	}
	for _, port := range w.OtherPorts() {
		numbers = append(numbers, port.ContainerPort)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// HasService reports whether the workload has declared a port of any kind.
func (w Workload) HasService() bool { return w.Port != 0 || len(w.ExtraPorts)+len(w.Hosts) > 0 }

// Listens reports whether anything can reach the workload by its name.
func (w Workload) Listens() bool { return w.HasService() || w.AnyPort }
