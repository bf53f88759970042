package workload

import "neuralops.ca/preview-operator/api/v1alpha1"

// JobState is how far a job has come, in a word.
type JobState struct{ Name, State string }

func (j JobState) String() string { return j.Name + " " + j.State }

var jobStates = map[string]string{
	v1alpha1.ReasonAvailable: "done", v1alpha1.ReasonSettingUp: "running", v1alpha1.ReasonSetupFailed: "failed",
	v1alpha1.ReasonRollingOut: "waiting", v1alpha1.ReasonSleeping: "waiting", v1alpha1.ReasonWaitingForImage: "waiting",
	v1alpha1.ReasonWaitingForStorage: "waiting", v1alpha1.ReasonUnschedulable: "waiting",
}

// JobStates lists setup and the jobs, as a status has them.
func JobStates(status *v1alpha1.AppStatus) (jobs []JobState) {
	for _, w := range status.Workloads {
		if name, isJob := NameOf(w.Name); isJob {
			state, known := jobStates[w.Reason]
			if !known {
				state = "stuck"
			}
			jobs = append(jobs, JobState{name, state})
		}
	}
	return jobs
}
