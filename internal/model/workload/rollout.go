package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// StopsFirst reports whether the workload, with so many pods, stops before its next version starts. That is the
// default for one pod that writes to a volume, since SQLite, LevelDB and lock files cannot bear a second process.
func (w Workload) StopsFirst(replicas int32) bool {
	if w.Rollout != "" && !w.OwnsData() {
		return w.Rollout == v1alpha1.RolloutStopFirst
	}
	return !w.IsJob() && replicas == 1 && w.writesLastingVolume()
}

// WrittenClaims names the claims that a pod mounts writable.
func WrittenClaims(pod *corev1.PodSpec) (names []string) {
	for _, volume := range pod.Volumes {
		if volume.PersistentVolumeClaim != nil && slices.ContainsFunc(pod.Containers, func(c corev1.Container) bool {
			return slices.ContainsFunc(c.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.Name == volume.Name && !mount.ReadOnly })
		}) {
			names = append(names, volume.PersistentVolumeClaim.ClaimName)
		}
	}
	return names
}
