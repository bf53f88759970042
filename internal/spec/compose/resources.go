package compose

import (
	"cmp"
	"math"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/api/resource"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func (s *service) resources() *v1alpha1.Resources {
	limits, reserved := types.Resource{NanoCPUs: types.NanoCPUs(s.CPUS), MemoryBytes: s.MemLimit}, types.Resource{MemoryBytes: s.MemReservation}
	if s.Deploy != nil {
		overlayResources(&limits, s.Deploy.Resources.Limits)
		overlayResources(&reserved, s.Deploy.Resources.Reservations)
	}
	// Docker reserves nothing for a limit, while Kubernetes would use the limit as the request. So a limit gets a small request.
	const minCores, minMemory = 0.01, 32 << 20
	reserved.NanoCPUs = cmp.Or(reserved.NanoCPUs, min(limits.NanoCPUs, minCores))
	reserved.MemoryBytes = cmp.Or(reserved.MemoryBytes, min(limits.MemoryBytes, minMemory))
	reserved.NanoCPUs = min(reserved.NanoCPUs, cmp.Or(limits.NanoCPUs, reserved.NanoCPUs))
	reserved.MemoryBytes = min(reserved.MemoryBytes, cmp.Or(limits.MemoryBytes, reserved.MemoryBytes))
	if all := (v1alpha1.Resources{Requests: resourceList(reserved), Limits: resourceList(limits)}); all != (v1alpha1.Resources{}) {
		return &all
	}
	return nil
}

func overlayResources(base, given *types.Resource) {
	if given != nil {
		base.NanoCPUs, base.MemoryBytes = cmp.Or(given.NanoCPUs, base.NanoCPUs), cmp.Or(given.MemoryBytes, base.MemoryBytes)
	}
}

func resourceList(given types.Resource) *v1alpha1.ResourceList {
	const maxCores = 1024
	var list v1alpha1.ResourceList
	if given.NanoCPUs > 0 {
		list.CPU = resource.NewMilliQuantity(max(1, int64(math.Round(min(float64(given.NanoCPUs), maxCores)*1000))), resource.DecimalSI)
	}
	if given.MemoryBytes > 0 {
		list.Memory = resource.NewQuantity(int64(given.MemoryBytes), resource.BinarySI)
	}
	if list == (v1alpha1.ResourceList{}) {
		return nil
	}
	return &list
}
