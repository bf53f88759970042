package render

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/archive"
)

// TransferResult is what the pod of a save Job or a restore Job has reported so far. Only the Job says that the copy is complete.
type TransferResult struct {
	// Volumes lists those that are copied, with their sizes.
	Volumes []v1alpha1.SnapshotVolume
	// Failure is nil unless the helper has reported one. A pod that was killed reports none.
	Failure *TransferFailure
	// Shortfall is the first owner or attribute that a restore could not give, as in `give "data/a" to user 33`.
	Shortfall string
}

// TransferFailure says why a volume was not copied.
type TransferFailure struct {
	Kind   archive.Kind
	Volume v1alpha1.SnapshotVolume
	// Message names the volume and the cause. It may quote a file's name.
	Message string
}

// ReadTransfer reads a pod's termination messages.
func ReadTransfer(pod *corev1.Pod) (result TransferResult) {
	for _, container := range pod.Status.ContainerStatuses {
		var outcome archive.Outcome
		if ended := container.State.Terminated; ended == nil || json.Unmarshal([]byte(ended.Message), &outcome) != nil {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(outcome.Bytes)) {
			volume := volumeOfKey(key)
			volume.Bytes = outcome.Bytes[key]
			result.Volumes = append(result.Volumes, volume)
		}
		if failure := outcome.Failure; failure != nil && result.Failure == nil {
			volume, noun := volumeOfKey(failure.Volume), "volume"
			if volume.Storage {
				noun = "the storage of"
			}
			result.Failure = &TransferFailure{Kind: failure.Kind, Volume: volume, Message: fmt.Sprintf("%s %s: %s", noun, volume.Name, failure.Message)}
		}
		result.Shortfall = cmp.Or(result.Shortfall, outcome.Shortfall)
	}
	return result
}
