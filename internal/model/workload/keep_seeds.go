package workload

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/equality"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// IsSeedPath reports whether a path holds scripts that a database runs only while it has no data.
func IsSeedPath(at v1alpha1.MountPath) bool { return strings.Contains(string(at)+"/", "initdb.d/") }

// ChangedSeeds names the workloads whose seed scripts the next version changes, and which keep their data and so will not run them.
func ChangedSeeds(next, running *v1alpha1.AppSpec) (names []string) {
	seeds := func(w Workload) []v1alpha1.Files {
		files := slices.DeleteFunc(withoutSealed(w.Container).Files, func(f v1alpha1.Files) bool { return !IsSeedPath(f.MountPath) })
		for i := range files {
			files[i].Copy = ""
		}
		return files
	}
	before := All(running)
	for _, w := range All(next) {
		i := slices.IndexFunc(before, func(old Workload) bool { return old.Name == w.Name })
		if i < 0 || w.IsJob() || len(seeds(w)) == 0 || equality.Semantic.DeepEqual(seeds(w), seeds(before[i])) {
			continue
		}
		keepsData := slices.ContainsFunc(Lasting(w.Volumes), func(v v1alpha1.Volume) bool { _, had := volumeNamed(running.Volumes, v.Name); return had })
		if keepsData || w.Storage != nil && before[i].Storage != nil {
			names = append(names, w.Name)
		}
	}
	return names
}
