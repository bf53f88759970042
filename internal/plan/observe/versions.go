package observe

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/plan/render"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// passingFailureRetry is how long a version stays away after a failure that others can mend, such as a full quota.
const passingFailureRetry = 5 * time.Minute

// observeFailedVersions finds the failures on record that still hold. A version that has given way is tried
// again when anything about the app's pods changes, when another workload's new version is ready, or when someone asks.
func (v *View) observeFailedVersions() {
	for _, w := range v.Workloads[:len(v.Wanted)] {
		if w.IsReady() {
			w.ReadyRevision = w.Revision
		}
		v.ReadyRevisions = append(v.ReadyRevisions, w.ReadyRevision)
	}
	for i, w := range v.Wanted {
		failure, found := v.app.AppStatus().FailedVersion(w.Label())
		if !found || failure.Attempt != v.Attempt(v.app, w) {
			continue
		}
		mayPass := failure.Reason == v1alpha1.ReasonWaitingForImage || failure.Reason == v1alpha1.ReasonQuotaExceeded || failure.Reason == v1alpha1.ReasonUnschedulable
		// Each try puts sleep off, so tries with no visitor would keep the app awake for ever.
		if mayPass && (v.Sleep.Visited || v.Sleep.Asleep && !v.Sleep.Trying) {
			retry := failure.Time.Add(passingFailureRetry)
			if !v.Now.Before(retry) {
				continue
			}
			v.recheck(retry)
		}
		v.Workloads[i].GaveWayAt = failure.Time.Time
	}
}

// observeServing notes the revision that answers for each Deployment, where its pods tell more than the status has recorded.
func (v *View) observeServing() {
	for _, w := range v.Workloads {
		var started, ready []string
		for _, pod := range v.Snapshot.Pods {
			if w.IsJob || labelOf(pod) != w.Label || pod.Status.Phase != corev1.PodRunning || v.Snapshot.isTerminating(pod) {
				continue
			}
			started = append(started, render.Revision(&pod.ObjectMeta))
			if slices.ContainsFunc(pod.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.Name == w.Label && c.Ready }) {
				ready = append(ready, render.Revision(&pod.ObjectMeta))
			}
		}
		// The oldest pod is first, and its version keeps the Service until it stops.
		if revisions := append(ready, started...); len(revisions) > 0 && (w.Deployment == nil || !w.Deployment.Complete) {
			v.Serving[w.Label] = revisions[0]
		}
	}
}

// keepRevisionsInUse adds, to the records of the wanted revisions, those of the ones that run or were last ready. A spec may go back to them.
func (v *View) keepRevisionsInUse() {
	for _, old := range v.app.AppStatus().Revisions {
		isInUse := slices.ContainsFunc(v.Workloads, func(w rollout.Workload) bool {
			return w.ReadyRevision == old.Revision || w.Deployment != nil && w.Deployment.Revision == old.Revision
		})
		if isInUse && !slices.ContainsFunc(v.Revisions, func(record v1alpha1.RevisionRecord) bool { return record.Revision == old.Revision }) {
			v.Revisions = append(v.Revisions, old)
		}
	}
}
