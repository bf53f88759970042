package diagnose

import (
	"slices"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/model/workload"
)

// explainHeld rewrites the entry of each workload whose turn will not come, because one before it has failed. The entries are those of e.Wanted.
func (e Evidence) explainHeld(app v1alpha1.App, states []v1alpha1.WorkloadStatus) {
	hasFailed := func(entry v1alpha1.WorkloadStatus) bool { return status.PhaseOf(entry.Reason) == v1alpha1.PhaseFailed }
	if !slices.ContainsFunc(states, hasFailed) {
		return
	}
	order := workload.Order(e.Wanted)
	for i, w := range e.Wanted {
		before := order.Before(w.Label())
		failed := slices.IndexFunc(states, func(entry v1alpha1.WorkloadStatus) bool {
			return hasFailed(entry) && slices.Contains(before, entry.Name)
		})
		if failed < 0 || states[i].Detail != Waiting(w.Name).Detail {
			continue
		}
		text := "it does not start, because %s has failed."
		if seen := e.workload(w.Label()); seen.Deployment != nil && seen.Deployment.Available && seen.IsOutdated() {
			text = "its previous version still runs. The new one does not start, because %s has failed."
		}
		states[i] = found(v1alpha1.ReasonRollingOut, workload.Shown(app, w.Name), text, workload.Shown(app, e.Wanted[failed].Name)).entry(w.Label())
		states[i].Held = true
	}
}
