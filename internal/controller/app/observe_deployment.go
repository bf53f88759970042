package app

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/rollout"
	"neuralops.ca/preview-operator/internal/workload"
)

// refusalRecheck is how often a refused template that the spec no longer has is checked again, from the cache.
const refusalRecheck = 10 * time.Second

func (r *Reconciler) observeDeployment(ctx context.Context, v *view, w workload.Workload) (seen rollout.Workload, err error) {
	want := v.renderer.Deployment(w)
	child, err := v.pass.Find(ctx, want)
	if err != nil && !v.supports.blameConflict(w, err) {
		return seen, err
	}
	seen = rollout.Workload{
		Label: w.Label(), After: w.After, IsMain: w.Role == workload.App, Sleeps: w.Sleeps(),
		HasPort: w.Port != 0, HasVolume: w.Storage != nil, HasHealthCheck: w.HealthPath != "",
		Replicas: *want.Spec.Replicas, Revision: render.Revision(&want.Spec.Template.ObjectMeta),
	}
	if v.Refused {
		if seen.Refused, err = r.References.refusesPod(ctx, v.app, w.Name, &want.Spec.Template.Spec); err != nil {
			return seen, err
		}
	}
	deployment, _ := child.(*appsv1.Deployment)
	if err := r.observeRunning(ctx, v, w, deployment, &seen); err != nil {
		return seen, err
	}
	// A LimitRange that comes or goes restarts nothing that runs well without it.
	if deployment != nil && !seen.IsOutdated() && seen.Deployment.Replicas > 0 && diagnose.ReplicaFailure(deployment) == "" {
		if had := deployment.Spec.Template.Annotations[v1alpha1.AnnotationLimitRange]; had != v.renderer.LimitRange {
			renderer := v.renderer
			renderer.LimitRange = had
			want = renderer.Deployment(w)
		}
	}
	v.wanted[w.Label()] = want
	v.Fresh[w.Label()] = v.observation(w, func(*corev1.Pod) bool { return false }).Deployment(nil, seen.Replicas)
	// Only the last write can tell that a quota has no room for the Deployment itself.
	if deployment == nil && diagnose.Previous(v.app, w.Label()).Reason == v1alpha1.ReasonQuotaExceeded && !v.Unsupported {
		seen.Health = rollout.OverQuota
	}
	return seen, nil
}

// observeRunning fills in the Deployment, which may be nil, and the pods as they are.
func (r *Reconciler) observeRunning(ctx context.Context, v *view, w workload.Workload, deployment *appsv1.Deployment, seen *rollout.Workload) (err error) {
	status := v.app.AppStatus()
	ready := status.LastReady(seen.Label)
	seen.ReadyRevision, seen.Displaced = ready.Revision, ready.Displaced
	v.count(seen, func(pod *corev1.Pod) bool { return !diagnose.Ended(pod) })
	if deployment == nil {
		return nil
	}
	v.deployments[seen.Label] = deployment
	replicas, live := *deployment.Spec.Replicas, !v.pass.IsTerminating(deployment)
	d := &rollout.Deployment{
		Revision: render.Revision(&deployment.Spec.Template.ObjectMeta), Replicas: replicas, OnProbation: render.OnProbation(deployment),
		Observed:  deployment.Status.ObservedGeneration >= deployment.Generation,
		Available: live && deployment.Status.AvailableReplicas > 0, Complete: live && diagnose.Complete(deployment, replicas),
	}
	seen.Deployment = d
	if status.TemplateVersion == 0 && (status.Phase == v1alpha1.PhaseReady || status.Phase == v1alpha1.PhaseSleeping) {
		seen.ReadyRevision = d.Revision // Release 0.1.0 recorded only the phase.
	}
	if v.Refused || seen.IsOutdated() {
		if d.Refused, err = r.References.refusesPod(ctx, v.app, w.Name, &deployment.Spec.Template.Spec); d.Refused {
			v.recheck(v.Now.Add(refusalRecheck))
		}
	}

	o := v.observation(w, func(pod *corev1.Pod) bool {
		return pod.Labels[v1alpha1.LabelWorkload] == seen.Label && render.Revision(&pod.ObjectMeta) == d.Revision
	})
	if seen.IsOutdated() {
		o.Previous = diagnose.Finding{}
	}
	finding := o.Deployment(deployment, replicas)
	if replicas == 0 && o.Previous.Reason == v1alpha1.ReasonWaitingForImage {
		finding = o.Previous // A volume's owner is scaled to zero while its stuck pod is replaced.
	} else if replicas == 0 {
		finding = diagnose.Available()
	}
	seen.Health = v.diagnosed(o, finding)
	if i := slices.IndexFunc(o.Pods, func(pod *corev1.Pod) bool { return !diagnose.Ended(pod) }); i >= 0 {
		seen.StartedAt = o.Pods[i].CreationTimestamp.Time
	}
	for _, pod := range finding.Stuck {
		seen.Stuck = append(seen.Stuck, rollout.Stuck{Name: pod.Name, Created: pod.CreationTimestamp.Time})
	}
	return err
}

// observeRetired adds the workloads that the spec has dropped. Until they are pruned they belong to
// the old version, so they sleep and wake with it, in the default order.
func (r *Reconciler) observeRetired(ctx context.Context, v *view) error {
	var dependencies, others []string
	for _, w := range v.Wanted {
		if w.Role == workload.Dependency {
			dependencies = append(dependencies, w.Label())
		} else if w.Role != workload.Setup {
			others = append(others, w.Label())
		}
	}
	wantedDependencies := len(dependencies)
	for _, child := range v.children {
		label := child.GetLabels()[v1alpha1.LabelWorkload]
		deployment, isDeployment := child.(*appsv1.Deployment)
		if !isDeployment || deployment.Name != render.Name(v.app, label) || v.wanted[label] != nil {
			continue
		}
		seen := rollout.Workload{Label: label, Retired: true, Replicas: 1}
		seen.HasVolume = slices.ContainsFunc(deployment.Spec.Template.Spec.Volumes, func(volume corev1.Volume) bool { return volume.PersistentVolumeClaim != nil })
		if seen.Sleeps = true; seen.HasVolume || v.app.AppStatus().LastReady(label).Dependency {
			seen.Sleeps, dependencies = seen.HasVolume, append(dependencies, label)
		} else {
			others = append(others, label)
		}
		if err := r.observeRunning(ctx, v, workload.Workload{Role: workload.Component, Name: label}, deployment, &seen); err != nil {
			return err
		}
		v.Workloads = append(v.Workloads, seen)
	}
	if v.app.AppSpec().Setup == nil {
		if jobs := v.jobs(setupWorkload, ""); len(jobs) > 0 {
			v.Workloads = append(v.Workloads, rollout.Workload{Label: v1alpha1.WorkloadSetup, IsJob: true, Retired: true, Sleeps: true, Jobs: jobs})
		}
	}
	for i, w := range v.Workloads {
		if w.Retired && !slices.Contains(dependencies, w.Label) {
			v.Workloads[i].After = dependencies
		} else if slices.Contains(others, w.Label) {
			v.Workloads[i].After = slices.Concat(w.After, dependencies[wantedDependencies:])
		}
	}
	return nil
}
