package app

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/workload"
)

// observeHandovers finds the volumes that the spec has moved from one dependency to another, as a
// rename does. The old one usually serves until the new one is ready, but two servers must never have the same files open.
func (v *view) observeHandovers() {
	for i, w := range v.Wanted {
		if !w.OwnsData() {
			continue
		}
		claims := v.wantedClaims(w.Label())
		if d := v.deployments[w.Label()]; d != nil && (v.Refused || v.Unsupported) {
			claims = workload.Claims(&d.Spec.Template.Spec) // It keeps the template that it has.
		}
		for _, claim := range claims {
			stillHeld := v.heldByFormerOwner(claim, w.Label())
			alreadyOpen := slices.ContainsFunc(v.pods, func(pod *corev1.Pod) bool {
				return v.writes(pod, claim) && pod.Labels[v1alpha1.LabelWorkload] == w.Label()
			})
			v.Workloads[i].AwaitsHandover = v.Workloads[i].AwaitsHandover || stillHeld && !alreadyOpen
		}
	}
}

// heldByFormerOwner marks each dependency that is to give up a claim, and reports whether one may still have it open.
func (v *view) heldByFormerOwner(claim, successor string) (held bool) {
	loses := func(label string) bool { return label != successor && !slices.Contains(v.wantedClaims(label), claim) }
	for i, w := range v.Workloads {
		if d := v.deployments[w.Label]; d != nil && render.OwnsData(d) && slices.Contains(workload.Claims(&d.Spec.Template.Spec), claim) && loses(w.Label) {
			v.Workloads[i].HandsOver = true
			held = held || w.Deployment.Replicas > 0 || !w.Deployment.Observed
		}
	}
	return held || slices.ContainsFunc(v.pods, func(pod *corev1.Pod) bool { return v.writes(pod, claim) && loses(pod.Labels[v1alpha1.LabelWorkload]) })
}

func (v *view) writes(pod *corev1.Pod, claim string) bool {
	return pod.Labels[v1alpha1.LabelVolumes] == v1alpha1.VolumesExclusive && slices.Contains(workload.Claims(&pod.Spec), claim) &&
		v.mayRun(workload.Workload{Role: workload.Dependency}, pod)
}

func (v *view) wantedClaims(label string) []string {
	if deployment, wanted := v.wanted[label].(*appsv1.Deployment); wanted {
		return workload.Claims(&deployment.Spec.Template.Spec)
	}
	return nil
}
