package app

import (
	"context"
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// refusalRecheck is how often a refused template that the spec no longer has is checked again, from the cache.
const refusalRecheck = 10 * time.Second

func (r *Reconciler) observeDeployment(ctx context.Context, v *view, w workload.Workload) (seen rollout.Workload, err error) {
	child, err := v.pass.Find(ctx, &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Namespace: v.app.GetNamespace(), Name: render.Name(v.app, w.Name)}})
	if err != nil && !v.supports.blameConflict(w, err) {
		return seen, err
	}
	deployment, _ := child.(*appsv1.Deployment)
	want := v.want(v.renderer, w, deployment)
	seen = rollout.Workload{
		Label: w.Label(), After: v.graph.Before(w.Label()), IsMain: w.Role == workload.App,
		HasPort: w.Listens(), StopsFirst: w.StopsFirst(*want.Spec.Replicas), HasHealthCheck: w.HasHealthCheck(),
		Writes: workload.WrittenClaims(&want.Spec.Template.Spec), Replicas: *want.Spec.Replicas, Revision: render.Revision(&want.Spec.Template.ObjectMeta),
	}
	if v.Refused {
		if seen.Refused, err = r.References.refusesPod(ctx, v.app, w.Name, &want.Spec.Template.Spec); err != nil {
			return seen, err
		}
	}
	if err := r.observeRunning(ctx, v, w, deployment, &seen); err != nil {
		return seen, err
	}
	if w.Role == workload.Dependency {
		v.observeData(w, &seen)
	}
	seen.Sleeps = !v.graph.StaysAwake(seen.Label, seen.IsReady())
	// Nothing that runs is restarted only to be marked as stopping first. It gets the mark with its next version or wake.
	if deployment != nil && !seen.IsOutdated() && seen.Deployment.Replicas > 0 && seen.StopsFirst && !w.OwnsData() && !render.IsMarked(deployment) {
		w.Rollout = v1alpha1.RolloutOverlap
		want = v.want(v.renderer, w, deployment)
	}
	// A LimitRange that comes or goes restarts nothing that runs well without it.
	if deployment != nil && !seen.IsOutdated() && seen.Deployment.Replicas > 0 && diagnose.ReplicaFailure(deployment) == "" {
		if had := deployment.Spec.Template.Annotations[v1alpha1.AnnotationLimitRange]; had != v.renderer.LimitRange {
			renderer := v.renderer
			renderer.LimitRange = had
			want = v.want(renderer, w, deployment)
		}
	}
	if seen.MayHaveToGoBack() {
		render.KeepHistory(want)
	}
	v.wanted[w.Label()], v.InlineFiles[seen.Revision] = want, workload.ContentObjects(&want.Spec.Template.Spec)
	v.Fresh[w.Label()] = v.observation(w, func(*corev1.Pod) bool { return false }).Deployment(nil, seen.Replicas)
	// Only the last write can tell that a quota has no room for the Deployment itself.
	if deployment == nil && diagnose.Previous(v.app, w.Label()).Reason == v1alpha1.ReasonQuotaExceeded && !v.Unsupported {
		seen.Health = rollout.OverQuota
	}
	return seen, nil
}

// want renders a workload's Deployment. A dependency is not restarted for names that it has no use for, unless it is crashing anyway.
// Once that restart has given way it stays what is wanted, or the record of its failure would lapse and the two would take turns.
func (v *view) want(renderer render.Renderer, w workload.Workload, running *appsv1.Deployment) *appsv1.Deployment {
	_, gaveWay := v.app.AppStatus().FailedVersion(w.Label())
	if gaveWay && status.Current(v.app) {
		return renderer.Deployment(w)
	}
	if running != nil && w.Role == workload.Dependency && v.observationOf(w, running).Deployment(running, 1).Reason != v1alpha1.ReasonCrashLooping {
		if kept := renderer.Unrestarted(w, &running.Spec.Template); kept != nil {
			return kept
		}
	}
	return renderer.Deployment(w)
}

// observationOf gathers the pods of a Deployment's present template.
func (v *view) observationOf(w workload.Workload, deployment *appsv1.Deployment) diagnose.Observation {
	return v.observation(w, func(pod *corev1.Pod) bool {
		return pod.Labels[v1alpha1.LabelWorkload] == w.Label() && render.Revision(&pod.ObjectMeta) == render.Revision(&deployment.Spec.Template.ObjectMeta)
	})
}

// observeRunning fills in the Deployment, which may be nil, and the pods as they are.
func (r *Reconciler) observeRunning(ctx context.Context, v *view, w workload.Workload, deployment *appsv1.Deployment, seen *rollout.Workload) (err error) {
	ready := v.app.AppStatus().LastReady(seen.Label)
	seen.ReadyRevision, seen.Displaced, seen.Replaced = ready.Revision, ready.Displaced, ready.Replaced
	v.count(seen, w)
	if deployment == nil {
		return nil
	}
	v.deployments[seen.Label] = deployment
	replicas, live := *deployment.Spec.Replicas, !v.pass.IsTerminating(deployment)
	d := &rollout.Deployment{
		Revision: render.Revision(&deployment.Spec.Template.ObjectMeta), Replicas: replicas, OnProbation: render.OnProbation(deployment),
		StopsFirst: render.StopsFirst(deployment), OwnsData: render.OwnsData(deployment), StoppedAnother: render.KeepsHistory(deployment),
		Writes:    workload.WrittenClaims(&deployment.Spec.Template.Spec),
		Observed:  deployment.Status.ObservedGeneration >= deployment.Generation,
		Available: live && deployment.Status.AvailableReplicas > 0, Complete: live && diagnose.Complete(deployment, replicas),
	}
	seen.Deployment, v.InlineFiles[d.Revision] = d, workload.ContentObjects(&deployment.Spec.Template.Spec)
	seen.ReadyRevision = status.ReadyRevision(v.app, seen.Label, d.Revision)
	if v.Refused || seen.IsOutdated() {
		if d.Refused, err = r.References.refusesPod(ctx, v.app, w.Name, &deployment.Spec.Template.Spec); d.Refused {
			v.recheck(v.Now.Add(refusalRecheck))
		}
	}

	o := v.observationOf(w, deployment)
	if o.Unproven = d.Revision != seen.ReadyRevision; seen.IsOutdated() {
		o.Previous = diagnose.Finding{}
	}
	finding := o.Deployment(deployment, replicas)
	if replicas == 0 && o.Previous.Reason == v1alpha1.ReasonWaitingForImage {
		finding = o.Previous // One that stops first is scaled to zero while its stuck pod is replaced.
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
