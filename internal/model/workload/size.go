package workload

import (
	"encoding/json"
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/seal"
)

const (
	// largestSpec leaves room, within etcd's 1.5 MiB, for 256 KiB of annotations and the status.
	largestSpec = 1 << 20
	// largestInline is for all inline files together. An inherited one counts once.
	largestInline = 512 << 10
)

// CheckSize fails for a spec past a limit.
func CheckSize(spec *v1alpha1.AppSpec) error {
	if err := checkInlineSize(spec); err != nil {
		return err
	}
	encoded, err := json.Marshal(spec)
	if err == nil && len(encoded) > largestSpec {
		return fmt.Errorf("the spec has %d KiB as JSON, and may have %d. Move large values into ConfigMaps, and name those in envFrom or files",
			kibibytes(len(encoded)), largestSpec>>10)
	}
	return err
}

func checkInlineSize(spec *v1alpha1.AppSpec) error {
	total, most, largest := 0, 0, ""
	for _, w := range All(spec) {
		for _, files := range w.stated().Files {
			size := 0
			for _, entry := range Entries(files) {
				content, _ := Bytes(entry.Content) // Validate names what cannot be decoded.
				if size += len(content); entry.Sealed {
					size -= min(len(content), seal.Overhead)
				}
			}
			if total += size; size > most {
				most, largest = size, fmt.Sprintf("%s[%s]", w.Field("files"), files.MountPath)
			}
		}
	}
	if total > largestInline {
		return fmt.Errorf("the inline files have %d KiB, and may have %d. The largest is %s, with %d KiB: put that in the image or a ConfigMap",
			kibibytes(total), largestInline>>10, largest, kibibytes(most))
	}
	return nil
}

func kibibytes(bytes int) int { return (bytes + 1023) >> 10 }
