package cutover

import (
	"cmp"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
)

// headStart is how long the switch comes before Kubernetes may count the new pod as available, and stop the old one.
// The router and the nodes have that long to learn of it.
const headStart = time.Second

// version is the pods of one ReplicaSet that are neither terminating nor ended.
type version struct {
	hash string
	// isWanted is true if they have the revision of the Deployment's template.
	isWanted bool
	// created is when the oldest was made, and readySince is zero unless one is ready.
	created, readySince time.Time
}

func (v version) isReady() bool { return !v.readySince.IsZero() }

// choose returns the pod-template-hash that a Deployment's Service should be pinned to, or "" for none, and when to
// ask again if no object changes. The version that serves keeps all requests until its successor is about to replace it.
func choose(deployment *appsv1.Deployment, pods []*corev1.Pod, pinned string, now time.Time) (pin string, recheckAt time.Time) {
	all := versionsOf(deployment, pods)
	ready := slices.DeleteFunc(slices.Clone(all), func(v version) bool { return !v.isReady() })
	if len(ready) == 0 {
		return "", time.Time{} // Whichever pod is ready first is better than none.
	}
	serving := slices.MinFunc(ready, func(a, b version) int {
		return cmp.Or(a.readySince.Compare(b.readySince), a.created.Compare(b.created), cmp.Compare(a.hash, b.hash))
	})
	if i := slices.IndexFunc(ready, func(v version) bool { return v.hash == pinned }); i >= 0 {
		serving = ready[i]
	}
	if len(all) == 1 {
		// The controller of the endpoints may not know yet that the old pod is terminating, so the pin stays until that pod is gone.
		if serving.hash == pinned && slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return hashOf(pod) != pinned && !diagnose.Ended(pod) }) {
			return pinned, time.Time{}
		}
		return "", time.Time{}
	}
	successor, exists := newestWanted(all)
	if !exists || !successor.isReady() || successor.hash == serving.hash {
		return serving.hash, time.Time{}
	}
	probation := time.Duration(deployment.Spec.MinReadySeconds) * time.Second
	if due := successor.readySince.Add(probation - headStart); probation > 0 && now.Before(due) {
		return serving.hash, due
	}
	return successor.hash, time.Time{}
}

// chooseAmongUnready is for a Service that also leads to pods that are starting or terminating, where choose has found no pin.
// Such a Service needs one for as long as there are pods of two versions.
func chooseAmongUnready(deployment *appsv1.Deployment, pods []*corev1.Pod) (pin string) {
	all := versionsOf(deployment, pods)
	if len(all) == 0 {
		return ""
	}
	newest, exists := newestWanted(all)
	if !exists {
		newest = slices.MaxFunc(all, byAge)
	}
	if slices.ContainsFunc(pods, func(pod *corev1.Pod) bool { return hashOf(pod) != newest.hash && !diagnose.Ended(pod) }) {
		return newest.hash
	}
	return ""
}

func byAge(a, b version) int {
	return cmp.Or(a.created.Compare(b.created), cmp.Compare(a.hash, b.hash))
}

// newestWanted goes by the revision first, since a rollback returns to older pods. After `kubectl rollout restart` two versions have one revision.
func newestWanted(all []version) (newest version, exists bool) {
	wanted := slices.DeleteFunc(slices.Clone(all), func(v version) bool { return !v.isWanted })
	if len(wanted) == 0 {
		return version{}, false
	}
	return slices.MaxFunc(wanted, byAge), true
}

func versionsOf(deployment *appsv1.Deployment, pods []*corev1.Pod) (all []version) {
	for _, pod := range pods {
		if pod.DeletionTimestamp != nil || diagnose.Ended(pod) || hashOf(pod) == "" {
			continue
		}
		i := slices.IndexFunc(all, func(v version) bool { return v.hash == hashOf(pod) })
		if i < 0 {
			isWanted := render.Revision(&pod.ObjectMeta) == render.Revision(&deployment.Spec.Template.ObjectMeta)
			i, all = len(all), append(all, version{hash: hashOf(pod), isWanted: isWanted})
		}
		all[i].created, all[i].readySince = earlier(all[i].created, pod.CreationTimestamp.Time), earlier(all[i].readySince, readySince(pod))
	}
	return all
}

func hashOf(pod *corev1.Pod) string { return pod.Labels[appsv1.DefaultDeploymentUniqueLabelKey] }

// readySince is zero for a pod that is not ready.
func readySince(pod *corev1.Pod) time.Time {
	for _, condition := range pod.Status.Conditions {
		if condition.Type == corev1.PodReady && condition.Status == corev1.ConditionTrue {
			return cmp.Or(condition.LastTransitionTime, pod.CreationTimestamp).Time
		}
	}
	return time.Time{}
}

// earlier passes over a time that is zero.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}
