package render

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

var imageCheckLimits = corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m"), corev1.ResourceMemory: resource.MustParse("64Mi")}

// ImageCheckContainer names the container of ImageCheck that pulls an image.
func ImageCheckContainer(image string) string { return "pull-" + Hash(image)[:8] }

// ImageCheck renders a Job whose one pod waits for images, and runs none of their code: its command
// does not exist. It lets an app, and its database, sleep until a new version can be tried.
func (r Renderer) ImageCheck(images []string) *batchv1.Job {
	// One pod pulls them all, so it goes where the first that needs some architecture does.
	architecture := ""
	for _, w := range r.Workloads {
		if architecture == "" && slices.Contains(images, w.Image) {
			architecture = w.Architecture
		}
	}
	return r.imageCheck(images, architecture, nil)
}

// NewImageCheck renders such a Job for the new image of a workload that cannot overlap with the version before it.
// It prefers the node that the new version will need, so that the pull is over before anything stops.
func (r Renderer) NewImageCheck(w workload.Workload) *batchv1.Job {
	own := corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{MatchLabels: Selector(r.App, w.Label())}}
	return r.imageCheck(r.Images(w), w.Architecture, &corev1.Affinity{PodAffinity: &corev1.PodAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{
			{Weight: 100, PodAffinityTerm: own}, {Weight: 50, PodAffinityTerm: r.besidePodsWith(v1alpha1.LabelVolumes)},
		},
	}})
}

func (r Renderer) imageCheck(images []string, architecture string, affinity *corev1.Affinity) *batchv1.Job {
	w := workload.Workload{Role: workload.Component, Name: v1alpha1.WorkloadImageCheck}
	w.RunAsUser, w.Architecture = new(int64(65534)), architecture
	template := r.emptyPod(w)
	template.Spec.RestartPolicy, template.Spec.Affinity = corev1.RestartPolicyNever, affinity
	// A ResourceQuota may demand limits, and only a LimitRange would supply them.
	needs := resources(nil, r.LimitRange)
	for name := range needs.Requests {
		needs.Limits[name] = imageCheckLimits[name]
	}
	for _, image := range slices.Compact(slices.Sorted(slices.Values(images))) {
		template.Spec.Containers = append(template.Spec.Containers, corev1.Container{
			Name: ImageCheckContainer(image), Image: image, Command: []string{"/preview-operator-only-pulls-this-image"},
			Resources: *needs.DeepCopy(), SecurityContext: containerSecurity(w),
		})
	}
	name := Name(r.App, "pull-"+Hash(template)[:8])
	// The Job's failure shows that the images were pulled, so an eviction must not end it.
	return &batchv1.Job{ObjectMeta: r.meta(name, r.labels(w)), Spec: batchv1.JobSpec{Template: template, BackoffLimit: new(int32(0)), PodFailurePolicy: ignoringDisruptions()}}
}
