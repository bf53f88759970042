package arrivals

import (
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

func statuses(pod *corev1.Pod) []corev1.ContainerStatus {
	return slices.Concat(pod.Status.InitContainerStatuses, pod.Status.ContainerStatuses)
}

// hasNeverRun reports whether a container's image can be changed without a restart.
func hasNeverRun(status corev1.ContainerStatus) bool {
	return status.State.Waiting != nil && status.RestartCount == 0 && status.LastTerminationState.Terminated == nil
}

func lacksImage(status corev1.ContainerStatus) bool {
	return hasNeverRun(status) && (status.State.Waiting.Reason == "ErrImagePull" || status.State.Waiting.Reason == "ImagePullBackOff")
}

func isWaiting(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && pod.Status.Phase != corev1.PodFailed && slices.ContainsFunc(statuses(pod), lacksImage)
}

// Keep adds to the cache's copy of a pod what this package reads, if the pod waits for an image.
func Keep(pod, cached *corev1.Pod) {
	if !isWaiting(pod) {
		return
	}
	keep := func(all []corev1.Container) (kept []corev1.Container) {
		for _, c := range all {
			kept = append(kept, corev1.Container{Name: c.Name, Image: c.Image, VolumeMounts: c.VolumeMounts})
		}
		return kept
	}
	cached.Spec.InitContainers, cached.Spec.Containers = keep(pod.Spec.InitContainers), keep(pod.Spec.Containers)
	cached.Spec.ImagePullSecrets = pod.Spec.ImagePullSecrets
	for _, key := range []string{v1alpha1.AnnotationPinnedImages, v1alpha1.AnnotationPinnedAt} {
		cached.Annotations[key] = pod.Annotations[key]
	}
}

// containers points to those of a pod's containers whose status matches.
func containers(pod *corev1.Pod, matches func(corev1.ContainerStatus) bool) (found []*corev1.Container) {
	all := statuses(pod)
	for _, list := range [][]corev1.Container{pod.Spec.InitContainers, pod.Spec.Containers} {
		for i := range list {
			if slices.ContainsFunc(all, func(status corev1.ContainerStatus) bool { return status.Name == list[i].Name && matches(status) }) {
				found = append(found, &list[i])
			}
		}
	}
	return found
}

// tagOf gives the name under which a container's image is awaited, or "" if the spec has pinned it. One that was pinned here
// still follows its tag, since a better image may be pushed to that.
func tagOf(pod *corev1.Pod, c *corev1.Container) string {
	tagged, _, hasDigest := strings.Cut(c.Image, "@")
	if hasDigest && !slices.Contains(strings.Fields(pod.Annotations[v1alpha1.AnnotationPinnedImages]), c.Image) {
		return ""
	}
	return tagged
}

// awaited lists the images that the kubelet has failed to pull for a pod.
func awaited(pod *corev1.Pod) (images []string) {
	for _, c := range containers(pod, lacksImage) {
		if image := tagOf(pod, c); isWaiting(pod) && image != "" && !slices.Contains(images, image) {
			images = append(images, image)
		}
	}
	return images
}

// pin gives an image its digest in each container that has yet to run, since the kubelet's pause for a name holds for the whole pod.
func pin(pod *corev1.Pod, image, digest string, now time.Time) (changed bool) {
	pinned := image + "@" + digest
	for _, c := range containers(pod, hasNeverRun) {
		if tagOf(pod, c) == image && c.Image != pinned {
			c.Image, changed = pinned, true
		}
	}
	if changed {
		pod.Annotations[v1alpha1.AnnotationPinnedImages] = strings.TrimSpace(pod.Annotations[v1alpha1.AnnotationPinnedImages] + " " + pinned)
		pod.Annotations[v1alpha1.AnnotationPinnedAt] = now.UTC().Format(time.RFC3339)
	}
	return changed
}
