package render

import (
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/internal/workload"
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

// OwnsData reports whether a Deployment was rendered for a dependency that writes to a lasting volume.
func OwnsData(deployment *appsv1.Deployment) bool {
	return deployment.Spec.Strategy.Type == appsv1.RecreateDeploymentStrategyType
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
	if w.OwnsData() {
		// Two databases must never have one volume open.
		spec.Strategy = appsv1.DeploymentStrategy{Type: appsv1.RecreateDeploymentStrategyType}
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
