package compose

import (
	"cmp"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/compose-spec/compose-go/v2/types"
	"k8s.io/apimachinery/pkg/api/resource"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

func (s *service) resources() *v1alpha1.Resources {
	limits, reserved := types.Resource{NanoCPUs: types.NanoCPUs(s.CPUS), MemoryBytes: s.MemLimit}, types.Resource{MemoryBytes: s.MemReservation}
	if s.Deploy != nil {
		overlayResources(&limits, s.Deploy.Resources.Limits)
		overlayResources(&reserved, s.Deploy.Resources.Reservations)
	}
	request, limit := s.memoryNeeds()
	if limits.MemoryBytes == 0 && limit > 0 {
		limits.MemoryBytes = max(limit, limitFor(reserved.MemoryBytes))
	}
	reserved.MemoryBytes = cmp.Or(reserved.MemoryBytes, request)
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

const (
	mebibyte = 1 << 20
	// usualLimit and largestLimit are the default and the maximum of the LimitRange in config/quota.
	usualLimit, largestLimit = 512 * mebibyte, 4096 * mebibyte
)

// heapOption matches a JVM's option for its first or its largest heap.
var heapOption = regexp.MustCompile(`(?:^|[\s"'=])-Xm([sx])(\d{1,6})([mMgG])\b`)

// memoryNeeds estimates what a service uses, from its JVM's heap or else from the catalog. Either result is zero where the namespace's default will do.
func (s *service) memoryNeeds() (request, limit types.UnitBytes) {
	if s.role == workload.Job {
		return 0, 0 // A job whose resources changed would run again.
	}
	if !s.runsOnlyClient() {
		request = types.UnitBytes(s.known.Mebibytes) * mebibyte
	}
	heap := s.heapOptions()
	// Beside its heap a JVM has code, stacks and buffers.
	withOverhead := func(size types.UnitBytes) types.UnitBytes { return size + size/4 + 256*mebibyte }
	if heap["s"] > 0 {
		request = withOverhead(heap["s"])
	} else if heap["x"] > 0 {
		request = max(min(request, withOverhead(heap["x"])), withOverhead(0))
	}
	if largest := withOverhead(heap["x"]); heap["x"] > 0 && largest > usualLimit {
		return request, max(limitFor(request), min(largest, largestLimit))
	}
	return request, limitFor(request)
}

// limitFor gives a limit to a request that a LimitRange's usual one would refuse, or leave too little room above. Docker sets none.
func limitFor(request types.UnitBytes) types.UnitBytes {
	if request <= usualLimit*3/4 {
		return 0
	}
	return max(request, min(2*request, largestLimit))
}

// heapOptions gives the sizes of -Xms and -Xmx under "s" and "x". The service's variables win over the image's, and its command over both.
func (s *service) heapOptions() map[string]types.UnitBytes {
	var texts []string
	for _, entry := range s.config.Env {
		name, _, _ := strings.Cut(entry, "=")
		if _, isReplaced := s.env[name]; !isReplaced {
			texts = append(texts, entry)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.env)) {
		texts = append(texts, s.env[name])
	}
	if s.Entrypoint == nil {
		if texts = append(texts, s.config.Entrypoint...); len(s.Command) == 0 {
			texts = append(texts, s.config.Cmd...)
		}
	}
	sizes := map[string]types.UnitBytes{}
	for _, text := range slices.Concat(texts, s.Entrypoint, s.Command) {
		for _, option := range heapOption.FindAllStringSubmatch(text, -1) {
			size, _ := strconv.ParseInt(option[2], 10, 64)
			if strings.EqualFold(option[3], "g") {
				size *= 1024
			}
			sizes[option[1]] = types.UnitBytes(size * mebibyte)
		}
	}
	return sizes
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
