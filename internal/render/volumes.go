package render

import (
	"cmp"
	"path"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

const (
	// dataFolder is the part of a lasting volume that containers see. The top holds lost+found, so does not look empty.
	dataFolder = "data"
	// volumeGroup may write to a volume, and every pod that mounts one is in it.
	volumeGroup = 1000
)

// mountVolumes gives a pod its storage and its mounts, and all that follows from them.
func (r Renderer) mountVolumes(w workload.Workload, template *corev1.PodTemplateSpec) {
	pod, container := &template.Spec, &template.Spec.Containers[0]
	if w.Storage != nil {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: "storage", VolumeSource: claimed(Name(r.App, w.Name))})
		container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{Name: "storage", MountPath: string(w.Storage.MountPath)})
		giveToGroup(pod, cmp.Or(ptr.Deref(w.RunAsUser, 0), volumeGroup))
	}
	for _, volume := range w.Volumes {
		pod.Volumes = append(pod.Volumes, corev1.Volume{Name: workload.DeclaredVolume + string(volume.Name), VolumeSource: r.volumeSource(volume)})
	}
	for _, mount := range w.Mounts {
		if volume, known := w.Volume(mount); known {
			container.VolumeMounts = append(container.VolumeMounts, corev1.VolumeMount{
				Name: workload.DeclaredVolume + string(volume.Name), MountPath: string(mount.MountPath), SubPath: subPath(volume, mount), ReadOnly: mount.ReadOnly,
			})
		}
	}
	shares := len(workload.Lasting(w.Volumes)) > 0
	if shares {
		giveToGroup(pod, volumeGroup)
		r.keepTogether(w, template)
	}
	if w.OwnsData() && (shares || r.Version >= Version2) {
		// ReadWriteOnce keeps the volume from other nodes, but not from a second pod on this one. The
		// scheduler counts ending pods too, so an evicted database's successor waits for it.
		pod.Affinity = cmp.Or(pod.Affinity, &corev1.Affinity{})
		pod.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: onOneNode(metav1.LabelSelector{MatchLabels: Selector(r.App, w.Label())}),
		}
	}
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

func subPath(volume v1alpha1.Volume, mount v1alpha1.Mount) string {
	if volume.Medium == "" {
		return path.Join(dataFolder, string(mount.SubPath))
	}
	return string(mount.SubPath)
}

// giveToGroup opens a new EBS volume, which belongs to root. Only a new one is changed: PostgreSQL
// refuses a data folder that has been made writable for the group.
func giveToGroup(pod *corev1.PodSpec, group int64) {
	pod.SecurityContext.FSGroup, pod.SecurityContext.FSGroupChangePolicy = &group, new(corev1.FSGroupChangeOnRootMismatch)
}

// keepTogether puts all of an app's pods that mount a volume on one node, since EBS attaches to
// one. With a group for each volume, two could start in different zones and later be needed by one pod.
func (r Renderer) keepTogether(w workload.Workload, template *corev1.PodTemplateSpec) {
	if template.Labels[v1alpha1.LabelVolumes] = v1alpha1.VolumesShared; w.OwnsData() {
		template.Labels[v1alpha1.LabelVolumes] = v1alpha1.VolumesExclusive
	}
	key, value := OwnerLabel(r.App)
	// The first pod may go anywhere, because it matches this term itself.
	template.Spec.Affinity = &corev1.Affinity{PodAffinity: &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: onOneNode(metav1.LabelSelector{
		MatchLabels:      map[string]string{key: value},
		MatchExpressions: []metav1.LabelSelectorRequirement{{Key: v1alpha1.LabelVolumes, Operator: metav1.LabelSelectorOpExists}},
	})}}
}

func onOneNode(pods metav1.LabelSelector) []corev1.PodAffinityTerm {
	return []corev1.PodAffinityTerm{{TopologyKey: corev1.LabelHostname, LabelSelector: &pods}}
}
