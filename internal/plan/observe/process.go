package observe

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// runOf identifies what, beside a new version, has a completed workload run again. It is "" while nothing of the kind has happened.
func (v *View) runOf(w workload.Workload) string {
	if w.OnSuccess != v1alpha1.OnSuccessComplete {
		return ""
	}
	if causes := append(v.lossesBefore(w), w.Rerun(v.app)); len(causes) > 1 || causes[0] != "" {
		return render.Hash(causes)
	}
	return ""
}

// observeRecordedCompletion notes whether the last ready version has completed, and need not run again.
// Once that no longer holds, the version counts as one that has never run. So it waits for its turn again, and nothing gives way to it.
func (v *View) observeRecordedCompletion(w workload.Workload, seen *rollout.Workload) {
	completion := v.app.AppStatus().LastReady(seen.Label).Completion
	if completion == nil {
		return
	}
	isDisplaced := seen.Deployment != nil && seen.Deployment.Revision != seen.ReadyRevision
	isDue := !seen.Retired && !v.Refused && !seen.IsOutdated() && (w.OnSuccess != v1alpha1.OnSuccessComplete || completion.Run != v.runOf(w))
	// The pod that has exited must go first, or its exit would count for the next run too.
	hasPod := slices.ContainsFunc(v.Snapshot.Pods, func(pod *corev1.Pod) bool { return pod.Name == completion.Pod && !v.Snapshot.isTerminating(pod) })
	if isDisplaced || isDue && !hasPod {
		seen.ReadyRevision = ""
		return
	}
	seen.Completed, seen.RunsAgain, v.Completions[seen.Label] = true, isDue, completion
}

// observeProcess notes how the program in the pods of a Deployment's present template has started, ended or fared in its check.
func (v *View) observeProcess(o diagnose.Observation, seen *rollout.Workload) {
	seen.HasStarted = o.HasStarted()
	if pod := o.Succeeded(); pod != "" && !seen.Completed && seen.Deployment.Replicas > 0 {
		if seen.HasSucceeded = true; o.OnSuccess == v1alpha1.OnSuccessComplete {
			v.Completions[seen.Label] = &v1alpha1.Completion{Run: v.runOf(o.Workload), Pod: pod}
		}
	}
	for _, pod := range o.Pods {
		if until := o.UnhealthyUntil(pod, v.Snapshot.FailedProbes[pod.UID]); !until.IsZero() {
			v.UnhealthyPods[seen.Label] = pod.Name
			v.recheck(until)
			break
		}
	}
}
