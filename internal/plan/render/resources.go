package render

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// LimitRangeRequests names those of our default requests for which the LimitRanges have one of their own, as in "cpu,memory".
func LimitRangeRequests(ranges []corev1.LimitRange) string {
	var names []string
	for name := range workload.LimitRangeRequests(ranges) {
		names = append(names, string(name))
	}
	slices.Sort(names)
	return strings.Join(names, ",")
}

// yieldToLimitRange leaves out the default requests that a LimitRange supplies. That is done after the revision is set,
// so a new LimitRange is no new version of the workload.
func (r Renderer) yieldToLimitRange(template *corev1.PodTemplateSpec, given *v1alpha1.Resources) {
	if r.LimitRange == "" {
		return
	}
	template.Annotations[v1alpha1.AnnotationLimitRange] = r.LimitRange
	for i := range template.Spec.Containers {
		template.Spec.Containers[i].Resources = resources(given, r.LimitRange)
	}
}

func resources(given *v1alpha1.Resources, leftToLimitRange string) corev1.ResourceRequirements {
	if given == nil {
		given = &v1alpha1.Resources{}
	}
	all := corev1.ResourceRequirements{Requests: resourceList(given.Requests), Limits: resourceList(given.Limits)}
	for name, amount := range workload.DefaultRequests {
		_, requested := all.Requests[name]
		if _, limited := all.Limits[name]; !requested && !limited && !strings.Contains(leftToLimitRange, string(name)) {
			all.Requests[name] = amount
		}
	}
	return all
}

func resourceList(given *v1alpha1.ResourceList) corev1.ResourceList {
	list := corev1.ResourceList{}
	if given == nil {
		return list
	}
	for name, amount := range map[corev1.ResourceName]*resource.Quantity{
		corev1.ResourceCPU: given.CPU, corev1.ResourceMemory: given.Memory, corev1.ResourceEphemeralStorage: given.EphemeralStorage,
	} {
		if amount != nil {
			list[name] = *amount
		}
	}
	return list
}
