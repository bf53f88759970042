package diagnose

import (
	"cmp"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// Observation is what is known of one workload, beside its Deployment or Job.
type Observation struct {
	workload.Workload
	// Pods are those of the Deployment's present template, or of the Job, that are not terminating. The oldest is first.
	Pods []*corev1.Pod
	// Terminating holds the rest of them.
	Terminating []*corev1.Pod
	// Unproven is true if the Deployment's version has never been ready.
	Unproven bool
	Claims   []Claim
	// Previous is the last finding for the same spec.
	Previous Finding
	Now      time.Time
}

// Complete reports whether a Deployment has the wanted number of pods, all up to date and available.
func Complete(deployment *appsv1.Deployment, replicas int32) bool {
	status := deployment.Status
	return status.ObservedGeneration >= deployment.Generation && *deployment.Spec.Replicas == replicas &&
		status.Replicas == replicas && status.UpdatedReplicas == replicas && status.AvailableReplicas == replicas
}

// Deployment diagnoses a workload that should have this many pods. The Deployment is nil until it has been written.
func (o Observation) Deployment(deployment *appsv1.Deployment, replicas int32) Finding {
	if deployment != nil && Complete(deployment, replicas) {
		return o.withShortfall(o.confirmAvailable())
	}
	// Once all the pods exist, the condition is left over from the previous version.
	if refusal := ReplicaFailure(deployment); refusal != "" && len(o.Pods) < int(replicas) {
		return rejection(o.Workload, refusal)
	}
	return o.podsAndClaims(found(v1alpha1.ReasonRollingOut, o.Name, "starting %s.", o.Image))
}

// ReplicaFailure is why Kubernetes cannot create a Deployment's pods, or "".
func ReplicaFailure(deployment *appsv1.Deployment) string {
	if deployment == nil || deployment.Status.ObservedGeneration < deployment.Generation {
		return ""
	}
	for _, condition := range deployment.Status.Conditions {
		if condition.Type == appsv1.DeploymentReplicaFailure && condition.Status == corev1.ConditionTrue || condition.Reason == "ReplicaSetCreateError" {
			return condition.Message
		}
	}
	return ""
}

// confirmAvailable checks the pods of a Deployment that Kubernetes calls complete. Kubernetes can miss a quick
// restart, so a container that is up only between its crashes would otherwise count as available.
func (o Observation) confirmAvailable() Finding {
	for _, pod := range o.Pods {
		container := o.container(pod)
		if Ended(pod) || o.HasHealthCheck() || container.State.Running == nil && container.State.Terminated == nil && container.RestartCount == 0 {
			continue
		}
		if finding, crashing := o.crashes(container, stableAfterCrash); crashing {
			finding.Stuck = []*corev1.Pod{pod}
			return finding
		}
		unsure, proof := found(v1alpha1.ReasonRollingOut, o.Name, "starting %s.", o.Image), time.Duration(0)
		if container.RestartCount > 0 {
			proof = stableAfterCrash
		} else if o.Unproven && !o.IsProbed() {
			proof = exitReportDelay
		}
		if container.State.Running == nil {
			return unsure
		}
		started := container.State.Running.StartedAt.Time
		if unsure.RecheckAt = started.Add(proof + o.kubeletAllowance(pod, started)); proof > 0 && o.Now.Before(unsure.RecheckAt) {
			return unsure
		}
	}
	return Available()
}

// ReadySince is when the first of the pods that are ready became so, or zero.
func (o Observation) ReadySince() (since time.Time) {
	for _, pod := range o.Pods {
		if ready := podCondition(pod, corev1.PodReady); ready.Status == corev1.ConditionTrue && (since.IsZero() || ready.LastTransitionTime.Time.Before(since)) {
			since = ready.LastTransitionTime.Time
		}
	}
	return since
}

// kubeletAllowance is how much later than usual a busy kubelet may report an exit. A pod with no probe is ready
// as soon as its kubelet has noticed the start, so the time between the two shows how far behind that kubelet is.
func (o Observation) kubeletAllowance(pod *corev1.Pod, started time.Time) time.Duration {
	const usualLag, margin, most = time.Second, 4, 20 * time.Second
	if o.IsProbed() {
		return 0
	}
	lag := podCondition(pod, corev1.PodReady).LastTransitionTime.Sub(started)
	return min(margin*(max(lag, usualLag)-usualLag), most)
}

// pods returns the most serious finding of any pod, or progress if none has one.
func (o Observation) pods(progress Finding) Finding {
	worst, started := progress, false
	var lastEnded *corev1.Pod
	var recheck time.Time
	stuck := map[string][]*corev1.Pod{}
	for _, pod := range o.Pods {
		if Ended(pod) {
			lastEnded = pod
			continue
		}
		finding := o.pod(pod)
		started = started || pod.Status.Phase == corev1.PodRunning
		recheck, stuck[finding.Reason] = cmp.Or(recheck, finding.RecheckAt), append(stuck[finding.Reason], pod)
		if !finding.Fine() && (worst.Reason == progress.Reason || finding.severity() > worst.severity()) {
			worst = finding
		}
	}
	if worst.Reason == progress.Reason && !started {
		// The successor of a stuck or rejected pod shows no cause yet. The old cause is kept meanwhile, so that the status does not flicker.
		if finding, lasting := o.endedByNode(lastEnded); lasting {
			worst, recheck = finding, finding.RecheckAt
		} else if o.Previous.Reason == v1alpha1.ReasonWaitingForImage {
			worst = o.Previous
		}
	}
	worst.Stuck, worst.RecheckAt = stuck[worst.Reason], recheck
	return worst
}

// startPatience is how long a starting pod keeps its app from sleeping. It is a Deployment's default progress deadline.
const startPatience = 10 * time.Minute

// OverdueAt returns the time from which a terminating pod no longer keeps its app from sleeping.
func OverdueAt(pod *corev1.Pod) time.Time { return pod.DeletionTimestamp.Add(startPatience) }

// Health reduces a workload's finding to what the plan needs, and says when that may change by itself.
func (o Observation) Health(finding Finding) (health rollout.Health, recheckAt time.Time) {
	switch {
	case finding.Fine():
		return rollout.Healthy, time.Time{}
	case finding.Reason == v1alpha1.ReasonWaitingForImage:
		return rollout.MissingImage, time.Time{}
	case finding.QuotaFull:
		return rollout.OverQuota, time.Time{}
	case finding.Reason == v1alpha1.ReasonCrashLooping, finding.Reason == v1alpha1.ReasonSetupFailed:
		return rollout.Crashing, time.Time{}
	case finding.Phase() == v1alpha1.PhaseFailed:
		return rollout.Stalled, time.Time{}
	case len(o.Pods) == 0:
		return rollout.Starting, time.Time{}
	}
	if limit := o.Pods[len(o.Pods)-1].CreationTimestamp.Add(startPatience); o.Now.Before(limit) {
		return rollout.Starting, limit
	}
	return rollout.Stalled, time.Time{}
}
