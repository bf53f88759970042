package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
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
	for _, secret := range pod.ImagePullSecrets {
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
