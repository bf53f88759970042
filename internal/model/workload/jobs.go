package workload

import (
	"cmp"
	"fmt"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// How far a job can have come.
const (
	JobWaiting = "waiting"
	JobRunning = "running"
	JobDone    = "done"
	JobFailed  = "failed"
	JobStuck   = "stuck"
)

// JobState is how far a job has come, in a word.
type JobState struct{ Name, State string }

func (j JobState) String() string { return j.Name + " " + j.State }

var jobStates = map[string]string{
	v1alpha1.ReasonAvailable: JobDone, v1alpha1.ReasonSettingUp: JobRunning, v1alpha1.ReasonSetupFailed: JobFailed,
	v1alpha1.ReasonRollingOut: JobWaiting, v1alpha1.ReasonSleeping: JobWaiting, v1alpha1.ReasonWaitingForImage: JobWaiting,
	v1alpha1.ReasonWaitingForStorage: JobWaiting, v1alpha1.ReasonUnschedulable: JobWaiting,
}

// JobStates lists setup and the jobs, as a status has them.
func JobStates(status *v1alpha1.AppStatus) (jobs []JobState) {
	for _, w := range status.Workloads {
		if name, isJob := NameOf(w.Name); isJob {
			state, known := jobStates[w.Reason]
			if !known {
				state = JobStuck
			}
			jobs = append(jobs, JobState{name, state})
		}
	}
	return jobs
}

// Rerun is the last request to run a job again, or to try a version again that has given way, or "". The status remembers it, so that losing the annotation runs nothing.
func (w Workload) Rerun(app v1alpha1.App) string {
	return cmp.Or(fmt.Sprintf("%.64s", app.GetAnnotations()[v1alpha1.AnnotationRerunPrefix+w.Name]), app.AppStatus().Reruns[w.Name])
}
