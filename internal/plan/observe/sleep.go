package observe

import (
	"slices"

	"k8s.io/utils/ptr"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observeSleep notes whether the app is in use, and what the status remembers from when it fell asleep.
func (v *View) observeSleep() {
	var versions []string
	for i, w := range v.Workloads[:len(v.Wanted)] {
		if job := v.WantedJobs[w.Label]; job != nil {
			versions = append(versions, job.Name) // A Job's name covers its pod too.
		} else {
			versions = append(versions, w.Revision+v.runOf(v.Wanted[i]))
		}
	}
	v.Templates = render.Hash(versions)
	recorded, lastActive := v.app.AppStatus(), v.Snapshot.LastActive
	sleep := ptr.Deref(recorded.Sleep, v1alpha1.SleepStatus{})
	v.Sleep = rollout.Sleep{
		Asleep: status.Asleep(v.app), Proven: status.Current(v.app) && recorded.ReadySince != nil, Tried: sleep.Tried == v.Templates, Trying: sleep.Trying,
		Visited: lifecycle.IdleTime(v.app) == 0 || lifecycle.Visited(v.app, lastActive, v.Now), Idle: lifecycle.Idle(v.app, lastActive, v.Now),
		Sound:       status.Settled(v.app),
		AwaitsImage: slices.ContainsFunc(sleep.Problems, func(p v1alpha1.WorkloadStatus) bool { return p.Reason == v1alpha1.ReasonWaitingForImage }),
	}
	for i, w := range v.Workloads {
		v.Workloads[i].FellAsleepFailing = slices.ContainsFunc(sleep.Problems, func(p v1alpha1.WorkloadStatus) bool { return p.Name == w.Label })
	}
}
