package render

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// place keeps the pods that share a volume on one node, since EBS attaches to one, and two pods of one database apart.
func (r Renderer) place(w workload.Workload, template *corev1.PodTemplateSpec) {
	var affinity corev1.Affinity
	volumes := workload.Lasting(w.Volumes)
	if len(volumes) > 0 {
		if template.Labels[v1alpha1.LabelVolumes] = v1alpha1.VolumesShared; w.OwnsData() {
			template.Labels[v1alpha1.LabelVolumes] = v1alpha1.VolumesExclusive
		}
		anchor := r.anchor(w, volumes)
		for _, volume := range append(volumes, anchor) {
			template.Labels[v1alpha1.LabelVolumePrefix+string(volume.Name)] = "true"
		}
		affinity.PodAffinity = &corev1.PodAffinity{
			// The first pod may go anywhere, because it matches this term itself.
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{r.besidePodsWith(v1alpha1.LabelVolumePrefix + string(anchor.Name))},
			// Volumes that begin in one zone can be mounted together later.
			PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{Weight: 100, PodAffinityTerm: r.besidePodsWith(v1alpha1.LabelVolumes)}},
		}
	}
	if w.OwnsData() {
		// ReadWriteOnce keeps the volume from other nodes, but not from a second pod on this one. The
		// scheduler counts ending pods too, so an evicted database's successor waits for it.
		affinity.PodAntiAffinity = awayFrom(Selector(r.App, w.Label()))
	}
	if affinity != (corev1.Affinity{}) {
		template.Spec.Affinity = &affinity
	}
}

// markStopsFirst keeps the successor of an evicted pod off its node until that has gone. The term selects only marked
// pods, so a workload that is given more replicas can roll without stopping. The mark is added after the revision
// is set, so neither a change of replicas nor one of rollout is a new version.
func (r Renderer) markStopsFirst(w workload.Workload, template *corev1.PodTemplateSpec) {
	if w.OwnsData() {
		return // place has given it a term of its own.
	}
	if r.replicas(w) > 1 {
		template.Annotations[stopsFirstKey] = "several-pods"
		return
	}
	template.Annotations[stopsFirstKey], template.Labels[stopsFirstKey] = "one-pod", "true"
	template.Spec.Affinity = cmp.Or(template.Spec.Affinity, &corev1.Affinity{})
	template.Spec.Affinity.PodAntiAffinity = awayFrom(labels.Merge(Selector(r.App, w.Label()), labels.Set{stopsFirstKey: "true"}))
}

func awayFrom(pods map[string]string) *corev1.PodAntiAffinity {
	return &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{{
		TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: pods},
	}}}
}

// forbidConsolidation keeps an autoscaler from removing the node of a dependency whose data would go with its pod,
// or of a check, which has one try.
func forbidConsolidation(w workload.Workload, template *corev1.PodTemplateSpec) {
	if w.Role == workload.Dependency && !w.OwnsData() || w.IsCheck() {
		askToStay(template)
	}
}

// askToStay keeps an autoscaler from removing a pod's node while the pod has not ended. An administrator's annotations win.
func askToStay(template *corev1.PodTemplateSpec) {
	held := map[string]string{"karpenter.sh/do-not-disrupt": "true", "cluster-autoscaler.kubernetes.io/safe-to-evict": "false"}
	template.Annotations = labels.Merge(held, template.Annotations)
}

// anchor picks one volume to stand for a group: these volumes, and all that a chain of shared mounts joins to them.
// An affinity term for each volume would not work, since the scheduler counts only pods that match every term.
// The oldest is picked, so that the pods of the version before already have its label.
// The other pods know nothing of a check, so it joins no volumes, and goes by those that they mount.
func (r Renderer) anchor(of workload.Workload, volumes []v1alpha1.Volume) v1alpha1.Volume {
	joined := slices.Clone(volumes)
	if of.IsCheck() && r.othersMount(of, volumes) {
		joined = slices.DeleteFunc(joined, func(v v1alpha1.Volume) bool { return !r.othersMount(of, []v1alpha1.Volume{v}) })
	}
	for i := 0; i < len(joined); i++ {
		for _, w := range r.Workloads {
			if !w.IsCheck() && slices.Contains(w.Volumes, joined[i]) {
				joined = append(joined, slices.DeleteFunc(workload.Lasting(w.Volumes), func(v v1alpha1.Volume) bool { return slices.Contains(joined, v) })...)
			}
		}
	}
	return slices.MinFunc(joined, func(a, b v1alpha1.Volume) int {
		return cmp.Or(r.VolumesCreated[a.Name].Compare(r.VolumesCreated[b.Name]), cmp.Compare(a.Name, b.Name))
	})
}

func (r Renderer) besidePodsWith(label string) corev1.PodAffinityTerm {
	key, value := v1alpha1.OwnerLabel(r.App)
	return corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{
		MatchLabels: map[string]string{key: value}, MatchExpressions: []metav1.LabelSelectorRequirement{{Key: label, Operator: metav1.LabelSelectorOpExists}},
	}}
}
