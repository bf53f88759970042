package render

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/helper/install"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// helperUser is the user of the operator's image.
const helperUser = 65532

// FillContainer names the init container that copies files out of an image.
func FillContainer(image string) string { return workload.FilesContainer + "-" + Hash(image)[:8] }

// fillContainer is the init container for an image. For no image it has the operator's.
func (r Renderer) fillContainer(w workload.Workload, pod *corev1.PodSpec, image string) corev1.Container {
	container := r.helperContainer(pod, "copy", "fill")
	container.SecurityContext = r.fillSecurity(w, image)
	if image != "" {
		container.Name, container.Image, container.Command[0] = FillContainer(image), image, install.Path
		// The runtime would make the image's working folder, and that may be the very path which the image lacks.
		container.WorkingDir = "/"
		if lendHelper(&container); slices.Contains(w.Images(), image) {
			container.ImagePullPolicy = "" // It is pulled whenever the workload's own container would be.
		}
	}
	return container
}

// hasUnknownUser reports whether only the workload's image can tell the number of its user.
func (r Renderer) hasUnknownUser(w workload.Workload) bool {
	isKnownAsRoot := w.RunAsName == "" && slices.ContainsFunc(r.App.AppSpec().ImageConfigs, func(config v1alpha1.ImageConfig) bool {
		user, _, _ := strings.Cut(config.User, ":")
		return config.Image == w.Image && !config.Unread && (user == "" || user == "0" || user == "root")
	})
	return w.RunAsUser == nil && !isKnownAsRoot
}

// needsWorkloadsUser reports whether a filling is a writable copy that the helper can make as such a user.
func (r Renderer) needsWorkloadsUser(w workload.Workload, f filling) bool {
	return f.ownMount != nil && !f.ownMount.ReadOnly && (f.image == "" || f.image == w.Image) && w.MayBeRoot() && r.hasUnknownUser(w)
}

// fillContainerAsUser runs the helper just as the workload's own program is run.
func (r Renderer) fillContainerAsUser(w workload.Workload, pod *corev1.PodSpec) corev1.Container {
	container := r.fillContainer(w, pod, w.Image)
	container.Name, container.Command, container.SecurityContext = container.Name+"-user", asUser(w, container.Command), containerSecurity(w)
	return container
}

// fillSecurity runs the helper as root, which alone can give files away, if the app needs the baseline Pod Security level anyway.
// That goes by the whole app, so that no helper finds a volume which one with more rights has filled.
func (r Renderer) fillSecurity(w workload.Workload, image string) *corev1.SecurityContext {
	security := containerSecurity(workload.Workload{})
	switch {
	case slices.ContainsFunc(r.Workloads, workload.Workload.MayBeRoot):
		security.RunAsNonRoot, security.RunAsUser, security.RunAsGroup = nil, new(int64(0)), new(int64(0))
		security.Capabilities.Add = []corev1.Capability{"CHOWN", "DAC_OVERRIDE", "FOWNER", "FSETID", "SETFCAP"}
	case w.RunAsUser == nil && image != w.Image:
		security.RunAsUser = new(int64(helperUser))
	default:
		security.RunAsUser, security.RunAsGroup = w.RunAsUser, w.RunAsGroup
	}
	return security.DeepCopy()
}

// addTask gives a filling to an init container, which it adds to the pod unless that has one of its name.
func addTask(pod *corev1.PodSpec, blank corev1.Container, f filling) {
	i := slices.IndexFunc(pod.InitContainers, func(other corev1.Container) bool { return other.Name == blank.Name })
	if i < 0 {
		i, pod.InitContainers = len(pod.InitContainers), append(pod.InitContainers, blank)
	}
	container := &pod.InitContainers[i]
	mounts := []corev1.VolumeMount{{Name: f.volume, MountPath: f.Top}}
	if f.source != nil {
		addVolume(pod, *f.source)
		mounts = append(mounts, corev1.VolumeMount{Name: f.source.Name, MountPath: sourceMount(f.source), ReadOnly: true})
	}
	for _, mount := range mounts {
		if !slices.ContainsFunc(container.VolumeMounts, func(other corev1.VolumeMount) bool { return other.MountPath == mount.MountPath }) {
			container.VolumeMounts = append(container.VolumeMounts, mount)
		}
	}
	container.Args = append(container.Args, f.Argument())
}
