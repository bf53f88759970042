package webpage

import (
	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// WithJobAdvice returns the message of a condition or an event. If that repeats a failed job's
// present message, whose advice needs kubectl, it has the advice for the page's reader instead.
func WithJobAdvice(app v1alpha1.App, message string, advice func(v1alpha1.WorkloadStatus) string) string {
	for _, entry := range app.AppStatus().Workloads {
		if entry.JobFailure != "" && entry.Message == message {
			name, _ := workload.NameOf(entry.Name)
			return workload.Shown(app, name) + ": " + entry.JobFailure + " " + advice(entry)
		}
	}
	return message
}
