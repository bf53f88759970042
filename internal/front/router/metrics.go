package router

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
)

// The outcomes by which requests are counted.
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
	proxiedRequests = requests.WithLabelValues(outcomeProxied)
	proxyMetrics    = proxy.Metrics{
		HeldRequests: promauto.NewGauge(prometheus.GaugeOpts{
			Name: "preview_router_held_requests", Help: "Requests that are waiting for a pod.",
		}),
		OpenConnections: promauto.NewGauge(prometheus.GaugeOpts{
			Name: "preview_router_connections", Help: "Open connections from clients.",
		}),
		EvictedConnections: promauto.NewCounter(prometheus.CounterOpts{
			Name: "preview_router_evicted_connections_total", Help: "Connections that served no request, and were closed to make room.",
		}),
		AbortedRequests: requests.WithLabelValues(outcomeOverloaded),
	}
	reportsFailing = promauto.NewGauge(prometheus.GaugeOpts{
		Name: "preview_router_activity_failing", Help: "Whether the last write to the ConfigMap preview-activity failed.",
	})
	wakeTime = promauto.NewHistogram(prometheus.HistogramOpts{
		Name: "preview_router_wake_seconds", Help: "Time from the request that woke a preview until one reached it, or it was Ready.",
		Buckets: []float64{.5, 1, 2, 3, 5, 10, 20, 30, 60, 120},
	})
)

// wakeNotRequested is the value of traffic.wakeBegan while an app sleeps and no request has come.
const wakeNotRequested = -1

// trackWake is called with each new version of an app. A wake ends when a pod answers a request, or else when the app is Ready.
func (t *traffic) trackWake(before, after *site) {
	if after.asleep && (before == nil || !before.asleep) {
		t.wakeBegan.Store(wakeNotRequested)
	} else if !after.asleep && !t.wakeBegan.CompareAndSwap(wakeNotRequested, 0) && after.phase == v1alpha1.PhaseReady {
		t.endWake()
	}
}

// endWake records the time of a wake that is in progress.
func (t *traffic) endWake() {
	if began := t.wakeBegan.Load(); began > 0 && t.wakeBegan.CompareAndSwap(began, 0) {
		wakeTime.Observe(time.Since(time.Unix(0, began)).Seconds())
	}
}
