package converge

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

type volumeClaims struct{}

func (volumeClaims) cached() (client.Object, client.ObjectList) {
	return &corev1.PersistentVolumeClaim{}, &corev1.PersistentVolumeClaimList{}
}

func (volumeClaims) upkeep() upkeep { return holdsData }

func (volumeClaims) digest(claim *corev1.PersistentVolumeClaim) string {
	return claim.Spec.Resources.Requests.Storage().String() + " " + ptr.Deref(claim.Spec.StorageClassName, "")
}

// strip keeps the spec, which is small.
func (volumeClaims) strip(*corev1.PersistentVolumeClaim) {}

// merge gives a class to a claim that has none, and only ever grows it.
func (volumeClaims) merge(stored, want *corev1.PersistentVolumeClaim) mergeResult {
	stored.Spec.StorageClassName = cmp.Or(stored.Spec.StorageClassName, want.Spec.StorageClassName)
	if size := want.Spec.Resources.Requests.Storage(); size.Cmp(*stored.Spec.Resources.Requests.Storage()) > 0 {
		stored.Spec.Resources.Requests[corev1.ResourceStorage] = *size
	}
	return merged
}
