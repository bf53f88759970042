package app

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observeRetired adds the workloads that the spec has dropped. Until they are pruned they belong to
// the old version, so they sleep and wake with it.
func (r *Reconciler) observeRetired(ctx context.Context, v *view) error {
	for _, child := range v.children {
		label := child.GetLabels()[v1alpha1.LabelWorkload]
		deployment, isDeployment := child.(*appsv1.Deployment)
		if !isDeployment || deployment.Name != render.Name(v.app, label) || v.wanted[label] != nil {
			continue
		}
		seen := rollout.Workload{Label: label, Retired: true, Replicas: 1, After: v.graph.Before(label), Sleeps: !v.graph.StaysAwake(label, false)}
		if err := r.observeRunning(ctx, v, workload.Workload{Role: workload.Component, Name: label}, deployment, &seen); err != nil {
			return err
		}
		v.Workloads = append(v.Workloads, seen)
	}
	v.observeRemnants()
	return nil
}

// observeRemnants adds the dropped jobs, and each pruned workload that still has a volume open. Pods outlast their Job or Deployment.
func (v *view) observeRemnants() {
	labels := sets.New[string]()
	for _, child := range v.children {
		labels.Insert(child.GetLabels()[v1alpha1.LabelWorkload])
	}
	for _, pod := range v.pods {
		labels.Insert(pod.Labels[v1alpha1.LabelWorkload])
	}
	for _, label := range sets.List(labels) {
		if label == v1alpha1.WorkloadImageCheck || v.wanted[label] != nil || v.deployments[label] != nil {
			continue
		}
		w, seen := workload.Workload{Role: workload.Component}, rollout.Workload{Label: label, Retired: true, Sleeps: true, After: v.graph.WithRetired([]workload.Deployed{{Label: label}}).Before(label)}
		if w.Name, seen.IsJob = workload.NameOf(label); seen.IsJob {
			w.Role = workload.Job
			seen.Jobs = v.jobs(w, "")
		}
		if v.count(&seen, w); seen.IsJob || len(seen.OpenVolumes) > 0 {
			v.Workloads = append(v.Workloads, seen)
		}
	}
}

// order gives the graph of the wanted and the retired workloads.
func (v *view) order(specIsInvalid bool) workload.Graph {
	var kept, retired []workload.Deployed
	for _, child := range v.children {
		label := child.GetLabels()[v1alpha1.LabelWorkload]
		if deployment, is := child.(*appsv1.Deployment); is {
			d := workload.Deployed{Label: label, OwnsData: render.OwnsData(deployment), IsDependency: render.OwnsData(deployment) || v.app.AppStatus().LastReady(label).Dependency}
			if slices.ContainsFunc(v.Wanted, func(w workload.Workload) bool { return w.Label() == label }) {
				kept = append(kept, d)
			} else {
				retired = append(retired, d)
			}
		}
	}
	if specIsInvalid {
		return workload.DefaultOrder(v.Wanted, kept).WithRetired(retired)
	}
	return workload.Order(v.Wanted).WithRetired(retired)
}
