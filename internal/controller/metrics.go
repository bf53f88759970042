package controller

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/utils/clock"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/lifecycle"
	"neuralops.ca/preview-operator/internal/settings"
)

// No metric has a label for each preview.
var (
	timeToReady = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
		Name: "preview_time_to_ready_seconds", Help: "Time from a preview's creation until it was first Ready.",
		Buckets: []float64{2, 5, 10, 20, 30, 60, 120, 300, 600, 1800},
	})
	expiryLateness = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
		Name: "preview_expiry_lateness_seconds", Help: "Time from a preview's deadline until it was recorded as Expired.",
		Buckets: []float64{.01, .05, .25, 1, 5, 15, 60, 300, 3600},
	})
	repairs = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "preview_repairs_total", Help: "Children restored after someone changed or deleted them.",
	}, []string{"kind"})
	forgeErrors = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "preview_forge_errors_total", Help: "Polls and reports that a forge failed or refused.",
	}, []string{"source", "reason"})
	forgeRemaining = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "preview_forge_rate_limit_remaining", Help: "Requests left in the forge's rate limit, where it tells.",
	}, []string{"source"})

	byPhase = prometheus.NewDesc("preview_apps", "PreviewApps by phase.", []string{"phase"}, nil)
	overdue = prometheus.NewDesc("preview_apps_overdue", "PreviewApps past their deadline whose children have not all been deleted.", nil, nil)
	unclean = prometheus.NewDesc("preview_apps_cleanup_failing", "Expired PreviewApps with a child that cannot be deleted.", nil, nil)
	polling = prometheus.NewDesc("preview_source_ready", "Whether a PreviewSource's Ready condition is true.", []string{"source"}, nil)
)

func measureStart(before, after v1alpha1.App, now time.Time) {
	if after.AppKind() == v1alpha1.KindPreviewApp && before.AppStatus().Image == "" && after.AppStatus().Image != "" {
		timeToReady.Observe(now.Sub(after.GetCreationTimestamp().Time).Seconds())
	}
}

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
		if reason == v1alpha1.ReasonReconcileFailed && lifecycle.Expired(preview) {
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
