package workload

import (
	"encoding/json"
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/seal"
)

const (
	// maxSpecBytes leaves room, within etcd's 1.5 MiB, for 256 KiB of annotations and the status.
	maxSpecBytes = 1 << 20
	// maxInlineBytes is for all inline files together. An inherited one counts once.
	maxInlineBytes = 512 << 10
)

// CheckSize returns a *Mistake for a spec that is too large to store.
func CheckSize(spec *v1alpha1.AppSpec) error {
	if err := checkInlineSize(spec); err != nil {
		return err
	}
	encoded, err := json.Marshal(spec)
	if err == nil && len(encoded) > maxSpecBytes {
		return &Mistake{
			Cause:  fmt.Sprintf("the spec has %d KiB as JSON, and may have %d", kibibytes(len(encoded)), maxSpecBytes>>10),
			Advice: "Move large values into ConfigMaps, and name those in envFrom or files",
		}
	}
	return err
}

func checkInlineSize(spec *v1alpha1.AppSpec) error {
	var total, largestSize int
	var largest Mistake
	for _, w := range All(spec) {
		for _, files := range w.stated().Files {
			size := 0
			for _, entry := range Entries(files) {
				content, _ := Bytes(entry.Content) // Validate reports content that cannot be decoded.
				if size += len(content); entry.Sealed {
					size -= min(len(content), seal.Overhead)
				}
			}
			if total += size; size > largestSize {
				largestSize, largest = size, Mistake{Workload: w.Name, Path: w.Path("files").Key(string(files.MountPath))}
			}
		}
	}
	if total > maxInlineBytes {
		largest.Cause = fmt.Sprintf("the inline files have %d KiB, and may have %d", kibibytes(total), maxInlineBytes>>10)
		largest.Advice = fmt.Sprintf("This is the largest, with %d KiB: put it in the image or a ConfigMap", kibibytes(largestSize))
		return &largest
	}
	return nil
}

func kibibytes(bytes int) int { return (bytes + 1023) >> 10 }
