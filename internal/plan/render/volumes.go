package render

import (
	"cmp"
	"path"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/fill"
	"neuralops.ca/preview-operator/internal/model/workload"
)

const (
	// storageVolume names, in a pod, the volume of a dependency's storage.
	storageVolume = "storage"
	// dataFolder is the part of a lasting volume that containers see. The top of an EBS volume holds lost+found, and databases refuse a folder that is not empty.
	dataFolder = "data"
	// volumeGroup may write to a volume, and every pod that mounts one is in it.
	volumeGroup = fill.Group
)

// mountVolumes gives a pod its storage and its mounts.
func (r Renderer) mountVolumes(w workload.Workload, pod *corev1.PodSpec) {
	container := &pod.Containers[0]
	if w.Storage != nil {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: storageVolume, VolumeSource: claimed(Name(r.App, w.Name))})
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: storageVolume, MountPath: string(w.Storage.MountPath)})
		giveToGroup(pod, cmp.Or(ptr.Deref(w.RunAsUser, 0), volumeGroup))
	}
	for _, volume := range w.Volumes {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: workload.DeclaredVolume + string(volume.Name), VolumeSource: r.volumeSource(volume)})
	}
	for _, mount := range w.Mounts {
		if volume, known := w.Volume(mount); known {
			container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{
				Name: workload.DeclaredVolume + string(volume.Name), MountPath: string(mount.MountPath), SubPath: subPath(w, mount), ReadOnly: mount.ReadOnly,
			})
		}
	}
	// A pod has only one fsGroup. It keeps the one for its storage, unless it shares a volume with another workload.
	if lasting := workload.Lasting(w.Volumes); len(lasting) > 0 && (w.Storage == nil || r.othersMount(w, lasting)) {
		giveToGroup(pod, volumeGroup)
	}
}

func (r Renderer) othersMount(w workload.Workload, volumes []v1alpha1.Volume) bool {
	return slices.ContainsFunc(r.Workloads, func(other workload.Workload) bool {
		return other.Label() != w.Label() && slices.ContainsFunc(other.Volumes, func(v v1alpha1.Volume) bool { return slices.Contains(volumes, v) })
	})
}

func claimed(name string) corev1.VolumeSource {
	return corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name}}
}

func (r Renderer) volumeSource(volume v1alpha1.Volume) corev1.VolumeSource {
	if volume.Medium == "" {
		return claimed(VolumeName(r.App, volume))
	}
	scratch := &corev1.EmptyDirVolumeSource{}
	if volume.Medium == v1alpha1.MediumMemory {
		scratch.Medium = corev1.StorageMediumMemory
	}
	if volume.Size != "" {
		scratch.SizeLimit = new(quantity(volume.Size))
	}
	return corev1.VolumeSource{EmptyDir: scratch}
}

// subPath is what a mount shows of its volume. Scratch space has a data folder too if the helper works on it, since its records lie beside that.
func subPath(w workload.Workload, mount v1alpha1.Mount) string {
	isFilled := func(other v1alpha1.Mount) bool { return other.Volume == mount.Volume && other.Fill }
	isCopiedInto := func(files v1alpha1.Files) bool {
		other, _ := w.MountOf(files)
		return other.Volume == mount.Volume
	}
	if volume, _ := w.Volume(mount); volume.Medium == "" || slices.ContainsFunc(w.Mounts, isFilled) || slices.ContainsFunc(w.Files, isCopiedInto) {
		return path.Join(dataFolder, string(mount.SubPath))
	}
	return string(mount.SubPath)
}

// giveToGroup makes a new EBS volume, which belongs to root, writable for a group. Only a new one is changed: PostgreSQL
// refuses a data folder that has been made writable for the group.
func giveToGroup(pod *corev1.PodSpec, group int64) {
	pod.SecurityContext.FSGroup, pod.SecurityContext.FSGroupChangePolicy = &group, new(corev1.FSGroupChangeOnRootMismatch)
}
