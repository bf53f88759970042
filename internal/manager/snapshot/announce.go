package snapshot

import (
	"fmt"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/events"
)

var (
	durationBuckets = []float64{2, 5, 10, 20, 30, 60, 120, 300, 600, 1800, 3600}

	timeToReady = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
		Name: "preview_snapshot_seconds", Help: "Time from a snapshot's creation until it was Ready.", Buckets: durationBuckets,
	})
	timeToRestore = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
		Name: "preview_restore_seconds", Help: "Time from a preview's creation until it had all of a snapshot's data.", Buckets: durationBuckets,
	})
	failures = promauto.With(metrics.Registry).NewCounter(prometheus.CounterOpts{Name: "preview_snapshot_failures_total", Help: "Snapshots that have failed."})
)

// announceChanges sends the events, and counts the metrics, that follow from a status that has just been written.
func (r *Reconciler) announceChanges(before, after *v1alpha1.PreviewSnapshot) {
	was, is := &before.Status, &after.Status
	switch ready := is.ReadyCondition(); {
	case is.Phase == was.Phase && ready.Reason == was.ReadyCondition().Reason:
	case is.Phase == v1alpha1.SnapshotFailed:
		failures.Inc()
		r.Events.Warn(after, ready.Reason, ready.Message)
	case is.Phase == v1alpha1.SnapshotReady:
		timeToReady.Observe(r.Clock.Since(after.CreationTimestamp.Time).Seconds())
		fallthrough
	default:
		r.Events.Normal(after, ready.Reason, ready.Message)
	}
	if is.StoreProblem != "" && was.StoreProblem == "" {
		r.Events.Warn(after, events.StoreUnavailable, is.StoreProblem)
	}
}

func (r *Reconciler) announceRepairs(snapshot *v1alpha1.PreviewSnapshot, pass *converge.Pass) {
	for _, child := range pass.Repaired {
		r.Events.Normal(snapshot, events.Repaired, fmt.Sprintf("Restored %s %s, which had been changed or deleted.", child.Kind, child.Name))
	}
	for _, child := range pass.Contested {
		r.Events.Warn(snapshot, events.RepairsSlowed, fmt.Sprintf(
			"Something keeps changing %s %s, so it is now repaired once in %s. Look for another controller.", child.Kind, child.Name, converge.RepairInterval))
	}
}

// countRestore counts a preview that has just got all of its data.
func (r *Reconciler) countRestore(before, after *v1alpha1.PreviewApp) {
	if was, is := before.Status.Restore, after.Status.Restore; is != nil && is.Done && (was == nil || !was.Done) {
		timeToRestore.Observe(r.Clock.Since(after.CreationTimestamp.Time).Seconds())
	}
}
