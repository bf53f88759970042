package app

import (
	"context"
	"slices"
	"time"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/diagnose"
	"neuralops.ca/preview-operator/internal/render"
	"neuralops.ca/preview-operator/internal/workload"
)

// podlessRecheck is how often a Job without a pod has its events read.
const podlessRecheck = 3 * time.Second

// setUp runs the setup Job unless the rollout is held, and reports whether setup is done.
func (r *rollout) setUp(ctx context.Context, w workload.Workload) bool {
	key := render.SetupKey(r.app.AppSpec())
	children, err := r.Writer.Children(ctx, r.app)
	r.fail(w, false, err)
	jobs := slices.DeleteFunc(children, func(child client.Object) bool {
		job, isJob := child.(*batchv1.Job)
		if isJob && job.Labels[v1alpha1.LabelSetup] == key && diagnose.JobEnded(job, batchv1.JobComplete) {
			r.completedSetup = key
		}
		return !isJob
	})
	switch {
	case r.completedSetup == key:
		r.note(w, diagnose.Available())
	case r.held || err != nil:
		r.note(w, diagnose.Waiting(w.Name))
	default:
		r.runSetup(ctx, w, jobs)
	}
	return r.completedSetup == key
}

func (r *rollout) runSetup(ctx context.Context, w workload.Workload, jobs []client.Object) {
	want := r.render.Job(w)
	superseded := slices.DeleteFunc(slices.Clone(jobs), func(job client.Object) bool { return job.GetName() == want.Name })
	started := len(superseded) < len(jobs)
	r.fail(w, false, r.Writer.Delete(ctx, superseded...))
	observation := r.observation(w, &want.Spec.Template)
	if !started && (r.setupRunning() || !r.confirmed(ctx, w)) {
		r.note(w, observation.Job(want, ""))
		return
	}
	child, err := r.pass.Ensure(ctx, want)
	r.fail(w, true, err)
	job, exists := child.(*batchv1.Job)
	if !exists || r.Writer.IsTerminating(job) {
		r.note(w, observation.Job(want, ""))
		return
	}
	finding := observation.Job(job, r.podRefusal(ctx, w, job, observation))
	r.note(w, finding)
	if len(finding.Stuck) > 0 {
		// Deleting only the pod would count as a failure of the Job.
		r.retryPull(ctx, w, job)
	}
}

// setupRunning reports whether an earlier Job's pod has yet to stop. Two migrations must not overlap.
func (r *rollout) setupRunning() bool {
	return slices.ContainsFunc(r.pods, func(pod corev1.Pod) bool {
		return pod.Labels[v1alpha1.LabelWorkload] == v1alpha1.WorkloadSetup && pod.Status.Phase == corev1.PodRunning
	})
}

// confirmed asks the API server whether the app is as the cache has it. An older status could lack a setup's success.
func (r *rollout) confirmed(ctx context.Context, w workload.Workload) bool {
	latest, _ := r.app.DeepCopyObject().(client.Object)
	err := r.Live.Get(ctx, client.ObjectKeyFromObject(latest), latest)
	r.fail(w, false, client.IgnoreNotFound(err))
	same := err == nil && latest.GetResourceVersion() == r.app.GetResourceVersion()
	r.raced = r.raced || !same && client.IgnoreNotFound(err) == nil
	return same
}

// podRefusal returns why a Job has been unable to make a pod, which only its events tell.
func (r *rollout) podRefusal(ctx context.Context, w workload.Workload, job *batchv1.Job, observation diagnose.Observation) string {
	if len(observation.Pods) > 0 || job.Status.Active+job.Status.Failed+job.Status.Succeeded > 0 || len(job.Status.Conditions) > 0 {
		return ""
	}
	// The pauses grow with the Job's age, so a lasting refusal costs next to nothing.
	age := r.now.Sub(job.CreationTimestamp.Time)
	r.recheck(r.now.Add(max(age, podlessRecheck)))
	if age < podlessRecheck {
		return ""
	}
	var events corev1.EventList
	r.fail(w, false, r.Live.List(ctx, &events, client.InNamespace(job.Namespace),
		client.MatchingFields{"involvedObject.uid": string(job.UID), "reason": "FailedCreate"}))
	if len(events.Items) == 0 {
		return ""
	}
	return slices.MaxFunc(events.Items, func(a, b corev1.Event) int { return a.LastTimestamp.Compare(b.LastTimestamp.Time) }).Message
}
