package report

import (
	"fmt"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/change"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// causeLines says why a preview is not ready. A request's readers may have no access to the cluster, so the way out leads through the console.
func (s Source) causeLines(key change.Key, preview *v1alpha1.PreviewApp) []string {
	ready := preview.Status.ReadyCondition()
	failed, found := failedJob(preview)
	if !found {
		return []string{"- Cause: " + code(ready.Reason+": "+withoutCommands(ready.Message))}
	}
	name := jobName(preview, failed)
	advice := "- To mend it, "
	if failed.JobHasLog {
		advice += fmt.Sprintf("[read the log of %s](%s/logs/%s) and ", code(name), s.page(key), failed.Name)
	}
	advice += fmt.Sprintf("push a commit. If the code is not at fault, [run the job again](%s)", s.page(key))
	lines := []string{"- Cause: " + code(fmt.Sprintf("%s: %s: %s", ready.Reason, name, failed.JobFailure)), advice}
	if preview.Status.Restore != nil {
		lines = append(lines, "- The job ran on a snapshot's data, so it may fail here although it passes on an empty database")
	}
	return lines
}

// failedJob finds the job, such as a migration, that keeps a preview from being ready.
func failedJob(preview *v1alpha1.PreviewApp) (v1alpha1.WorkloadStatus, bool) {
	i := slices.IndexFunc(preview.Status.Workloads, func(w v1alpha1.WorkloadStatus) bool {
		return w.Reason == v1alpha1.ReasonSetupFailed && w.JobFailure != ""
	})
	if i < 0 || preview.Status.ReadyCondition().Reason != v1alpha1.ReasonSetupFailed {
		return v1alpha1.WorkloadStatus{}, false
	}
	return preview.Status.Workloads[i], true
}

func jobName(preview *v1alpha1.PreviewApp, job v1alpha1.WorkloadStatus) string {
	name, _ := workload.NameOf(job.Name)
	return workload.Shown(preview, name)
}

// withoutCommands drops from a status message each sentence after the first that ends in a command for the cluster.
func withoutCommands(message string) string {
	sentences := strings.SplitAfter(message, ". ")
	rest := slices.DeleteFunc(sentences[1:], func(sentence string) bool { return strings.Contains(sentence, ": kubectl ") })
	return strings.TrimSpace(sentences[0] + strings.Join(rest, ""))
}
