package render

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Claim renders the volume of a dependency that has storage.
func (r Renderer) Claim(w workload.Workload) *corev1.PersistentVolumeClaim {
	return claim(r.meta(Name(r.App, w.Name), r.labels(w)), w.Storage.Size, w.Storage.StorageClassName)
}

// VolumeClaim renders a lasting entry of spec.volumes.
func (r Renderer) VolumeClaim(volume v1alpha1.Volume) *corev1.PersistentVolumeClaim {
	return claim(r.meta(VolumeName(r.App, volume), Labels(r.App)), volume.Size, volume.StorageClassName)
}

func claim(meta metav1.ObjectMeta, size string, class v1alpha1.ObjectName) *corev1.PersistentVolumeClaim {
	claim := &corev1.PersistentVolumeClaim{ObjectMeta: meta, Spec: corev1.PersistentVolumeClaimSpec{
		AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
		Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: quantity(size)}},
	}}
	if class != "" {
		claim.Spec.StorageClassName = new(string(class))
	}
	return claim
}

func quantity(size string) resource.Quantity {
	amount, _ := resource.ParseQuantity(size) // The schema admits nothing else.
	return amount
}
