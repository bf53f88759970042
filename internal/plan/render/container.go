package render

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (r Renderer) container(w workload.Workload) corev1.Container {
	container := corev1.Container{
		Name:            w.Name,
		Image:           w.Image,
		Command:         slices.Clone(w.Command),
		Args:            slices.Clone(w.Args),
		WorkingDir:      w.WorkingDir,
		Env:             r.env(w),
		EnvFrom:         envFrom(w.EnvFrom),
		Resources:       resources(w.Resources, ""),
		SecurityContext: containerSecurity(w),
	}
	if w.Port != 0 {
		container.Ports = []corev1.ContainerPort{{Name: v1alpha1.PortName, ContainerPort: w.Port}}
	}
	if w.IsProbed() {
		container.StartupProbe, container.ReadinessProbe = r.probes(w)
	}
	if w.Listens() && w.Role != workload.Dependency {
		// The router learns that a pod is ending no sooner than the kubelet does, so requests still arrive for a moment.
		container.Lifecycle = &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Sleep: &corev1.SleepAction{Seconds: 2}}}
	}
	return container
}

func (r Renderer) probes(w workload.Workload) (startup, readiness *corev1.Probe) {
	check, timeout := corev1.ProbeHandler{}, int32(3)
	switch {
	case len(w.HealthCommand) > 0:
		// Some, such as mongosh, take seconds to start on a small share of a core.
		check.Exec, timeout = &corev1.ExecAction{Command: slices.Clone(w.HealthCommand)}, 30
	case w.HealthPath != "":
		check.HTTPGet = &corev1.HTTPGetAction{Path: w.HealthPath, Port: intstr.FromInt32(w.Port)}
	default:
		check.TCPSocket = &corev1.TCPSocketAction{Port: intstr.FromInt32(w.Port)}
	}
	if address := URL(r.App, r.Settings.BaseURL); check.HTTPGet != nil && address.Host != "" {
		// Django, Rails and Vite refuse the default, which is the pod's address.
		check.HTTPGet.HTTPHeaders = []corev1.HTTPHeader{{Name: "Host", Value: address.Hostname()}}
	}
	// Every second of this period would be added to each wake. Reaching the threshold would kill a slow starter.
	startup = &corev1.Probe{ProbeHandler: check, PeriodSeconds: 1, TimeoutSeconds: timeout, FailureThreshold: math.MaxInt32}
	if w.Role == workload.Dependency && !w.HasHealthCheck() {
		return startup, nil // Databases log a warning for each connection that says nothing.
	}
	return startup, &corev1.Probe{ProbeHandler: check, PeriodSeconds: 10, TimeoutSeconds: timeout, FailureThreshold: 3}
}
