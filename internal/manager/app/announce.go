package app

import (
	"fmt"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/plan/diagnose"
)

var (
	timeToReady = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
		Name: "preview_time_to_ready_seconds", Help: "Time from a preview's creation until it was first Ready.",
		Buckets: []float64{2, 5, 10, 20, 30, 60, 120, 300, 600, 1800},
	})
	repairs = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "preview_repairs_total", Help: "Children restored after someone changed or deleted them.",
	}, []string{"kind"})
)

func measureStart(before, after v1alpha1.App, now time.Time) {
	if after.AppKind() == v1alpha1.KindPreviewApp && before.AppStatus().Image == "" && after.AppStatus().Image != "" {
		timeToReady.Observe(now.Sub(after.GetCreationTimestamp().Time).Seconds())
	}
}

// announceTransition announces a new reason. That an app starts to roll out is no news.
func (r *Reconciler) announceTransition(before, after v1alpha1.App) {
	ready := after.AppStatus().ReadyCondition()
	switch {
	case ready.Reason == before.AppStatus().ReadyCondition().Reason, ready.Reason == v1alpha1.ReasonRollingOut:
	case after.AppStatus().Phase == v1alpha1.PhaseFailed:
		r.Events.Warn(after, ready.Reason, ready.Message)
	default:
		r.Events.Normal(after, ready.Reason, ready.Message)
	}
}

// announceLosses announces each dependency that has just been found without its data.
func (r *Reconciler) announceLosses(v *view) {
	for _, w := range v.Wanted {
		was, is := v.app.AppStatus().LastReady(w.Label()).Data, v.Data[w.Label()]
		if is != nil && is.LostAt != nil && is.LostAt.Time.Equal(v.Now.Truncate(time.Second)) && (was == nil || was.Loss != is.Loss) {
			r.Events.Warn(v.app, v1alpha1.ReasonDataLost, diagnose.StartedEmpty(w, is))
		}
	}
}

// announceUnwritten tells in an event of a failure that the status cannot, as when the spec leaves it no room.
func (r *Reconciler) announceUnwritten(app v1alpha1.App, err error) {
	if ready := app.AppStatus().ReadyCondition(); app.AppStatus().Phase == v1alpha1.PhaseFailed {
		r.Events.Warn(app, ready.Reason, ready.Message)
	} else {
		r.Events.Warn(app, v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot write the status: %v. The operator keeps trying.", err))
	}
}

func (r *Reconciler) announceRepairs(app v1alpha1.App, pass *converge.Pass) {
	for _, child := range pass.Repaired {
		repairs.WithLabelValues(child.Kind).Inc()
		r.Events.Normal(app, events.Repaired, fmt.Sprintf("Restored %s %s, which had been changed or deleted.", child.Kind, child.Name))
	}
	for _, child := range pass.Contested {
		r.Events.Warn(app, events.RepairsSlowed, fmt.Sprintf(
			"Something keeps changing %s %s, so it is now repaired once in %s. Look for another controller, such as an autoscaler.",
			child.Kind, child.Name, converge.RepairInterval))
	}
}
