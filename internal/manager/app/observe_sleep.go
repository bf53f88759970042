package app

import (
	"context"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

func (r *Reconciler) observeSleep(ctx context.Context, v *view) error {
	var revisions []string
	for _, w := range v.Workloads {
		if !w.Retired {
			revisions = append(revisions, revisionOfPod(v.wanted[w.Label]))
		}
	}
	v.Templates = render.Hash(revisions)
	recorded := v.app.AppStatus()
	stored := ptr.Deref(recorded.Sleep, v1alpha1.SleepStatus{})
	v.Sleep = rollout.Sleep{
		Asleep: status.Asleep(v.app), Proven: status.Current(v.app) && recorded.ReadySince != nil,
		Tried: stored.Tried == v.Templates, Trying: stored.Trying,
		AwaitsImage: slices.ContainsFunc(stored.Problems, func(p v1alpha1.WorkloadStatus) bool { return p.Reason == v1alpha1.ReasonWaitingForImage }),
	}
	for i, w := range v.Workloads {
		v.Workloads[i].FellAsleepUnwell = slices.ContainsFunc(stored.Problems, func(p v1alpha1.WorkloadStatus) bool { return p.Name == w.Label })
	}
	if v.Sleep.Asleep {
		v.observeImageCheck()
	}
	var err error
	v.lastActive, err = r.Activity.LastActive(ctx, v.app, v.Now)
	v.Sleep.Visited = lifecycle.IdleTime(v.app) == 0 || lifecycle.Visited(v.app, v.lastActive, v.Now)
	v.Sleep.Idle = lifecycle.Idle(v.app, v.lastActive, v.Now)
	return err
}

func revisionOfPod(wanted client.Object) string {
	if job, isJob := wanted.(*batchv1.Job); isJob {
		return job.Name // It covers the pod.
	}
	deployment, _ := wanted.(*appsv1.Deployment)
	return render.Revision(&deployment.Spec.Template.ObjectMeta)
}
