package workload

import (
	"encoding/json"
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// largestSpec leaves room, within etcd's 1.5 MiB, for 256 KiB of annotations and the status.
const largestSpec = 1 << 20

// CheckSize fails for a spec past the limit.
func CheckSize(spec *v1alpha1.AppSpec) error {
	encoded, err := json.Marshal(spec)
	if err == nil && len(encoded) > largestSpec {
		return fmt.Errorf("the spec has %d KiB as JSON, and may have %d. Move large values into ConfigMaps, and name those in envFrom or files",
			(len(encoded)+1023)>>10, largestSpec>>10)
	}
	return err
}
