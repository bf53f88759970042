package workload

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// mounted lists the volumes that a workload mounts. They are in the order of its mounts, so that reordering spec.volumes restarts nothing.
func mounted(declared []v1alpha1.Volume, mounts []v1alpha1.Mount) (volumes []v1alpha1.Volume) {
	for _, mount := range mounts {
		if volume, known := volumeNamed(declared, mount.Volume); known && !slices.Contains(volumes, volume) {
			volumes = append(volumes, volume)
		}
	}
	return volumes
}

func volumeNamed(volumes []v1alpha1.Volume, name v1alpha1.ShortName) (v1alpha1.Volume, bool) {
	i := slices.IndexFunc(volumes, func(volume v1alpha1.Volume) bool { return volume.Name == name })
	if i < 0 {
		return v1alpha1.Volume{}, false
	}
	return volumes[i], true
}

// Volume finds the volume that a mount names, if the spec has it.
func (w Workload) Volume(mount v1alpha1.Mount) (v1alpha1.Volume, bool) {
	return volumeNamed(w.Volumes, mount.Volume)
}

// Lasting lists the volumes that have a claim, and so outlive a pod.
func Lasting(volumes []v1alpha1.Volume) []v1alpha1.Volume {
	return slices.DeleteFunc(slices.Clone(volumes), func(volume v1alpha1.Volume) bool { return volume.Medium != "" })
}

// MayBeRoot reports whether the workload's container may start as root, which needs the baseline Pod Security level.
func (w Workload) MayBeRoot() bool {
	return w.RunAsUser != nil && *w.RunAsUser == 0 || w.AsImageUser() || w.RunAsName != ""
}

// OwnsData reports whether the workload is a dependency that writes to a lasting volume, and so must never have two pods.
func (w Workload) OwnsData() bool {
	return w.Role == Dependency && w.writesLastingVolume()
}

func (w Workload) writesLastingVolume() bool {
	return w.Storage != nil || slices.ContainsFunc(w.Mounts, func(mount v1alpha1.Mount) bool {
		volume, known := w.Volume(mount)
		return known && volume.Medium == "" && !mount.ReadOnly
	})
}
