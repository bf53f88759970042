package render

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"neuralops.ca/preview-operator/internal/workload"
)

// Claim renders the volume of a dependency that has storage.
func (r Renderer) Claim(w workload.Workload) *corev1.PersistentVolumeClaim {
	size, _ := resource.ParseQuantity(w.Storage.Size) // The schema admits nothing else.
	claim := &corev1.PersistentVolumeClaim{
		ObjectMeta: r.meta(Name(r.App, w.Name), r.labels(w)),
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: size}},
		},
	}
	if class := w.Storage.StorageClassName; class != "" {
		claim.Spec.StorageClassName = new(string(class))
	}
	return claim
}
