package render

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

func (r Renderer) container(w workload.Workload) corev1.Container {
	container := corev1.Container{
		Name:            w.Name,
		Image:           w.Image,
		Command:         slices.Clone(w.Command),
		Args:            slices.Clone(w.Args),
		Env:             r.env(w),
		EnvFrom:         envFrom(w.EnvFrom),
		Resources:       resources(w.Resources, ""),
		SecurityContext: containerSecurity(w),
	}
	if w.Port == 0 {
		return container
	}
	container.Ports = []corev1.ContainerPort{{Name: v1alpha1.PortName, ContainerPort: w.Port}}
	container.StartupProbe, container.ReadinessProbe = r.probes(w)
	if w.Role != workload.Dependency {
		// The router hears that a pod is ending at the same moment as the kubelet.
		container.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 2}}}
	}
	return container
}

func (r Renderer) probes(w workload.Workload) (startup, readiness *corev1.Probe) {
	var check corev1.ProbeHandler
	if w.HealthPath != "" {
		check.HTTPGet = &corev1.HTTPGetAction{Path: w.HealthPath, Port: intstr.FromInt32(w.Port)}
	} else {
		check.TCPSocket = &corev1.TCPSocketAction{Port: intstr.FromInt32(w.Port)}
	}
	if r.Version < Version2 {
		return nil, &corev1.Probe{ProbeHandler: check, PeriodSeconds: 1, TimeoutSeconds: 3, FailureThreshold: 5}
	}
	if address := URL(r.App, r.Settings.BaseURL); check.HTTPGet != nil && address.Host != "" {
		// Django, Rails and Vite refuse the default, which is the pod's address.
		check.HTTPGet.HTTPHeaders = []corev1.HTTPHeader{{Name: "Host", Value: address.Hostname()}}
	}
	// Every second of this period would be added to each wake. Reaching the threshold would kill a slow starter.
	startup = &corev1.Probe{ProbeHandler: check, PeriodSeconds: 1, TimeoutSeconds: 3, FailureThreshold: math.MaxInt32}
	if w.Role == workload.Dependency && w.HealthPath == "" {
		return startup, nil // Databases log a warning for each connection that says nothing.
	}
	return startup, &corev1.Probe{ProbeHandler: check, PeriodSeconds: 10, TimeoutSeconds: 3, FailureThreshold: 3}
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
