package snapshots

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/internal/plan/render"
)

// measure adds up the sizes of a preview's volumes, and gives the StorageClass of the largest that has one.
// That class is known to work here, whether or not the cluster has a default.
func measure(volumes []render.DataVolume, claims map[string]*corev1.PersistentVolumeClaim) (total resource.Quantity, storageClass string) {
	var largest resource.Quantity
	for _, volume := range volumes {
		size, _ := resource.ParseQuantity(volume.Size) // One that the spec has dropped has only its claim's.
		claim := ptr.Deref(claims[volume.Claim], corev1.PersistentVolumeClaim{})
		// A claim never shrinks with the spec, and its volume may be larger than it asked for.
		for _, other := range []corev1.ResourceList{claim.Spec.Resources.Requests, claim.Status.Capacity} {
			if other.Storage().Cmp(size) > 0 {
				size = *other.Storage()
			}
		}
		total.Add(size)
		if class := ptr.Deref(claim.Spec.StorageClassName, ""); class != "" && size.Cmp(largest) > 0 {
			largest, storageClass = size, class
		}
	}
	return total, storageClass
}

// ClaimSize is the size of the claim for a snapshot of volumes of this size. It adds a tenth for the archives' headers.
// Each file costs 1.5 KiB there, and ext4 holds at most one file for each 16 KiB.
// The result keeps within the LimitRanges: few volumes are full, so a smaller claim is better than none.
func ClaimSize(volumes resource.Quantity, ranges []corev1.LimitRange) resource.Quantity {
	const mebibyte = 1 << 20
	size := *resource.NewQuantity((volumes.Value()+volumes.Value()/10+mebibyte-1)/mebibyte*mebibyte, resource.BinarySI)
	for _, limitRange := range ranges {
		for _, limit := range limitRange.Spec.Limits {
			if limit.Type != corev1.LimitTypePersistentVolumeClaim {
				continue
			}
			if least := limit.Min.Storage(); size.Cmp(*least) < 0 {
				size = *least
			}
			if most := limit.Max.Storage(); !most.IsZero() && size.Cmp(*most) > 0 {
				size = *most
			}
		}
	}
	return size
}
