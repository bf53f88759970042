package observe

import (
	"fmt"
	"slices"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/workload"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
	"neuralops.ca/preview-operator/internal/plan/rollout"
)

// observeData notes where a dependency that is ready keeps its data: in its claims, or else in one run of its container.
func (v *View) observeData(w workload.Workload, seen *rollout.Workload) {
	var stores []string
	if seen.IsReady() && w.OwnsData() {
		for _, claim := range v.supports.ClaimsOf(w) {
			if slices.Contains(seen.Writes, claim.Name) {
				stores = append(stores, string(claim.UID))
			}
		}
	} else if seen.IsReady() {
		for _, pod := range v.observationOf(w, v.Snapshot.Deployments[w.Label()]).Pods {
			for _, container := range pod.Status.ContainerStatuses {
				if container.Name == w.Name && container.Ready {
					stores = []string{fmt.Sprint(pod.UID, "/", container.RestartCount)}
				}
			}
		}
	}
	var dropped []v1alpha1.ReadyRevision
	for _, ready := range v.app.AppStatus().ReadyRevisions {
		if !slices.ContainsFunc(v.Wanted, func(other workload.Workload) bool { return other.Label() == ready.Name }) {
			dropped = append(dropped, ready)
		}
	}
	v.Data[w.Label()] = diagnose.FollowData(v.app.AppStatus().LastReady(w.Label()), dropped, stores, v.Now)
}

// lossesBefore identifies the last loss of data of each dependency that a job comes after. The job runs again for each new one.
func (v *View) lossesBefore(job workload.Workload) (losses []string) {
	for _, label := range v.order.Before(job.Label()) {
		if data := v.Data[label]; data != nil && data.Loss != "" {
			losses = append(losses, data.Loss)
		}
	}
	slices.Sort(losses)
	return losses
}

// NewLosses has a message for each dependency that this pass has found without its data.
func (v *View) NewLosses() (messages []string) {
	for _, w := range v.Wanted {
		was, is := v.app.AppStatus().LastReady(w.Label()).Data, v.Data[w.Label()]
		if is != nil && is.LostAt != nil && is.LostAt.Time.Equal(v.Now.Truncate(time.Second)) && (was == nil || was.Loss != is.Loss) {
			messages = append(messages, diagnose.StartedEmpty(w, is))
		}
	}
	return messages
}
