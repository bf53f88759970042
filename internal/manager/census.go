package manager

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/model/lifecycle"
	"neuralops.ca/preview-operator/internal/model/status"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// No metric has a label for each preview.
var (
	byPhase = prometheus.NewDesc("preview_apps", "PreviewApps by phase.", []string{"phase"}, nil)
	overdue = prometheus.NewDesc("preview_apps_overdue", "PreviewApps past their deadline whose children have not all been deleted.", nil, nil)
	unclean = prometheus.NewDesc("preview_apps_cleanup_failing", "Expired PreviewApps with a child that cannot be deleted.", nil, nil)
	polling = prometheus.NewDesc("preview_source_ready", "Whether a PreviewSource's Ready condition is true.", []string{"source"}, nil)
)

// Census counts what the cache holds at each scrape, so its gauges are right even if no reconciler runs.
type Census struct {
	Cache    client.Reader
	Settings settings.Settings
	Clock    clock.PassiveClock
}

// Describe implements prometheus.Collector.
func (c Census) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range []*prometheus.Desc{byPhase, overdue, unclean, polling} {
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
	phases, late, failing := map[v1alpha1.Phase]int{}, 0, 0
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
	}
	phases[v1alpha1.PhaseProvisioning] += phases[""]
	for _, phase := range []v1alpha1.Phase{
		v1alpha1.PhaseProvisioning, v1alpha1.PhaseReady, v1alpha1.PhaseSleeping, v1alpha1.PhaseFailed, v1alpha1.PhaseExpired,
	} {
		gauge(byPhase, phases[phase], string(phase))
	}
	gauge(overdue, late)
	gauge(unclean, failing)
	for _, source := range sources.Items {
		ready := 0
		if meta.IsStatusConditionTrue(source.Status.Conditions, v1alpha1.ConditionReady) {
			ready = 1
		}
		gauge(polling, ready, source.Name)
	}
}
