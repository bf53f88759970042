package observe

import (
	"cmp"
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observeJob observes setup or a job of the spec. The dependencies must have been observed, since it runs again when they lose their data.
func (v *View) observeJob(w workload.Workload) rollout.Workload {
	label, ready := w.Label(), v.app.AppStatus().LastReady(w.Label())
	losses := v.lossesBefore(w)
	want, record := v.renderer.JobOver(w, v.Snapshot.UnrecordedTemplates[label], losses...)
	v.WantedJobs[label], v.Revisions = want, append(v.Revisions, record)
	seen := rollout.Workload{
		Label: label, After: v.order.Before(label), AfterStarted: v.order.StartedBefore(label),
		IsJob: true, Sleeps: true, Writes: workload.WrittenClaims(&want.Spec.Template.Spec),
		Revision: want.Labels[v1alpha1.LabelSetup], ReadyRevision: ready.Revision, Jobs: v.jobs(w, want.Name),
	}
	seen.FailureRecorded = status.Workload(v.app, label).Reason == v1alpha1.ReasonSetupFailed
	v.observePods(w, &seen)
	seen.Displaced = ready.Displaced || slices.ContainsFunc(seen.Jobs, func(job rollout.Job) bool { return job.Revision != ready.Revision })
	if w.RunsOnce {
		v.observeOnce(w, &seen, len(losses) > 0)
	}

	stored, refusal := v.Snapshot.Job(want.Name), ""
	if stored != nil && !seen.IsReady() {
		refusal = v.podRefusal(stored)
	}
	job := cmp.Or(stored, want)
	o := v.observationOfJob(w, job)
	finding := o.Job(job, refusal)
	seen.Health, seen.StartedAt = v.health(o, finding), job.CreationTimestamp.Time
	// The Job is replaced as a whole, since deleting only its pod would count as a failure.
	if stored != nil && (len(finding.Stuck) > 0 || seen.Health == rollout.Crashing) {
		seen.Stuck = []rollout.Stuck{{Name: stored.Name, Created: diagnose.TryingSince(stored, finding.Stuck...)}}
	}
	return seen
}

// observeOnce counts a job with when: Empty as done where it has nothing to do: in a preview
// that began with data, and where it had succeeded before it was given that field.
func (v *View) observeOnce(w workload.Workload, seen *rollout.Workload, hasLostData bool) {
	ready, rerun := v.app.AppStatus().LastReady(seen.Label), w.Rerun(v.app)
	ranBefore := ready.Revision != "" && !render.IsOnceKey(ready.Revision) && !ready.Displaced && rerun == v.app.AppStatus().Reruns[w.Name]
	v.PassedOver[seen.Label] = v.beganWithRows(w) && rerun == "" && !hasLostData
	if ranBefore || v.PassedOver[seen.Label] {
		seen.ReadyRevision, seen.Displaced = seen.Revision, false
	}
}

// podRefusal is why a Job has been unable to make a pod, or "".
func (v *View) podRefusal(job *batchv1.Job) string {
	if !v.Snapshot.hasMadeNoPod(job) {
		return ""
	}
	// The pauses grow with the Job's age, so a lasting refusal costs next to nothing.
	v.recheck(v.Now.Add(max(v.Now.Sub(job.CreationTimestamp.Time), podlessPatience)))
	return v.Snapshot.PodRefusals[job.Name]
}

// wantedPodRevision is the revision of the pods of a job's wanted version, or "" if the spec has dropped the job.
func (v *View) wantedPodRevision(label string) string {
	if job := v.WantedJobs[label]; job != nil {
		return render.Revision(&job.Spec.Template.ObjectMeta)
	}
	return ""
}

func (v *View) jobs(w workload.Workload, wantedName string) (jobs []rollout.Job) {
	for _, job := range v.Snapshot.Jobs {
		if labelOf(job) == w.Label() {
			o := v.observationOfJob(w, job)
			state, lingers := o.JobState(job)
			jobs = append(jobs, rollout.Job{
				Name: job.Name, State: state, Lingers: lingers, StartedAt: o.RunningSince(), Revision: job.Labels[v1alpha1.LabelSetup], IsWanted: job.Name == wantedName,
			})
		}
	}
	return jobs
}

func (v *View) observationOfJob(w workload.Workload, job *batchv1.Job) diagnose.Observation {
	return v.observation(w, func(pod *corev1.Pod) bool { return isPodOf(job, pod) })
}
