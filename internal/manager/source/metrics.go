package source

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

var (
	forgeErrors = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "preview_forge_errors_total", Help: "Polls and reports that a forge failed or refused.",
	}, []string{"source", "reason"})
	forgeRemaining = promauto.With(metrics.Registry).NewGaugeVec(prometheus.GaugeOpts{
		Name: "preview_forge_rate_limit_remaining", Help: "Requests left in the forge's rate limit, where it tells.",
	}, []string{"source"})
)

func deleteMetrics(source string) {
	forgeRemaining.DeleteLabelValues(source)
	forgeErrors.DeletePartialMatch(prometheus.Labels{"source": source})
}
