package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// podlessRecheck is how often a Job without a pod has its events read.
const podlessRecheck = 3 * time.Second

func (r *Reconciler) observeJob(ctx context.Context, v *view, w workload.Workload) (rollout.Workload, error) {
	want := v.renderer.Job(w, v.lossesBefore(w)...)
	v.wanted[w.Label()] = want
	ready := v.app.AppStatus().LastReady(w.Label())
	seen := rollout.Workload{
		Label: w.Label(), After: v.graph.Before(w.Label()), IsJob: true, Sleeps: true, Writes: workload.WrittenClaims(&want.Spec.Template.Spec),
		Revision: want.Labels[v1alpha1.LabelSetup], ReadyRevision: ready.Revision,
	}
	v.count(&seen, w)
	seen.Jobs = v.jobs(w, want.Name)
	seen.Displaced = ready.Displaced || slices.ContainsFunc(seen.Jobs, func(job rollout.Job) bool { return job.Revision != ready.Revision })
	job, refusal := cmp.Or(v.job(want.Name), want), ""
	o := v.observationOfJob(w, job)
	if job != want && !seen.IsReady() {
		var err error
		if refusal, err = r.podRefusal(ctx, v, job, o); err != nil {
			return seen, err
		}
	}
	finding := o.Job(job, refusal)
	seen.Health, seen.StartedAt = v.diagnosed(o, finding), job.CreationTimestamp.Time
	// The Job goes as a whole: deleting only its pod would count as a failure.
	if job != want && (len(finding.Stuck) > 0 || seen.Health == rollout.Crashing) {
		seen.Stuck = []rollout.Stuck{{Name: job.Name, Created: job.CreationTimestamp.Time}}
	}
	return seen, nil
}

// revisionOfJobPod is that of the pods of a job's wanted version, or "" if the spec has dropped the job.
func (v *view) revisionOfJobPod(label string) string {
	if job, isWanted := v.wanted[label].(*batchv1.Job); isWanted {
		return render.Revision(&job.Spec.Template.ObjectMeta)
	}
	return ""
}

func (v *view) jobsOf(label string) (jobs []*batchv1.Job) {
	for _, child := range v.children {
		if job, isJob := child.(*batchv1.Job); isJob && job.Labels[v1alpha1.LabelWorkload] == label {
			jobs = append(jobs, job)
		}
	}
	return jobs
}

func (v *view) job(name string) *batchv1.Job {
	for _, child := range v.children {
		if job, isJob := child.(*batchv1.Job); isJob && job.Name == name {
			return job
		}
	}
	return nil
}

func (v *view) jobs(w workload.Workload, wantedName string) (jobs []rollout.Job) {
	for _, job := range v.jobsOf(w.Label()) {
		o := v.observationOfJob(w, job)
		state, lingers := o.JobState(job)
		jobs = append(jobs, rollout.Job{
			Name: job.Name, State: state, Lingers: lingers, StartedAt: o.RunningSince(), Revision: job.Labels[v1alpha1.LabelSetup], IsWanted: job.Name == wantedName,
		})
	}
	return jobs
}

func (v *view) observationOfJob(w workload.Workload, job *batchv1.Job) diagnose.Observation {
	return v.observation(w, func(pod *corev1.Pod) bool {
		return job != nil && job.UID != "" && pod.Labels[batchv1.ControllerUidLabel] == string(job.UID)
	})
}

// podRefusal returns why a Job has been unable to make a pod, which only its events tell.
func (r *Reconciler) podRefusal(ctx context.Context, v *view, job *batchv1.Job, o diagnose.Observation) (string, error) {
	if len(o.Pods) > 0 || job.Status.Active+job.Status.Failed+job.Status.Succeeded > 0 || len(job.Status.Conditions) > 0 {
		return "", nil
	}
	// The pauses grow with the Job's age, so a lasting refusal costs next to nothing.
	age := v.Now.Sub(job.CreationTimestamp.Time)
	v.recheck(v.Now.Add(max(age, podlessRecheck)))
	if age < podlessRecheck {
		return "", nil
	}
	var list corev1.EventList
	err := r.Live.List(ctx, &list, client.InNamespace(job.Namespace), client.MatchingFields{"involvedObject.uid": string(job.UID), "reason": "FailedCreate"})
	if err != nil || len(list.Items) == 0 {
		return "", err
	}
	return slices.MaxFunc(list.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) }).Message, nil
}
