package render

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

// SetupKey identifies the image and setup of a spec. Setup runs once for each key.
func SetupKey(spec *v1alpha1.AppSpec) string {
	return Hash(struct {
		Image v1alpha1.Image
		Setup *v1alpha1.Container
	}{spec.Image, spec.Setup})
}

// Job renders setup. Its name covers the whole pod, so mending a setting that it inherits gives a
// failed setup another try.
func (r Renderer) Job(w workload.Workload) *batchv1.Job {
	template := r.podTemplate(w)
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	key := SetupKey(r.App.AppSpec())
	labels := r.labels(w)
	labels[v1alpha1.LabelSetup] = key
	return &batchv1.Job{
		ObjectMeta: r.meta(Name(r.App, "setup-"+Hash(key + template.Annotations[v1alpha1.AnnotationRevision])[:8]), labels),
		Spec: batchv1.JobSpec{
			Template:     template,
			BackoffLimit: new(int32(1)),
			// Losing a Spot node is not the migration's failure.
			PodFailurePolicy: &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
				Action:          batchv1.PodFailurePolicyActionIgnore,
				OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
			}}},
		},
	}
}
