package render

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Revision tells the pods of one template from those of another.
func Revision(pod *metav1.ObjectMeta) string { return pod.Annotations[v1alpha1.AnnotationRevision] }

func (r Renderer) podTemplate(w workload.Workload, n neighbours) corev1.PodTemplateSpec {
	template := r.emptyPod(w)
	pod := &template.Spec
	pod.Containers, pod.HostAliases, pod.DNSConfig = []corev1.Container{r.container(w)}, n.aliases, n.dns
	if r.hasHostname(w) {
		pod.Hostname = w.Name
	}
	if w.AnyPort {
		pod.Subdomain = PodsName(r.App)
	}
	if pod.ServiceAccountName != "" {
		pod.AutomountServiceAccountToken = nil
	}
	r.mountFiles(w, pod)
	r.mountVolumes(w, pod)
	r.place(w, &template)
	r.holdNode(w, &template)
	var digests []string
	for _, reference := range w.References() {
		digests = append(digests, r.Digests[reference.Object])
	}
	if digests != nil {
		template.Annotations[v1alpha1.AnnotationConfig] = Hash(digests)
	}
	template.Annotations[v1alpha1.AnnotationRevision] = Hash(template)
	r.yieldToLimitRange(&template, w.Resources)
	return template
}

// emptyPod holds all that decides whether a workload's pod is admitted, where it runs, and what it may pull.
func (r Renderer) emptyPod(w workload.Workload) corev1.PodTemplateSpec {
	spec := r.App.AppSpec()
	pod := corev1.PodSpec{
		SecurityContext:   podSecurity(w),
		NodeSelector:      maps.Clone(r.Settings.NodeSelector),
		Tolerations:       slices.Clone(r.Settings.Tolerations),
		PriorityClassName: r.Settings.PriorityClass,
		// A neighbouring Service named "redis" would otherwise set REDIS_PORT=tcp://… in the app.
		EnableServiceLinks:           new(false),
		AutomountServiceAccountToken: new(false),
	}
	if w.Role != workload.Dependency {
		pod.ServiceAccountName = string(spec.ServiceAccountName)
	}
	for _, secret := range spec.ImagePullSecrets {
		pod.ImagePullSecrets = append(pod.ImagePullSecrets, corev1.LocalObjectReference{Name: string(secret.Name)})
	}
	metadata := metav1.ObjectMeta{Labels: map[string]string{}, Annotations: labels.Merge(nil, r.Settings.PodAnnotations)}
	CopyLabels(metadata.Labels, r.App.GetLabels(), r.Settings.CopiedLabels)
	maps.Copy(metadata.Labels, r.Settings.PodLabels)
	maps.Copy(metadata.Labels, r.labels(w))
	return corev1.PodTemplateSpec{ObjectMeta: metadata, Spec: pod}
}

// CopyLabels makes the labels with these keys as they are in from, absent ones included.
func CopyLabels(to, from map[string]string, keys []string) {
	for _, key := range keys {
		if value, present := from[key]; present {
			to[key] = value
		} else {
			delete(to, key)
		}
	}
}
