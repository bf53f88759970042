package workload

import (
	"math"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// helperNeeds is what one of the helper's containers asks for, in units of each scale.
type helperNeeds map[corev1.ResourceName]struct {
	request, limit int64
	scale          resource.Scale
}

// Unlike an init container's, a name server's share counts on top of the workload's.
var nameServerNeeds = helperNeeds{
	corev1.ResourceCPU:              {2, 250, resource.Milli},
	corev1.ResourceMemory:           {8 << 20, 48 << 20, 0},
	corev1.ResourceEphemeralStorage: {1 << 20, 32 << 20, 0},
}

// NameServerResources keeps within the LimitRanges. It sets all that they would set otherwise, since their defaults are
// meant for workloads. It also sets all that the workload sets, since a quota may demand that of every container.
func NameServerResources(main corev1.ResourceRequirements, ranges []corev1.LimitRange) corev1.ResourceRequirements {
	return nameServerNeeds.within(main, ranges)
}

func (n helperNeeds) within(main corev1.ResourceRequirements, ranges []corev1.LimitRange) corev1.ResourceRequirements {
	all := corev1.ResourceRequirements{Requests: corev1.ResourceList{}, Limits: corev1.ResourceList{}}
	for name, needs := range n {
		has := func(list corev1.ResourceList) bool { _, given := list[name]; return given }
		amount := func(list corev1.ResourceList) int64 {
			return list.Name(name, resource.DecimalSI).ScaledValue(needs.scale)
		}
		isLimited, isRequested := name == corev1.ResourceMemory || has(main.Limits), name == corev1.ResourceCPU || has(main.Requests)
		request, limit, ratio := needs.request, needs.limit, math.Inf(1)
		for _, rule := range containerRules(ranges) {
			isLimited = isLimited || has(rule.Default) || has(rule.Max) || has(rule.MaxLimitRequestRatio)
			isRequested, request = isRequested || has(rule.DefaultRequest), max(request, amount(rule.Min))
			if has(rule.Max) {
				limit = min(limit, amount(rule.Max))
			}
			if has(rule.MaxLimitRequestRatio) {
				ratio = min(ratio, rule.MaxLimitRequestRatio.Name(name, resource.DecimalSI).AsApproximateFloat64())
			}
		}
		request = max(request, int64(math.Ceil(float64(limit)/ratio)))
		if isLimited {
			all.Limits[name] = scaledQuantity(max(limit, request), needs.scale)
		}
		if isLimited || isRequested {
			all.Requests[name] = scaledQuantity(request, needs.scale)
		}
	}
	return all
}

func containerRules(ranges []corev1.LimitRange) (rules []corev1.LimitRangeItem) {
	for _, limitRange := range ranges {
		for _, rule := range limitRange.Spec.Limits {
			if rule.Type == corev1.LimitTypeContainer {
				rules = append(rules, rule)
			}
		}
	}
	return rules
}

func scaledQuantity(value int64, scale resource.Scale) resource.Quantity {
	if scale == 0 {
		return *resource.NewQuantity(value, resource.BinarySI)
	}
	return *resource.NewScaledQuantity(value, scale)
}
