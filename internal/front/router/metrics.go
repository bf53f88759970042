package router

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"neuralops.ca/preview-operator/api/v1alpha1"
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
	openConnections = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "preview_router_connections", Help: "Open connections from clients.",
	})
	evictions = promauto.NewCounter(prometheus.CounterOpts{
		Name: "preview_router_evicted_connections_total", Help: "Connections that served no request, and were closed to make room.",
	})
	reportsFailing = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "preview_router_activity_failing", Help: "Whether the last write to the ConfigMap preview-activity failed.",
	})
	wakeTime = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "preview_router_wake_seconds", Help: "Time from the request that woke a preview until one reached it, or it was Ready.",
		Buckets: []float64{.5, 1, 2, 3, 5, 10, 20, 30, 60, 120},
	})
)

const wakeAwaited = -1

// followWake is called with each new version of an app. A wake ends when a request reaches a pod, or else when the app is Ready.
func (l *load) followWake(before, after *site) {
	if after.asleep && (before == nil || !before.asleep) {
		l.wakeBegan.Store(wakeAwaited)
	} else if !after.asleep && !l.wakeBegan.CompareAndSwap(wakeAwaited, 0) && after.phase == v1alpha1.PhaseReady {
		l.measureWake()
	}
}

func (l *load) measureWake() {
	if began := l.wakeBegan.Load(); began > 0 && l.wakeBegan.CompareAndSwap(began, 0) {
		wakeTime.Observe(time.Since(time.Unix(0, began)).Seconds())
	}
}
