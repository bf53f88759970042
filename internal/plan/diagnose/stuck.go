package diagnose

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// TryingSince is when a pod, or a Job with its stuck pods, began its present try: at its creation, or when an image arrived.
// The kubelet goes on showing the old failure while it pulls that image, and a pod that is about to start must not be replaced.
func TryingSince(object metav1.Object, pods ...*corev1.Pod) time.Time {
	since := object.GetCreationTimestamp().Time
	for _, pod := range pods {
		if at, err := time.Parse(time.RFC3339, pod.Annotations[v1alpha1.AnnotationPinnedAt]); err == nil && at.After(since) {
			since = at
		}
	}
	return since
}
