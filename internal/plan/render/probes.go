package render

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/internal/model/workload"
)

const (
	// never is a failure threshold that no probe reaches.
	never                              = math.MaxInt32
	readinessSeconds, portCheckSeconds = 10, 3
)

func (r Renderer) setProbes(w workload.Workload, container *corev1.Container) {
	gate := w
	if w.HealthCheck != nil {
		gate.HealthCommand = nil // The port comes first, because a database's first server passes its check and listens on none.
	}
	if gate.IsProbed() {
		container.StartupProbe, container.ReadinessProbe = r.probes(gate)
	}
	switch {
	case w.HealthCheck == nil:
	case w.HealthCheck.Awaited:
		container.ReadinessProbe = awaitedCheck(w)
	default:
		container.LivenessProbe = shownCheck(w)
	}
}

func (r Renderer) probes(w workload.Workload) (startup, readiness *corev1.Probe) {
	check, timeout := corev1.ProbeHandler{}, int32(portCheckSeconds)
	switch {
	case len(w.HealthCommand) > 0:
		// Some, such as mongosh, take seconds to start on a small share of a core.
		check.Exec, timeout = &corev1.ExecAction{Command: asUser(w, w.HealthCommand)}, 30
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
	startup = &corev1.Probe{ProbeHandler: check, PeriodSeconds: 1, TimeoutSeconds: timeout, FailureThreshold: never}
	if w.Role == workload.Dependency && !w.HasHealthCheck() {
		return startup, nil // Databases log a warning for each connection that says nothing.
	}
	return startup, &corev1.Probe{ProbeHandler: check, PeriodSeconds: readinessSeconds, TimeoutSeconds: timeout, FailureThreshold: 3}
}

// shownCheck is a probe that changes nothing when it fails. The kubelet reports that in events, which the manager reads.
func shownCheck(w workload.Workload) *corev1.Probe {
	times := workload.HealthTimes(*w.HealthCheck)
	return &corev1.Probe{
		ProbeHandler:        corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: asUser(w, w.HealthCommand)}},
		InitialDelaySeconds: max(times.IntervalSeconds, times.StartPeriodSeconds), PeriodSeconds: times.IntervalSeconds,
		// A preview has a smaller share of a core than a laptop's container, so a short time-out would fail a check that is only slow.
		TimeoutSeconds: max(times.TimeoutSeconds, 30), FailureThreshold: never,
	}
}

// awaitedCheck is a probe that makes a pod ready at its first success, and never unready again.
func awaitedCheck(w workload.Workload) *corev1.Probe {
	const startInterval, longestDelay = 5, 30 // The first is Docker's interval within a start period.
	probe := shownCheck(w)
	switch {
	case w.Port != 0:
		probe.InitialDelaySeconds = 0
	case w.HealthCheck.StartPeriodSeconds > 0:
		probe.InitialDelaySeconds = min(probe.PeriodSeconds, startInterval)
	default:
		probe.InitialDelaySeconds = min(probe.PeriodSeconds, longestDelay)
	}
	probe.PeriodSeconds = min(probe.PeriodSeconds, readinessSeconds)
	return probe
}
