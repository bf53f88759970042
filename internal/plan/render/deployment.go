package render

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Deployment renders any workload but a job, as it runs while awake.
func (r Renderer) Deployment(w workload.Workload) (*appsv1.Deployment, v1alpha1.RevisionRecord) {
	return r.deployment(w, r.neighbours(w))
}

// Stored is the pod template that a workload's Deployment has now.
type Stored struct {
	// Template may be the cache's stripped copy.
	Template *corev1.PodTemplateSpec
	// MayKeepAliases is true if the workload should not restart just to learn names that it does not call.
	// That would interrupt a database, and erase a cache.
	MayKeepAliases bool
	// Unrecorded is nil if the status says what the template's revision is made from.
	Unrecorded *Unrecorded
}

// DeploymentOver is Deployment for a workload that has one already. The result has the stored revision if the workload's inputs have not changed.
func (r Renderer) DeploymentOver(w workload.Workload, stored Stored) (*appsv1.Deployment, v1alpha1.RevisionRecord) {
	revision := Revision(&stored.Template.ObjectMeta)
	present := r.neighbours(w)
	want, record := r.deployment(w, present)
	if record.Revision == revision {
		return want, record
	}
	same, sameRecord := want, record
	if old := neighboursOf(w, &stored.Template.Spec); stored.MayKeepAliases && r.aliasesStillValid(w, old, present) {
		same, sameRecord = r.deployment(w, old)
	}
	if sameRecord.Revision != revision && stored.Unrecorded != nil {
		sameRecord = r.adoptRevision(*stored.Unrecorded, w, &same.Spec.Template, sameRecord)
	}
	if sameRecord.Revision == revision {
		return same, sameRecord
	}
	return want, record
}

func (r Renderer) deployment(w workload.Workload, n neighbours) (*appsv1.Deployment, v1alpha1.RevisionRecord) {
	template, record := r.podTemplate(w, n)
	spec := appsv1.DeploymentSpec{
		Replicas:             new(r.replicas(w)),
		Selector:             &metav1.LabelSelector{MatchLabels: Selector(r.App, w.Label())},
		Template:             template,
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
	return &appsv1.Deployment{ObjectMeta: r.meta(Name(r.App, w.Name), r.labels(w)), Spec: spec}, record
}

// replicas is the number of pods that a workload has while awake.
func (r Renderer) replicas(w workload.Workload) int32 {
	if w.Role == workload.App {
		return r.App.AppReplicas()
	}
	return 1
}
