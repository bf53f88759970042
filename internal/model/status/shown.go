package status

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// StateOf is the word that people are shown for a workload's state.
func StateOf(entry v1alpha1.WorkloadStatus) string {
	switch {
	case entry.Completed:
		return "Completed"
	case entry.PassedOver:
		return "PassedOver"
	case entry.Held:
		return "Held"
	case entry.Unhealthy && entry.Reason == v1alpha1.ReasonAvailable:
		return "Unhealthy"
	default:
		return entry.Reason
	}
}

// JobPassedOver is shown in place of JobDone for a job with when: Empty that had no need to run.
const JobPassedOver Progress = "passed over"

// ShownJobs is Jobs, with the names that people know.
func ShownJobs(app v1alpha1.App) []Job {
	jobs := Jobs(app)
	for i, job := range jobs {
		jobs[i].Name = workload.Shown(app, job.Name)
		if Workload(app, job.Name+v1alpha1.JobSuffix).PassedOver {
			jobs[i].State = JobPassedOver
		}
	}
	return jobs
}

// Shown returns a copy with the names that people know. Of and Served do not work on that.
func (c Commits) Shown(app v1alpha1.App) Commits {
	shown := slices.Clone(c)
	for i, w := range shown {
		shown[i].Name = workload.Shown(app, w.Name)
	}
	return shown
}
