package workload

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// DefaultRequests are for a workload that names neither a request nor a limit.
var DefaultRequests = corev1.ResourceList{
	corev1.ResourceCPU:    resource.MustParse("10m"),
	corev1.ResourceMemory: resource.MustParse("32Mi"),
}

// LimitRangeRequests gives the default requests of a namespace's LimitRanges, which take the place of DefaultRequests.
func LimitRangeRequests(ranges []corev1.LimitRange) corev1.ResourceList {
	requests := corev1.ResourceList{}
	for _, limitRange := range ranges {
		for _, limit := range limitRange.Spec.Limits {
			for name := range DefaultRequests {
				// The API server has filled this in from the default limit or the minimum.
				if amount, given := limit.DefaultRequest[name]; given && limit.Type == corev1.LimitTypeContainer {
					requests[name] = amount
				}
			}
		}
	}
	return requests
}
