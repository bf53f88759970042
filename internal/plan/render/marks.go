package render

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// This file reads back, from a stored Deployment or pod, how it was rendered. The spec may no longer say.

const (
	// probationSeconds is five, and one more because Kubernetes rounds the time of readiness down.
	probationSeconds = 6
	// fallbackHistory is how many old ReplicaSets a Deployment keeps if it may have to go back to one. Kubernetes
	// counts a rollout with no replicas as finished, so it would otherwise drop the last ready one after two tries.
	fallbackHistory = 10
	// stopsFirstKey marks the pod template of a workload that stops first, unless that is a dependency with a volume. It is
	// an annotation, which the cache keeps. On a workload's only pod it is also a label, which the scheduler selects.
	stopsFirstKey = "platform.neuralops.ca/stops-first"
)

// PutOnProbation keeps a Deployment's new pod from counting as available until it has stayed up for five seconds.
func PutOnProbation(deployment *appsv1.Deployment) {
	deployment.Spec.MinReadySeconds = probationSeconds
}

// OnProbation reports whether a Deployment has been put on probation.
func OnProbation(deployment *appsv1.Deployment) bool {
	return deployment.Spec.MinReadySeconds == probationSeconds
}

// KeepHistory lets a Deployment go back to its last ready version after several others.
func KeepHistory(deployment *appsv1.Deployment) {
	deployment.Spec.RevisionHistoryLimit = new(int32(fallbackHistory))
}

// KeepsHistory reports whether KeepHistory has been applied, which is done just when an earlier version stops for this one.
func KeepsHistory(deployment *appsv1.Deployment) bool {
	return ptr.Deref(deployment.Spec.RevisionHistoryLimit, 0) == fallbackHistory
}

// StopsFirst reports whether Kubernetes stops a Deployment's old pods before it makes new ones.
func StopsFirst(deployment *appsv1.Deployment) bool {
	return deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
}

// OwnsData reports whether a Deployment was rendered for a dependency that writes to a lasting volume.
func OwnsData(deployment *appsv1.Deployment) bool {
	return StopsFirst(deployment) && deployment.Spec.Template.Annotations[stopsFirstKey] == ""
}

// PodOwnsData is OwnsData for a pod.
func PodOwnsData(pod *corev1.Pod) bool {
	return pod.Labels[v1alpha1.LabelVolumes] == v1alpha1.VolumesExclusive ||
		slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == storageVolume })
}

// TemplateStillFits reports whether a Deployment can do what is wanted with the pod template that it has. It cannot if
// that is of another revision, or if it keeps pods apart that should now overlap or run side by side.
// Nor can it after a roll-back that has left it with the strategy of the version that failed.
func TemplateStillFits(stored, want *appsv1.Deployment) bool {
	has, wanted := &stored.Spec.Template.ObjectMeta, &want.Spec.Template.ObjectMeta
	mark := has.Annotations[stopsFirstKey]
	markFits := mark == "" || mark == wanted.Annotations[stopsFirstKey] && StopsFirst(stored)
	// A template from before the loss of a volume may count on that being filled already.
	fillsFit := has.Annotations[refillKey] == wanted.Annotations[refillKey]
	return Revision(has) == Revision(wanted) && markFits && fillsFit && OwnsData(stored) == OwnsData(want)
}
