package render

import (
	"cmp"
	"slices"
	"strings"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// onceKey begins the key of a job with when: Empty, which leaves out its image and its fields.
const onceKey = "once-"

// IsOnceKey reports whether a job's revision is that of a job with when: Empty.
func IsOnceKey(revision string) bool { return strings.HasPrefix(revision, onceKey) }

// jobKey identifies a job's image, its own fields, the last request to run it again, and the last losses of the data that it works on.
// It runs once for each key. Its place in the order, its Process, its Naming and whether its files are copied do not change its work, and are left out.
func jobKey(w workload.Workload, rerun string, losses []string) string {
	if w.RunsOnce {
		return onceKey + Hash(append([]string{rerun}, losses...))
	}
	own := *cmp.Or(w.Own, &w.Container)
	own.After, own.Process, own.Naming, own.Files = nil, v1alpha1.Process{}, v1alpha1.Naming{}, slices.Clone(own.Files)
	for i := range own.Files {
		own.Files[i].Copy = ""
	}
	return Hash(struct {
		Image  string
		Setup  v1alpha1.Container
		Rerun  string   `json:",omitempty"`
		Losses []string `json:",omitempty"`
	}{w.Image, own, rerun, losses})
}

// Job renders setup or a job. Its name covers the pod's revision as well as the key, so mending
// something that it inherits gives a failed one another try.
func (r Renderer) Job(w workload.Workload, losses ...string) (*batchv1.Job, v1alpha1.RevisionRecord) {
	return r.JobOver(w, nil, losses...)
}

// JobOver is Job for one that may have a Job already whose revision the status does not list. If that has the
// present inputs, the result has its name, so that it is not run again.
func (r Renderer) JobOver(w workload.Workload, unrecorded *corev1.PodTemplateSpec, losses ...string) (*batchv1.Job, v1alpha1.RevisionRecord) {
	template, record := r.podTemplate(w, r.neighbours(w))
	if unrecorded != nil {
		record = r.adoptRevision(Unrecorded{Template: unrecorded}, w, &template, record)
	}
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	r.awaitNetwork(&template.Spec)
	askToStay(&template)
	key := jobKey(w, w.Rerun(r.App), losses)
	labels := r.labels(w)
	labels[v1alpha1.LabelSetup] = key
	return &batchv1.Job{
		ObjectMeta: r.meta(Name(r.App, w.Name+"-"+Hash(key + record.Revision)[:8]), labels),
		Spec: batchv1.JobSpec{
			Template:         template,
			BackoffLimit:     new(int32(1)),
			PodFailurePolicy: ignoringDisruptions(),
		},
	}, record
}

// ignoringDisruptions keeps an eviction, or the loss of a Spot node, from counting as the Job's own failure.
func ignoringDisruptions() *batchv1.PodFailurePolicy {
	return &batchv1.PodFailurePolicy{Rules: []batchv1.PodFailurePolicyRule{{
		Action:          batchv1.PodFailurePolicyActionIgnore,
		OnPodConditions: []batchv1.PodFailurePolicyOnPodConditionsPattern{{Type: corev1.DisruptionTarget, Status: corev1.ConditionTrue}},
	}}}
}
