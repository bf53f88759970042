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
	// The job that makes a dependency healthy, as by starting a replica set, must run again before that is ready.
	isUp := seen.IsReady() || seen.HasStarted && !seen.IsOutdated() && w.HealthCheck != nil && w.HealthCheck.Awaited
	switch {
	case seen.Completed || seen.HasSucceeded:
		// It keeps no data, so its next run loses none.
		if was := v.app.AppStatus().LastReady(w.Label()).Data; was != nil {
			v.Data[w.Label()] = &v1alpha1.DataStatus{Stores: []string{}, Loss: was.Loss}
		}
		return
	case isUp && w.OwnsData():
		for _, claim := range v.supports.ClaimsOf(w) {
			if slices.Contains(seen.Writes, claim.Name) {
				stores = append(stores, string(claim.UID))
			}
		}
	case isUp:
		for _, pod := range v.observationOf(w, v.Snapshot.Deployments[w.Label()]).Pods {
			for _, container := range pod.Status.ContainerStatuses {
				if container.Name == w.Name && (container.Ready || w.HealthCheck != nil && container.State.Running != nil) {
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

// lossesBefore identifies the last loss of data of each dependency that a workload comes after. One that ends runs again for each new one.
func (v *View) lossesBefore(w workload.Workload) (losses []string) {
	before := v.order.Before(w.Label())
	// A seed would add its rows a second time if it ran again for a cache that has restarted beside its database.
	if lasting := slices.DeleteFunc(slices.Clone(before), func(label string) bool { return !v.ownsData(label) }); w.RunsOnce && len(lasting) > 0 {
		before = lasting
	}
	for _, label := range before {
		data, isObserved := v.Data[label]
		if !isObserved && w.Role == workload.Dependency {
			data = v.app.AppStatus().LastReady(label).Data // The spec lists that dependency after this one.
		}
		if data != nil && data.Loss != "" {
			losses = append(losses, data.Loss)
		}
	}
	slices.Sort(losses)
	return losses
}

func (v *View) ownsData(label string) bool {
	return slices.ContainsFunc(v.Wanted, func(w workload.Workload) bool { return w.Label() == label && w.OwnsData() })
}

// NewLosses has a message for each dependency that this pass has found without its data.
func (v *View) NewLosses() (messages []string) {
	if v.Paused {
		return nil // The status records a loss only once the app starts again.
	}
	for _, w := range v.Wanted {
		was, is := v.app.AppStatus().LastReady(w.Label()).Data, v.Data[w.Label()]
		if is != nil && is.LostAt != nil && is.LostAt.Time.Equal(v.Now.Truncate(time.Second)) && (was == nil || was.Loss != is.Loss) {
			messages = append(messages, diagnose.StartedEmpty(w, is))
		}
	}
	return messages
}
