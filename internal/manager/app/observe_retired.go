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
	var dependencies []string
	for _, child := range v.children {
		label := child.GetLabels()[v1alpha1.LabelWorkload]
		deployment, isDeployment := child.(*appsv1.Deployment)
		if !isDeployment || deployment.Name != render.Name(v.app, label) || v.wanted[label] != nil {
			continue
		}
		seen := rollout.Workload{Label: label, Retired: true, Replicas: 1, Sleeps: !v.staysAwake(deployment)}
		if render.OwnsData(deployment) || !seen.Sleeps {
			dependencies = append(dependencies, label)
		}
		if err := r.observeRunning(ctx, v, workload.Workload{Role: workload.Component, Name: label}, deployment, &seen); err != nil {
			return err
		}
		v.Workloads = append(v.Workloads, seen)
	}
	v.observeRemnants()
	v.orderRetired(dependencies)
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
		w, seen := workload.Workload{Role: workload.Component}, rollout.Workload{Label: label, Retired: true, Sleeps: true}
		if w.Name, seen.IsJob = workload.NameOf(label); seen.IsJob {
			w.Role = workload.Job
			seen.Jobs = v.jobs(w, "")
		}
		if v.count(&seen, w); seen.IsJob || len(seen.OpenVolumes) > 0 {
			v.Workloads = append(v.Workloads, seen)
		}
	}
}

// staysAwake tells, without the spec, a dependency whose data sleep would erase.
func (v *view) staysAwake(deployment *appsv1.Deployment) bool {
	return v.app.AppStatus().LastReady(deployment.Labels[v1alpha1.LabelWorkload]).Dependency && !render.OwnsData(deployment)
}

// distrustOrder keeps a mistake in the spec from deciding what sleep stops, or in which order.
func (v *view) distrustOrder() {
	for i := range v.Wanted {
		w := &v.Wanted[i]
		w.Predecessors, w.StaysAwake = nil, w.Role == workload.Dependency && !w.OwnsData()
		for _, earlier := range v.Wanted {
			if w.FollowsByDefault(earlier) {
				w.Predecessors = append(w.Predecessors, earlier.Label())
			}
		}
		for _, child := range v.children {
			if deployment, is := child.(*appsv1.Deployment); is && deployment.Labels[v1alpha1.LabelWorkload] == w.Label() {
				w.StaysAwake = v.staysAwake(deployment)
			}
		}
	}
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
