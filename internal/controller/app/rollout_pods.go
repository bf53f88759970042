package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/workload"
)

const (
	// pullRetry is the age at which a pod without its image is replaced. The kubelet's own pauses grow to five minutes.
	pullRetry = 30 * time.Second
	// pullPatience is how long that goes on for one spec.
	pullPatience = time.Hour
)

func revisionOf(annotations map[string]string) string {
	return annotations[v1alpha1.AnnotationRevision]
}

// observation gathers what is known of the pods that were made from a template.
func (r *rollout) observation(w workload.Workload, template *corev1.PodTemplateSpec) diagnose.Observation {
	var pods []*corev1.Pod
	for i := range r.pods {
		pod := &r.pods[i]
		if pod.Labels[v1alpha1.LabelWorkload] == w.Label() && revisionOf(pod.Annotations) == revisionOf(template.Annotations) && !r.Writer.IsTerminating(pod) {
			pods = append(pods, pod)
		}
	}
	slices.SortFunc(pods, func(a, b *corev1.Pod) int {
		return cmp.Or(a.CreationTimestamp.Compare(b.CreationTimestamp.Time), cmp.Compare(a.Name, b.Name))
	})
	return diagnose.Observation{Workload: w, Pods: pods, Claim: r.claims[w.Name], Previous: diagnose.Previous(r.app, w.Label()), Now: r.now}
}

// retryPull deletes a pod that waits for its image, or that pod's Job, so that a new one pulls at once.
func (r *rollout) retryPull(ctx context.Context, w workload.Workload, stuck client.Object) {
	if since := r.app.AppStatus().WaitingForImageSince; since != nil && lifecycle.Current(r.app) && r.now.Sub(since.Time) > pullPatience {
		return
	}
	if due := stuck.GetCreationTimestamp().Add(pullRetry); r.now.Before(due) {
		r.recheck(due)
		return
	}
	r.fail(w, false, r.Writer.Delete(ctx, stuck))
}
