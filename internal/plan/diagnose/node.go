package diagnose

import (
	"cmp"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// schedulingCauses starts with the causes of the nodes that came closest to taking the pod. In a cluster
// with several pools, the scheduler's message always mentions the taints and labels of the other pools too.
var schedulingCauses = []knownCause{
	{[]string{"insufficient cpu", "insufficient memory", "insufficient ephemeral-storage"}, "Lower {resources.requests}, or wait for a node"},
	{[]string{"too many pods", "max volume count"}, "The nodes hold as many as they may. Wait for another, or remove a preview"},
	{[]string{"volume node affinity", "persistentvolume's node affinity", "no available volume zone"}, "Its volume is in a zone that has no suitable node, or not in the zone of the volumes that it is mounted with. Wait for a node, or start afresh with empty data"},
	{[]string{"node.kubernetes.io/", "were unschedulable", "no nodes available"}, "Wait for a node, or ask an administrator"},
	{[]string{"taint", "affinity/selector"}, "Wait for a node, or ask an administrator to check PREVIEW_NODE_SELECTOR and PREVIEW_TOLERATIONS"},
}

func podCondition(pod *corev1.Pod, conditionType corev1.PodConditionType) corev1.PodCondition {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == conditionType {
			return condition
		}
	}
	return corev1.PodCondition{}
}

// Ended reports whether all of a pod's containers have stopped for good.
func Ended(pod *corev1.Pod) bool {
	return pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded
}

// Unscheduled reports whether the scheduler has looked at a pod and given it no node.
func Unscheduled(pod *corev1.Pod) bool {
	return podCondition(pod, corev1.PodScheduled).Status == corev1.ConditionFalse
}

// Stranded reports whether no node can take a pod, and whether some would but for its affinity to other pods.
func Stranded(pod *corev1.Pod) (isStranded, byAffinity bool) {
	condition := podCondition(pod, corev1.PodScheduled)
	text := strings.ToLower(condition.Message)
	isStranded = condition.Status == corev1.ConditionFalse && condition.Reason == corev1.PodReasonUnschedulable && !blamesClaim(text)
	return isStranded, isStranded && strings.Contains(text, "pod affinity")
}

func blamesClaim(lower string) bool {
	return strings.Contains(lower, "persistentvolumeclaim") || strings.Contains(lower, "persistent volumes to bind") || strings.Contains(lower, "volumebinding")
}

func (o Observation) scheduling(condition corev1.PodCondition) Finding {
	// What follows the first sentence is about preemption and device claims, which do not apply.
	text, _, _ := strings.Cut(condition.Message, " preemption:")
	text = quotable(strings.TrimSuffix(text, " no new claims to deallocate,"))
	switch lower := strings.ToLower(text); {
	case condition.Reason == corev1.PodReasonSchedulingGated:
		return found(v1alpha1.ReasonUnschedulable, o.Name, "a scheduling gate, which a webhook added, holds its pod. If this lasts, ask an administrator.")
	case strings.Contains(lower, "anti-affinity") && o.StopsFirst(1):
		return o.awaitingOldPod()
	case blamesClaim(lower):
		return found(v1alpha1.ReasonWaitingForStorage, o.Name, "its pod waits for its volume: %s. If this lasts, check %s.", text, o.volumeField())
	case strings.Contains(lower, "pod affinity") && !strings.Contains(lower, "volume node affinity") && !strings.Contains(lower, "volume's node affinity"):
		return found(v1alpha1.ReasonUnschedulable, o.Name,
			"it must join the pods that share its volumes, and their node cannot take it: %s. If they do not move to another node by themselves, lower %s, or delete those pods.",
			text, o.Field("resources.requests"))
	}
	advice := cmp.Or(adviceFor(o.Workload, schedulingCauses, text), "If this lasts, ask an administrator")
	return found(v1alpha1.ReasonUnschedulable, o.Name, "no node can take its pod: %s. %s.", text, advice)
}

func (o Observation) awaitingOldPod() Finding {
	return found(v1alpha1.ReasonRollingOut, o.Name, "waiting for its previous pod to stop, since two must never run at once. If this lasts, an administrator should look at that pod's node.")
}

// nodeRejectionExplainsFor is how long a pod that its node has turned away or evicted explains why the next pod is not running.
const nodeRejectionExplainsFor = 10 * time.Minute

// endedByNode explains a pod that the kubelet turned away or evicted, if its successor is likely to fare no better.
func (o Observation) endedByNode(pod *corev1.Pod) (finding Finding, lasting bool) {
	if pod == nil || !o.Now.Before(pod.CreationTimestamp.Add(nodeRejectionExplainsFor)) {
		return Finding{}, false
	}
	scratch := fullScratch.FindStringSubmatch(pod.Status.Message)
	switch reason, text := pod.Status.Reason, strings.ToLower(pod.Status.Message); {
	case reason == "Evicted" && scratch != nil:
		finding = found(v1alpha1.ReasonCrashLooping, o.Name, "it was evicted for filling its scratch space. Raise spec.volumes[%s].size.", scratch[1])
	case reason == "Evicted" && strings.Contains(text, "ephemeral") && strings.Contains(text, "limit"):
		finding = found(v1alpha1.ReasonCrashLooping, o.Name, "it was evicted for writing too much to its disk. Raise %s.", o.Field("resources.limits.ephemeral-storage"))
	case reason == "SysctlForbidden":
		finding = found(v1alpha1.ReasonPodRejected, o.Name, "its node does not let it open a port below 1024. Set %s to a higher one, and do without anyPort and runAsImageUser.", o.Field("port"))
	case strings.HasPrefix(reason, "OutOf"), reason == "NodeAffinity", reason == "UnexpectedAdmissionError", reason == "Evicted" && strings.Contains(text, "had condition"):
		finding = found(v1alpha1.ReasonUnschedulable, o.Name, "its node turned its pod away (%s). If this lasts, ask an administrator to look at the node.", reason)
	default: // A shutdown, or an eviction under pressure, says nothing of the next pod.
		return Finding{}, false
	}
	finding.RecheckAt = pod.CreationTimestamp.Add(nodeRejectionExplainsFor)
	return finding, true
}
