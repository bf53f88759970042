package status

import (
	"cmp"
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// Progress is how far a job has come, in the word that people are shown.
type Progress string

// The progress of a job. JobStuck means that it cannot start until someone mends something.
const (
	JobWaiting Progress = "waiting"
	JobRunning Progress = "running"
	JobDone    Progress = "done"
	JobFailed  Progress = "failed"
	JobStuck   Progress = "stuck"
)

// Ended reports whether the job has run to its end, well or badly.
func (p Progress) Ended() bool { return p == JobDone || p == JobFailed }

var progressByReason = map[string]Progress{
	v1alpha1.ReasonAvailable: JobDone, v1alpha1.ReasonSettingUp: JobRunning, v1alpha1.ReasonSetupFailed: JobFailed,
	v1alpha1.ReasonRollingOut: JobWaiting, v1alpha1.ReasonSleeping: JobWaiting, v1alpha1.ReasonWaitingForImage: JobWaiting,
	v1alpha1.ReasonWaitingForStorage: JobWaiting, v1alpha1.ReasonUnschedulable: JobWaiting, v1alpha1.ReasonNodeLost: JobWaiting,
}

// Job is setup or a job, with its progress.
type Job struct {
	Name  string
	State Progress
}

func (j Job) String() string { return j.Name + " " + string(j.State) }

// Jobs lists setup and the jobs as the status has them. It does not read the spec.
func Jobs(app v1alpha1.App) (jobs []Job) {
	for _, w := range app.AppStatus().Workloads {
		if name, isJob := workload.NameOf(w.Name); isJob {
			jobs = append(jobs, Job{name, cmp.Or(progressByReason[w.Reason], JobStuck)})
		}
	}
	return jobs
}

// JobState returns a job's or a check's progress. It is JobWaiting until the manager has seen the present spec and the last request to run the job.
func JobState(app v1alpha1.App, name string) Progress {
	if check, found := Check(app, name); found {
		return progressByCheckPhase[check.Phase]
	}
	for _, job := range Jobs(app) {
		if job.Name == name && Current(app) && !rerunPending(app, name) {
			return job.State
		}
	}
	return JobWaiting
}

// RunLabel returns the label of the workload that a rerun of this name means. A job wins over another workload of its name.
func RunLabel(app v1alpha1.App, name string) string {
	for _, w := range workload.All(app.AppSpec()) {
		if w.Name == name && w.IsJob() {
			return w.Label()
		}
	}
	return name
}

// RunState is JobState for a job or a check. For another workload it returns the progress of the attempt to start its new version.
func RunState(app v1alpha1.App, name string) Progress {
	if RunLabel(app, name) != name {
		return JobState(app, name)
	}
	switch _, rolledBack := app.AppStatus().FailedVersion(name); {
	case !Current(app) || rerunPending(app, name):
		return JobWaiting
	case rolledBack && !app.AppStatus().Interrupted: // An attempt lasts until the previous version is back.
		return JobFailed
	case app.AppStatus().Phase == v1alpha1.PhaseReady || Workload(app, name).Reason == v1alpha1.ReasonAvailable:
		return JobDone
	default:
		return JobRunning
	}
}

// AwaitsRerun reports whether the manager has yet to see some request to run a workload again.
func AwaitsRerun(app v1alpha1.App) bool {
	return slices.ContainsFunc(workload.All(app.AppSpec()), func(w workload.Workload) bool { return rerunPending(app, w.Name) })
}

func rerunPending(app v1alpha1.App, name string) bool {
	return workload.Workload{Name: name}.Rerun(app) != app.AppStatus().Reruns[name]
}
