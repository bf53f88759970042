package app

import (
	"fmt"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/manager/converge"
	"neuralops.ca/preview-operator/internal/manager/events"
	"neuralops.ca/preview-operator/internal/plan/observe"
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

// announceChanges sends the events, and counts the metrics, that follow from a status that has just been written.
func (p *pass) announceChanges(v *observe.View, after v1alpha1.App) {
	was, is := p.app.AppStatus(), after.AppStatus()
	switch ready := is.ReadyCondition(); {
	case ready.Reason == was.ReadyCondition().Reason, ready.Reason == v1alpha1.ReasonRollingOut: // The start of a rollout is no news.
	case is.Phase == v1alpha1.PhaseFailed:
		p.Events.Warn(after, ready.Reason, ready.Message)
	default:
		p.Events.Normal(after, ready.Reason, ready.Message)
	}
	for _, loss := range v.NewLosses() {
		p.Events.Warn(after, v1alpha1.ReasonDataLost, loss)
	}
	if after.AppKind() == v1alpha1.KindPreviewApp && was.Image == "" && is.Image != "" {
		timeToReady.Observe(v.Now.Sub(after.GetCreationTimestamp().Time).Seconds())
	}
}

// announceUnwritten sends an event in place of a status that could not be written, as when the spec leaves it no room.
func (r *Reconciler) announceUnwritten(app v1alpha1.App, err error) {
	if ready := app.AppStatus().ReadyCondition(); app.AppStatus().Phase == v1alpha1.PhaseFailed {
		r.Events.Warn(app, ready.Reason, ready.Message)
	} else {
		r.Events.Warn(app, v1alpha1.ReasonReconcileFailed, fmt.Sprintf("Cannot write the status: %v. The operator keeps trying.", err))
	}
}

func (p *pass) announceRepairs() {
	for _, child := range p.children.Repaired {
		repairs.WithLabelValues(child.Kind).Inc()
		p.Events.Normal(p.app, events.Repaired, fmt.Sprintf("Restored %s %s, which had been changed or deleted.", child.Kind, child.Name))
	}
	for _, child := range p.children.Contested {
		p.Events.Warn(p.app, events.RepairsSlowed, fmt.Sprintf(
			"Something keeps changing %s %s, so it is now repaired once in %s. Look for another controller, such as an autoscaler.",
			child.Kind, child.Name, converge.RepairInterval))
	}
}
