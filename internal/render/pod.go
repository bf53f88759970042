package render

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/workload"
)

// Revision tells the pods of one template from those of another.
func Revision(pod *metav1.ObjectMeta) string { return pod.Annotations[v1alpha1.AnnotationRevision] }

func (r Renderer) podTemplate(w workload.Workload) corev1.PodTemplateSpec {
	template, container := r.emptyPod(w), r.container(w)
	pod := &template.Spec
	pod.Volumes, container.VolumeMounts = r.volumes(w)
	pod.Containers, pod.HostAliases = []corev1.Container{container}, r.hostAliases(w)
	if pod.ServiceAccountName != "" {
		pod.AutomountServiceAccountToken = nil
	}
	if w.Storage != nil && r.Version >= Version2 {
		// ReadWriteOnce keeps the volume from other nodes, but not from a second pod on this one. The
		// scheduler counts ending pods too, so an evicted database's successor waits for it.
		pod.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
			TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: Selector(r.App, w.Label())},
		}}}}
	}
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
		SecurityContext: podSecurity(w),
		NodeSelector:    maps.Clone(r.Settings.NodeSelector),
		Tolerations:     slices.Clone(r.Settings.Tolerations),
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

func asRoot(w workload.Workload) bool { return w.RunAsUser != nil && *w.RunAsUser == 0 }

func podSecurity(w workload.Workload) *corev1.PodSecurityContext {
	security := &corev1.PodSecurityContext{SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault}}
	if w.Storage != nil {
		// A new EBS volume belongs to root. Only a new one is changed: PostgreSQL refuses a
		// data folder that has been made writable for the group.
		security.FSGroup = new(cmp.Or(ptr.Deref(w.RunAsUser, 0), 1000))
		security.FSGroupChangePolicy = new(corev1.FSGroupChangeOnRootMismatch)
	}
	if w.Port > 0 && w.Port < 1024 && !asRoot(w) {
		security.Sysctls = []corev1.Sysctl{{Name: "net.ipv4.ip_unprivileged_port_start", Value: "0"}}
	}
	return security
}

// hostAliases gives workloads each other's short names. Dependencies learn only of dependencies,
// so that a new component does not restart a database.
func (r Renderer) hostAliases(w workload.Workload) []corev1.HostAlias {
	all := workload.All(r.App.AppSpec())
	if len(all) == 1 {
		return nil
	}
	slices.SortFunc(all, func(a, b workload.Workload) int { return cmp.Compare(a.Name, b.Name) })
	var aliases []corev1.HostAlias
	for _, other := range all {
		if other.Port != 0 && (w.Role != workload.Dependency || other.Role == workload.Dependency) {
			aliases = append(aliases, corev1.HostAlias{IP: r.Addresses[other.Name], Hostnames: []string{other.Name}})
		}
	}
	return aliases
}

func (r Renderer) volumes(w workload.Workload) (volumes []corev1.Volume, mounts []corev1.VolumeMount) {
	for i, files := range w.Files {
		volume := corev1.Volume{Name: workload.FilesVolume + strconv.Itoa(i)}
		if files.Secret != "" {
			volume.Secret = &corev1.SecretVolumeSource{SecretName: string(files.Secret)}
		} else {
			volume.ConfigMap = &corev1.ConfigMapVolumeSource{LocalObjectReference: local(files.ConfigMap)}
		}
		volumes = append(volumes, volume)
		mounts = append(mounts, corev1.VolumeMount{Name: volume.Name, MountPath: string(files.MountPath), ReadOnly: true})
	}
	if w.Storage != nil {
		volume := corev1.Volume{Name: "storage"}
		volume.PersistentVolumeClaim = &corev1.PersistentVolumeClaimVolumeSource{ClaimName: Name(r.App, w.Name)}
		volumes = append(volumes, volume)
		mounts = append(mounts, corev1.VolumeMount{Name: volume.Name, MountPath: string(w.Storage.MountPath)})
	}
	return volumes, mounts
}

func local(name v1alpha1.ObjectName) corev1.LocalObjectReference {
	return corev1.LocalObjectReference{Name: string(name)}
}
