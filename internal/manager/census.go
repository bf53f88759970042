package manager

import (
	"cmp"
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/plan/snapshots"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// No metric has a label for each preview.
var (
	byPhase = prometheus.NewDesc("preview_apps", "PreviewApps by phase.", []string{"phase"}, nil)
	overdue = prometheus.NewDesc("preview_apps_overdue", "PreviewApps past their deadline whose children have not all been deleted.", nil, nil)
	unclean = prometheus.NewDesc("preview_apps_cleanup_failing", "Expired PreviewApps with a child that cannot be deleted.", nil, nil)
	polling = prometheus.NewDesc("preview_source_ready", "Whether a PreviewSource's Ready condition is true.", []string{"source"}, nil)

	restoring        = prometheus.NewDesc("preview_apps_restoring", "PreviewApps that do not have all of their snapshot's data yet.", nil, nil)
	snapshotsByPhase = prometheus.NewDesc("preview_snapshots", "PreviewSnapshots by phase.", []string{"phase"}, nil)
	snapshotBytes    = prometheus.NewDesc("preview_snapshots_bytes", "The data in all PreviewSnapshots that are Ready.", nil, nil)
	snapshotsOverdue = prometheus.NewDesc("preview_snapshots_overdue", "PreviewSnapshots that have failed or are past their deadline, and still have children.", nil, nil)
	unfetchable      = prometheus.NewDesc("preview_snapshots_unfetchable", "PreviewSnapshots that a preview waits for, and whose store cannot start.", nil, nil)
)

// Census counts what the cache holds at each scrape, so its gauges are right even if no reconciler runs.
type Census struct {
	Cache    client.Reader
	Settings settings.Settings
	Clock    clock.PassiveClock
}

// Describe implements prometheus.Collector.
func (c Census) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{byPhase, overdue, unclean, polling, restoring, snapshotsByPhase, snapshotBytes, snapshotsOverdue, unfetchable} {
		descriptions <- description
	}
}

// Collect implements prometheus.Collector. It gives nothing until the cache is filled.
func (c Census) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	var previews v1alpha1.PreviewAppList
	var sources v1alpha1.PreviewSourceList
	if c.Cache.List(ctx, &previews, client.UnsafeDisableDeepCopy) != nil || c.Cache.List(ctx, &sources, client.UnsafeDisableDeepCopy) != nil {
		return
	}
	gauge := func(description *prometheus.Desc, value int, labels ...string) {
		out <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(value), labels...)
	}
	phases, late, failing, waiting := map[v1alpha1.Phase]int{}, 0, 0, 0
	for i := range previews.Items {
		preview := &previews.Items[i]
		phases[preview.Status.Phase]++
		reason := preview.Status.ReadyCondition().Reason
		if reason != v1alpha1.ReasonExpired && lifecycle.Ended(preview, c.Settings.MaxLifetime, c.Clock.Now()) {
			late++
		}
		if reason == v1alpha1.ReasonReconcileFailed && status.Expired(preview) {
			failing++
		}
		if restore := preview.Status.Restore; restore != nil && !restore.Done && !status.Expired(preview) {
			waiting++
		}
	}
	phases[v1alpha1.PhaseProvisioning] += phases[""]
	for _, phase := range []v1alpha1.Phase{
		v1alpha1.PhaseProvisioning, v1alpha1.PhaseReady, v1alpha1.PhaseSleeping, v1alpha1.PhaseFailed, v1alpha1.PhaseExpired,
	} {
		gauge(byPhase, phases[phase], string(phase))
	}
	gauge(overdue, late)
	gauge(unclean, failing)
	gauge(restoring, waiting)
	c.collectSnapshots(ctx, gauge)
	for _, source := range sources.Items {
		ready := 0
		if meta.IsStatusConditionTrue(source.Status.Conditions, v1alpha1.ConditionReady) {
			ready = 1
		}
		gauge(polling, ready, source.Name)
	}
}

func (c Census) collectSnapshots(ctx context.Context, gauge func(description *prometheus.Desc, value int, labels ...string)) {
	var all v1alpha1.PreviewSnapshotList
	if c.Cache.List(ctx, &all, client.UnsafeDisableDeepCopy) != nil {
		return
	}
	phases, bytes, late, blocked := map[v1alpha1.SnapshotPhase]int{}, 0, 0, 0
	for i := range all.Items {
		snapshot := &all.Items[i]
		recorded := &snapshot.Status
		phases[cmp.Or(recorded.Phase, v1alpha1.SnapshotPending)]++
		for _, volume := range recorded.Volumes {
			if recorded.Phase == v1alpha1.SnapshotReady {
				bytes += int(volume.Bytes)
			}
		}
		if len(recorded.Children) > 0 && (snapshots.IsOver(snapshot) || recorded.ExpiresAt != nil && !c.Clock.Now().Before(recorded.ExpiresAt.Time)) {
			late++
		}
		if recorded.StoreProblem != "" {
			blocked++
		}
	}
	for _, phase := range []v1alpha1.SnapshotPhase{v1alpha1.SnapshotPending, v1alpha1.SnapshotReady, v1alpha1.SnapshotFailed, v1alpha1.SnapshotExpired} {
		gauge(snapshotsByPhase, phases[phase], string(phase))
	}
	gauge(snapshotBytes, bytes)
	gauge(snapshotsOverdue, late)
	gauge(unfetchable, blocked)
}
