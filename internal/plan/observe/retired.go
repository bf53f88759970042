package observe

import (
	"k8s.io/apimachinery/pkg/util/sets"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// retired lists the workloads that the spec has dropped, but that still have a Deployment, a Job or a pod.
func (v *View) retired() (all []workload.Deployed) {
	labels := sets.KeySet(v.Snapshot.Deployments)
	for _, job := range v.Snapshot.Jobs {
		labels.Insert(labelOf(job))
	}
	for _, pod := range v.Snapshot.Pods {
		labels.Insert(labelOf(pod))
	}
	for _, w := range v.Wanted {
		labels.Delete(w.Label())
	}
	for _, label := range sets.List(labels) {
		if isWorkload(label) && !workload.IsCheckLabel(label) {
			all = append(all, v.deployed(label))
		}
	}
	return all
}

// deployed describes a workload without the help of the spec.
func (v *View) deployed(label string) workload.Deployed {
	d := workload.Deployed{Label: label}
	if deployment := v.Snapshot.Deployments[label]; deployment != nil {
		d.OwnsData = render.OwnsData(deployment)
		d.IsDependency = d.OwnsData || v.app.AppStatus().LastReady(label).Dependency
	}
	return d
}

// wantedOrder is the order of the spec's workloads.
func (v *View) wantedOrder(a Admission) workload.Graph {
	if a.Refusal == nil || a.Refusal.Reason != v1alpha1.ReasonInvalidSpec {
		return workload.Order(v.Wanted)
	}
	var deployed []workload.Deployed
	for label := range v.Snapshot.Deployments {
		deployed = append(deployed, v.deployed(label))
	}
	return workload.DefaultOrder(v.Wanted, deployed)
}

// observeRetired adds the retired workloads. Until they are pruned they belong to the old version, so they sleep and wake with it.
func (v *View) observeRetired(retired []workload.Deployed) {
	for _, d := range retired {
		seen := rollout.Workload{Label: d.Label, Retired: true, After: v.order.Before(d.Label), Sleeps: !v.order.StaysAwake(d.Label, false)}
		w, deployment := workload.Workload{Role: workload.Component}, v.Snapshot.Deployments[d.Label]
		switch w.Name, seen.IsJob = workload.NameOf(d.Label); {
		case deployment != nil:
			seen.Replicas = 1
			v.observeStored(w, deployment, &seen)
		case seen.IsJob:
			w.Role = workload.Job
			seen.Jobs = v.jobs(w, "")
			v.observePods(w, &seen)
		default:
			// Its Deployment has been pruned. The pods that are left matter only while they have a volume open.
			if v.observePods(w, &seen); len(seen.OpenVolumes) == 0 {
				continue
			}
		}
		v.Workloads = append(v.Workloads, seen)
	}
}
