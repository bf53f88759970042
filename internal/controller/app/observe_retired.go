package app

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/rollout"
	"neuralops.ca/preview-operator/internal/workload"
)

// observeRetired adds the workloads that the spec has dropped. Until they are pruned they belong to
// the old version, so they sleep and wake with it.
func (r *Reconciler) observeRetired(ctx context.Context, v *view) error {
	var dependencies []string
	for _, child := range v.children {
		label := child.GetLabels()[v1alpha1.LabelWorkload]
		if slices.ContainsFunc(v.Workloads, func(w rollout.Workload) bool { return w.Label == label }) {
			continue
		}
		seen := rollout.Workload{Label: label, Retired: true, Sleeps: true}
		switch child := child.(type) {
		case *batchv1.Job:
			if name, isJob := workload.NameOf(label); isJob && label != v1alpha1.WorkloadImageCheck {
				seen.IsJob, seen.Jobs = true, v.jobs(workload.Workload{Role: workload.Job, Name: name}, "")
				v.Workloads = append(v.Workloads, seen)
			}
		case *appsv1.Deployment:
			if child.Name != render.Name(v.app, label) {
				continue
			}
			if seen.Replicas, seen.HasVolume = 1, render.OwnsData(child); seen.HasVolume || v.app.AppStatus().LastReady(label).Dependency {
				seen.Sleeps, dependencies = seen.HasVolume, append(dependencies, label)
			}
			if err := r.observeRunning(ctx, v, workload.Workload{Role: workload.Component, Name: label}, child, &seen); err != nil {
				return err
			}
			v.Workloads = append(v.Workloads, seen)
		}
	}
	v.orderRetired(dependencies)
	return nil
}

// orderRetired falls back on the default order, since what the old spec said is gone. Nothing comes
// after a retired component, and a retired dependency after nothing, so this makes no cycle.
func (v *view) orderRetired(retiredDependencies []string) {
	dependencies := slices.Clone(retiredDependencies)
	for i, w := range v.Wanted {
		if w.Role == workload.Dependency {
			dependencies = append(dependencies, w.Label())
		} else if !w.IsJob() {
			v.Workloads[i].After = slices.Concat(w.Predecessors, retiredDependencies)
		}
	}
	for i, w := range v.Workloads {
		if w.Retired && !slices.Contains(retiredDependencies, w.Label) {
			v.Workloads[i].After = dependencies
		}
	}
}
