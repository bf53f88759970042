package router

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

// What became of a request.
const (
	outcomeProxied     = "proxied"
	outcomeRefused     = "refused"
	outcomeUnknown     = "unknown"
	outcomeNotReady    = "not_ready"
	outcomeOverloaded  = "overloaded"
	outcomeTimedOut    = "timed_out"
	outcomeBadGateway  = "bad_gateway"
	outcomeSignInError = "sign_in_error"
)

var (
	requests = promauto.NewCounterVec(prometheus.CounterOpts{
		Name: "preview_router_requests_total", Help: "Requests for previews, by what became of them.",
	}, []string{"outcome"})
	served       = requests.WithLabelValues(outcomeProxied)
	heldRequests = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "preview_router_held_requests", Help: "Requests that are waiting for a pod.",
	})
	reportsFailing = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "preview_router_activity_failing", Help: "Whether the last write to the ConfigMap preview-activity failed.",
	})
	wakeTime = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "preview_router_wake_seconds", Help: "Time from the request that woke a preview until one reached it.",
		Buckets: []float64{.5, 1, 2, 3, 5, 10, 20, 30, 60, 120},
	})
)

// measureWake is called when a request has reached a pod. A wake that nobody waited out is not measured.
func measureWake(s *site) {
	if began := s.wakeBegan.Load(); began != 0 && s.wakeBegan.CompareAndSwap(began, 0) {
		if took := time.Since(time.Unix(0, began)); took < 2*time.Minute {
			wakeTime.Observe(took.Seconds())
		}
	}
}
