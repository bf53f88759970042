package render

import (
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// CheckJobName is the name of the Job that belongs to a check's entry in the status.
func CheckJobName(app v1alpha1.App, entry v1alpha1.CheckStatus) string {
	return Name(app, entry.Name+"-"+Hash(entry.Run + "/" + strconv.Itoa(int(entry.Serial)))[:8])
}

// Check renders a check's Job. It makes one pod, whatever becomes of that. The timeout is left
// to the manager, since Kubernetes would count the pull, and would delete the pod with its log.
func (r Renderer) Check(w workload.Workload, name string) (*batchv1.Job, v1alpha1.RevisionRecord) {
	r = r.with(w)
	template, record := r.podTemplate(w, r.neighbours(w))
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	if !r.App.AppSpec().CallsOwnURL {
		template.Spec.HostAliases = append(template.Spec.HostAliases, r.routerAliases()...)
	}
	r.awaitNetwork(&template.Spec)
	return &batchv1.Job{ObjectMeta: r.meta(name, r.labels(w)), Spec: batchv1.JobSpec{Template: template, BackoffLimit: new(int32(0))}}, record
}

// with gives the Renderer for a check's own pod. No other pod is rendered with a check in view, so a new one restarts nothing.
func (r Renderer) with(check workload.Workload) Renderer {
	r.Workloads = append(slices.Clip(r.Workloads), check)
	return r
}
