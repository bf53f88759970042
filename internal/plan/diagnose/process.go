package diagnose

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Succeeded names a pod whose container's last exit had code 0, if the workload's onSuccess gives that a meaning. Otherwise it is "".
func (o Observation) Succeeded() string {
	// A server that has worked also exits with 0 when its node shuts down, and only the helper can tell that from an end of its own.
	if o.OnSuccess == "" || !o.IsSupervised() && o.Port != 0 && !o.Unproven {
		return ""
	}
	for _, pod := range o.Pods {
		container := o.container(pod)
		last := container.State.Terminated
		if last == nil {
			last = container.LastTerminationState.Terminated
		}
		wasStopped := Ended(pod) || podCondition(pod, corev1.DisruptionTarget).Status == corev1.ConditionTrue
		if last != nil && last.ExitCode == 0 && last.Reason != "OOMKilled" && !wasStopped {
			return pod.Name
		}
	}
	return ""
}

// HasStarted reports whether some pod's container is running, and has passed its startup probe.
func (o Observation) HasStarted() bool {
	return slices.ContainsFunc(o.Pods, func(pod *corev1.Pod) bool { return hasStarted(o.container(pod)) && !Ended(pod) })
}

func hasStarted(container corev1.ContainerStatus) bool {
	return container.State.Running != nil && ptr.Deref(container.Started, false)
}

// The kubelet sends so many events about a pod, and after those only one in each interval.
const (
	eventBurst    = 25
	eventInterval = 5 * time.Minute
)

// UnhealthyUntil is the time until which a ready pod's healthCheck counts as failing, unless it fails again. It is zero if it does not fail.
// The kubelet reports each failure of a probe in an event, whose message starts with the probe's kind. It reports no success.
func (o Observation) UnhealthyUntil(pod *corev1.Pod, events []corev1.Event) time.Time {
	container := o.container(pod)
	if o.HealthCheck == nil || !container.Ready || container.State.Running == nil {
		return time.Time{}
	}
	since := container.State.Running.StartedAt.Time
	if o.HealthCheck.Awaited {
		since = podCondition(pod, corev1.PodReady).LastTransitionTime.Time
	}
	var all, failures int32
	var last time.Time
	for _, event := range events {
		if all += event.Count; (event.Message == "Liveness" || event.Message == "Readiness") && event.LastTimestamp.After(since) {
			if failures += event.Count; event.LastTimestamp.After(last) {
				last = event.LastTimestamp.Time
			}
		}
	}
	times := workload.HealthTimes(*o.HealthCheck)
	until := last.Add(time.Duration(times.IntervalSeconds)*time.Second + time.Duration(max(times.TimeoutSeconds, 30))*time.Second)
	if all >= eventBurst {
		until = until.Add(eventInterval)
	}
	if failures < min(times.Retries, eventBurst) || !o.Now.Before(until) {
		return time.Time{}
	}
	return until
}

// notice returns the finding of a workload that is fine, with what people should know of it all the same.
func (e Evidence) notice(reason string, w workload.Workload) Finding {
	switch seen, pod := e.workload(w.Label()), e.UnhealthyPods[w.Label()]; {
	case e.Completions[w.Label()] != nil && !seen.IsOutdated():
		return Finding{Reason: reason, Detail: "it has completed.", Completed: true}
	case e.PassedOver[w.Label()]:
		finding := found(reason, w.Name, "passed over, since the preview began with the data of snapshot %s.", e.Restored.Snapshot)
		finding.PassedOver = true
		return finding
	case pod != "" && reason == v1alpha1.ReasonAvailable:
		finding := found(reason, w.Name, "it is running and can be reached, but its health check fails. Read what the check says in: kubectl describe pod %s", pod)
		finding.Unhealthy = true
		return finding
	case reason == v1alpha1.ReasonAvailable && e.Running[w.Label()].Fine() && e.Running[w.Label()].Message != "":
		return found(reason, w.Name, "%s", e.Running[w.Label()].Detail) // What the helper could not do without root.
	default:
		return dataNotice(reason, w, e.Data[w.Label()])
	}
}
