package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// OfPod reads back, from a pod template, the image that a workload runs and the objects that it names.
// It passes over other containers, which a webhook has added.
func OfPod(pod *corev1.PodSpec, name string) (image string, references []Reference) {
	own := ContentObjects(pod)
	add := func(kind, object string, optional *bool) {
		references = append(references, Reference{Object: Object{kind, object}, Workload: name, Optional: ptr.Deref(optional, false)})
	}
	addFiles := func(kind, object string, items []corev1.KeyToPath) {
		reference := Reference{Object: Object{kind, object}, Workload: name}
		if len(items) > 0 {
			reference.Content, reference.Key = true, items[0].Key
		}
		references = append(references, reference)
	}
	for _, secret := range NamedPullSecrets(pod) {
		add(Secret, secret.Name, nil)
	}
	if pod.ServiceAccountName != "" {
		add(ServiceAccount, pod.ServiceAccountName, nil)
	}
	for _, volume := range pod.Volumes {
		switch {
		case !strings.HasPrefix(volume.Name, FilesVolume):
		case volume.Secret != nil:
			addFiles(Secret, volume.Secret.SecretName, volume.Secret.Items)
		case volume.ConfigMap != nil:
			addFiles(ConfigMap, volume.ConfigMap.Name, volume.ConfigMap.Items)
		}
	}
	i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == name })
	if i < 0 {
		return "", references
	}
	for _, variable := range pod.Containers[i].Env {
		if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil && !slices.Contains(own, from.SecretKeyRef.Name) {
			add(Secret, from.SecretKeyRef.Name, nil)
		} else if from != nil && from.ConfigMapKeyRef != nil {
			add(ConfigMap, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Optional)
		}
	}
	for _, from := range pod.Containers[i].EnvFrom {
		if from.SecretRef != nil {
			add(Secret, from.SecretRef.Name, nil)
		} else if from.ConfigMapRef != nil {
			add(ConfigMap, from.ConfigMapRef.Name, from.ConfigMapRef.Optional)
		}
	}
	return pod.Containers[i].Image, references
}

// LentPullSecret starts the name of a Secret with which pods pull the operator's image.
const LentPullSecret = v1alpha1.ManagerName + ".pull."

// IsLent reports whether a pull secret has such a name.
func IsLent(secret corev1.LocalObjectReference) bool {
	return strings.HasPrefix(secret.Name, LentPullSecret)
}

// NamedPullSecrets lists those of a pod's pull secrets that its spec named. The operator's own come after them, and then the ServiceAccount's.
func NamedPullSecrets(pod *corev1.PodSpec) []corev1.LocalObjectReference {
	if i := slices.IndexFunc(pod.ImagePullSecrets, IsLent); i >= 0 {
		return pod.ImagePullSecrets[:i]
	}
	return pod.ImagePullSecrets
}

// FilesContainer starts the name of each init container that copies files out of an image which a spec names.
// CopyContainer starts that of the one which has the operator's image, since its files are in no image.
const (
	FilesContainer = "preview-files"
	CopyContainer  = "preview-copy"
)

// FileImages lists the images that a pod copies files from.
func FileImages(pod *corev1.PodSpec) (images []string) {
	for _, container := range pod.InitContainers {
		if strings.HasPrefix(container.Name, FilesContainer) {
			images = append(images, container.Image)
		}
	}
	return images
}

// These start the names of a pod's volumes: those for a ConfigMap or Secret that the spec names, for inline files, and for spec.volumes.
const (
	FilesVolume    = "files-"
	InlineVolume   = "inline-"
	DeclaredVolume = "volume-"
)

// ContentObjects names the ConfigMaps of a pod's inline files, and the Secret of its sealed values.
func ContentObjects(pod *corev1.PodSpec) (names []string) {
	for _, volume := range pod.Volumes {
		switch {
		case !strings.HasPrefix(volume.Name, InlineVolume):
		case volume.ConfigMap != nil:
			names = append(names, volume.ConfigMap.Name)
		case volume.Secret != nil && !slices.Contains(names, volume.Secret.SecretName):
			names = append(names, volume.Secret.SecretName)
		}
	}
	return names
}
