package observe

import (
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observation gathers what a diagnosis needs of a workload, with the pods that are selected.
func (v *View) observation(w workload.Workload, selects func(*corev1.Pod) bool) diagnose.Observation {
	o := diagnose.Observation{Workload: w, Claims: v.supports.ClaimsOf(w), Now: v.Now}
	sleep := v.app.AppStatus().Sleep
	isAsleep := sleep != nil && !sleep.Trying && !v.order.StaysAwake(w.Label(), false)
	// While a workload is asleep, only the image check can tell whether its image is still missing.
	if previous := diagnose.Previous(v.app, w.Label()); !isAsleep || previous.Reason != v1alpha1.ReasonWaitingForImage {
		o.Previous = previous
	}
	for _, pod := range v.Snapshot.Pods {
		switch {
		case !selects(pod):
		case v.Snapshot.isTerminating(pod):
			o.Terminating = append(o.Terminating, pod)
		default:
			o.Pods = append(o.Pods, pod)
		}
	}
	return o
}

// health notes how a workload's Deployment or Job is doing, and returns as much of that as the plan needs.
func (v *View) health(o diagnose.Observation, finding diagnose.Finding) rollout.Health {
	health, until := o.Health(finding)
	v.Running[o.Label()] = finding
	v.recheck(finding.RecheckAt)
	if lifecycle.IdleTime(v.app) > 0 {
		v.recheck(until)
	}
	return health
}

// observePods counts a workload's pods of every version, and notes the volumes that they have open.
func (v *View) observePods(w workload.Workload, seen *rollout.Workload) {
	for _, pod := range v.Snapshot.Pods {
		if labelOf(pod) != seen.Label {
			continue
		}
		isTerminating, revision := v.Snapshot.isTerminating(pod), render.Revision(&pod.ObjectMeta)
		if isKeptForLogs(pod) && !isTerminating {
			seen.KeptPods = append(seen.KeptPods, pod.Name)
		}
		if !v.MayRun(w, pod) {
			continue
		}
		claims := workload.WrittenClaims(&pod.Spec)
		seen.OpenVolumes = append(seen.OpenVolumes, claims...)
		if isTerminating || seen.IsJob && revision != v.wantedPodRevision(seen.Label) {
			seen.ClosingVolumes = append(seen.ClosingVolumes, claims...)
		}
		seen.OldPodOwnsData = seen.OldPodOwnsData || render.PodOwnsData(pod) && revision != seen.Revision
		switch {
		case isTerminating:
			seen.Pods.Terminating++
			seen.OldPodOverdue = v.isOverdue(pod) || seen.OldPodOverdue
		case pod.Status.Phase == corev1.PodRunning:
			seen.Pods.Running++
		default:
			seen.Pods.Pending++
		}
	}
}

// isOverdue reports whether a terminating pod has long outstayed its grace period.
func (v *View) isOverdue(pod *corev1.Pod) bool {
	if pod.DeletionTimestamp == nil {
		return false
	}
	overdue := diagnose.OverdueAt(pod)
	if v.Now.Before(overdue) {
		v.recheck(overdue)
	}
	return !v.Now.Before(overdue)
}

// MayRun reports whether a workload's container may be running in one of its pods, now or later.
func (v *View) MayRun(w workload.Workload, pod *corev1.Pod) bool {
	return diagnose.Observation{Workload: w}.MayRun(pod) && (!v.Snapshot.isTerminating(pod) || !diagnose.Unscheduled(pod))
}

// isKeptForLogs reports whether a pod is one that was ended when its version gave way.
func isKeptForLogs(pod *corev1.Pod) bool {
	return diagnose.Ended(pod) && pod.Status.Reason == "DeadlineExceeded"
}
