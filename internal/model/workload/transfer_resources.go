package workload

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

var transferNeeds = helperNeeds{
	corev1.ResourceCPU:              {10, 1000, resource.Milli},
	corev1.ResourceMemory:           {32 << 20, 128 << 20, 0},
	corev1.ResourceEphemeralStorage: {1 << 20, 32 << 20, 0},
}

// TransferResources is for a container that sends, stores or fetches a snapshot, within the LimitRanges. A quota may demand a CPU limit.
func TransferResources(hasCPULimit bool, ranges []corev1.LimitRange) corev1.ResourceRequirements {
	like := corev1.ResourceRequirements{Limits: corev1.ResourceList{}}
	if hasCPULimit {
		like.Limits[corev1.ResourceCPU] = resource.Quantity{}
	}
	return transferNeeds.within(like, ranges)
}
