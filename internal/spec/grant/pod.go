package grant

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// AllowsPod reports whether a workload may get a pod from a template, which may be older than the spec.
// Of the ConfigMaps and Secrets, it judges only those in named. The others are the preview's own, such as its generated secrets.
func (g Grant) AllowsPod(workloadName string, pod *corev1.PodSpec, named []workload.Reference) bool {
	if pod.ServiceAccountName != "" && pod.ServiceAccountName != string(g.serviceAccount) {
		return false
	}
	for _, pull := range workload.NamedPullSecrets(pod) {
		if !slices.Contains(g.imagePullSecrets, v1alpha1.Reference{Name: v1alpha1.ObjectName(pull.Name)}) {
			return false
		}
	}
	return !slices.ContainsFunc(readsOfPod(workloadName, pod), func(wanted data) bool {
		isNamed := slices.ContainsFunc(named, func(reference workload.Reference) bool { return reference.Object == wanted.Object })
		return isNamed && !g.mayRead(workloadName, wanted)
	})
}

func readsOfPod(workloadName string, pod *corev1.PodSpec) (all []data) {
	add := func(kind, name, key string) { all = append(all, data{workload.Object{Kind: kind, Name: name}, key}) }
	addFiles := func(kind, name string, items []corev1.KeyToPath) {
		if len(items) == 0 {
			add(kind, name, "")
		}
		for _, item := range items {
			add(kind, name, item.Key)
		}
	}
	for _, volume := range pod.Volumes {
		if volume.Secret != nil {
			addFiles(workload.Secret, volume.Secret.SecretName, volume.Secret.Items)
		} else if volume.ConfigMap != nil {
			addFiles(workload.ConfigMap, volume.ConfigMap.Name, volume.ConfigMap.Items)
		}
	}
	i := slices.IndexFunc(pod.Containers, func(c corev1.Container) bool { return c.Name == workloadName })
	if i < 0 {
		return all
	}
	for _, variable := range pod.Containers[i].Env {
		if from := ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}); from.SecretKeyRef != nil {
			add(workload.Secret, from.SecretKeyRef.Name, from.SecretKeyRef.Key)
		} else if from.ConfigMapKeyRef != nil {
			add(workload.ConfigMap, from.ConfigMapKeyRef.Name, from.ConfigMapKeyRef.Key)
		}
	}
	for _, from := range pod.Containers[i].EnvFrom {
		if from.SecretRef != nil {
			add(workload.Secret, from.SecretRef.Name, "")
		} else if from.ConfigMapRef != nil {
			add(workload.ConfigMap, from.ConfigMapRef.Name, "")
		}
	}
	return all
}
