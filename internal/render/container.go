package render

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

var defaultRequests = corev1.ResourceList{
	corev1.ResourceCPU:    resource.MustParse("10m"),
	corev1.ResourceMemory: resource.MustParse("32Mi"),
}

func (r Renderer) container(w workload.Workload) corev1.Container {
	container := corev1.Container{
		Name:            w.Name,
		Image:           w.Image,
		Command:         slices.Clone(w.Command),
		Args:            slices.Clone(w.Args),
		Env:             r.env(w),
		EnvFrom:         envFrom(w.EnvFrom),
		Resources:       resources(w.Resources),
		SecurityContext: containerSecurity(w),
	}
	if w.Port == 0 {
		return container
	}
	container.Ports = []corev1.ContainerPort{{Name: v1alpha1.PortName, ContainerPort: w.Port}}
	// Every second of the period would be added to each wake.
	container.ReadinessProbe = &corev1.Probe{PeriodSeconds: 1, TimeoutSeconds: 3, FailureThreshold: 5}
	if w.HealthPath != "" {
		container.ReadinessProbe.HTTPGet = &corev1.HTTPGetAction{Path: w.HealthPath, Port: intstr.FromInt32(w.Port)}
	} else {
		container.ReadinessProbe.TCPSocket = &corev1.TCPSocketAction{Port: intstr.FromInt32(w.Port)}
	}
	if w.Role != workload.Dependency {
		// The router hears that a pod is ending at the same moment as the kubelet.
		container.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 2}}}
	}
	return container
}

func containerSecurity(w workload.Workload) *corev1.SecurityContext {
	if asRoot(w) {
		// Images that start as root need the default capabilities to drop to their own user.
		return &corev1.SecurityContext{RunAsUser: new(int64(0))}
	}
	security := &corev1.SecurityContext{
		RunAsNonRoot:             new(true),
		AllowPrivilegeEscalation: new(false),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
	if w.RunAsUser != nil {
		security.RunAsUser = new(*w.RunAsUser)
	}
	return security
}

func resources(given *v1alpha1.Resources) corev1.ResourceRequirements {
	if given == nil {
		given = &v1alpha1.Resources{}
	}
	all := corev1.ResourceRequirements{Requests: resourceList(given.Requests), Limits: resourceList(given.Limits)}
	for name, amount := range defaultRequests {
		_, requested := all.Requests[name]
		if _, limited := all.Limits[name]; !requested && !limited {
			all.Requests[name] = amount
		}
	}
	return all
}

func resourceList(given *v1alpha1.ResourceList) corev1.ResourceList {
	list := corev1.ResourceList{}
	if given == nil {
		return list
	}
	for name, amount := range map[corev1.ResourceName]*resource.Quantity{
		corev1.ResourceCPU: given.CPU, corev1.ResourceMemory: given.Memory, corev1.ResourceEphemeralStorage: given.EphemeralStorage,
	} {
		if amount != nil {
			list[name] = *amount
		}
	}
	return list
}
