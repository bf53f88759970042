package render

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// probationSeconds is five, and one more because Kubernetes rounds the time of readiness down.
const probationSeconds = 6

// PutOnProbation keeps a Deployment's new pod from counting as available until it has stayed up for five seconds.
func PutOnProbation(deployment *appsv1.Deployment) {
	deployment.Spec.MinReadySeconds = probationSeconds
}

// OnProbation reports whether a Deployment has been put on probation.
func OnProbation(deployment *appsv1.Deployment) bool {
	return deployment.Spec.MinReadySeconds == probationSeconds
}

// stopsFirstKey marks the pod template of a workload that stops first, but for a dependency with a volume. It is
// an annotation, which the cache keeps, and on a workload's only pod also a label, which the scheduler selects.
const stopsFirstKey = "platform.neuralops.ca/stops-first"

// fallbackHistory is how many old ReplicaSets a Deployment keeps if it may have to go back to one. Kubernetes
// counts a rollout with no replicas as finished, so it would otherwise drop the last ready one after two tries.
const fallbackHistory = 10

// KeepHistory lets a Deployment go back to its last ready version after several others.
func KeepHistory(deployment *appsv1.Deployment) {
	deployment.Spec.RevisionHistoryLimit = new(int32(fallbackHistory))
}

// KeepsHistory reports whether KeepHistory has been applied.
func KeepsHistory(deployment *appsv1.Deployment) bool {
	return ptr.Deref(deployment.Spec.RevisionHistoryLimit, 0) == fallbackHistory
}

// StopsFirst reports whether Kubernetes stops a Deployment's old pods before it makes new ones.
func StopsFirst(deployment *appsv1.Deployment) bool {
	return deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
}

// IsMarked reports whether a Deployment's pod template was rendered to stop first, and not for a dependency with a volume.
func IsMarked(deployment *appsv1.Deployment) bool {
	return deployment.Spec.Template.Annotations[stopsFirstKey] != ""
}

// OwnsData reports whether a Deployment was rendered for a dependency that writes to a lasting volume.
func OwnsData(deployment *appsv1.Deployment) bool {
	return StopsFirst(deployment) && !IsMarked(deployment)
}

// PodOwnsData is OwnsData for a pod.
func PodOwnsData(pod *corev1.Pod) bool {
	return pod.Labels[v1alpha1.LabelVolumes] == v1alpha1.VolumesExclusive ||
		slices.ContainsFunc(pod.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == "storage" })
}

// Deployment renders any workload but a job, as it runs while awake.
func (r Renderer) Deployment(w workload.Workload) *appsv1.Deployment {
	return r.deployment(w, r.neighbours(w))
}

func (r Renderer) deployment(w workload.Workload, n neighbours) *appsv1.Deployment {
	spec := appsv1.DeploymentSpec{
		Replicas:             new(r.replicas(w)),
		Selector:             &metav1.LabelSelector{MatchLabels: Selector(r.App, w.Label())},
		Template:             r.podTemplate(w, n),
		RevisionHistoryLimit: new(int32(1)),
		Strategy: appsv1.DeploymentStrategy{
			Type: appsv1.RollingUpdateDeploymentStrategyType,
			// The old version serves until the new one is ready.
			RollingUpdate: &appsv1.RollingUpdateDeployment{MaxUnavailable: new(intstr.FromInt32(0)), MaxSurge: new(intstr.FromString("25%"))},
		},
	}
	if w.StopsFirst(r.replicas(w)) {
		spec.Strategy = appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
		r.markStopsFirst(w, &spec.Template)
	}
	if !w.IsProbed() {
		// With no probe, a worker that crashes at once would count as available first.
		spec.MinReadySeconds = 3
	}
	return &appsv1.Deployment{ObjectMeta: r.meta(Name(r.App, w.Name), r.labels(w)), Spec: spec}
}

// replicas is the number of pods that a workload has while awake.
func (r Renderer) replicas(w workload.Workload) int32 {
	if w.Role == workload.App {
		return r.App.AppReplicas()
	}
	return 1
}
