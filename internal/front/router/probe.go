package router

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
)

const (
	probeInterval = 100 * time.Millisecond
	// probeValidity is how long a pod that has passed the router's probe counts as ready. The kubelet's own result arrives well within it.
	probeValidity = 5 * time.Second
)

// probeTransport asks as the kubelet does: on a new connection, and without following a redirect.
var probeTransport = &http.Transport{DialContext: proxy.Dial, DisableKeepAlives: true}

// probers probe the starting pods of waking apps, with one goroutine for each pool that requests are held for.
// The kubelet reports a pod as ready up to two seconds late, and the visitor would otherwise wait for that too.
type probers struct {
	table  *Table
	mutex  sync.Mutex
	byPool map[string]*prober
}

type prober struct {
	heldRequests int
	stop         context.CancelFunc
}

// start has a waking app's pool probed until the function that it returns is called.
func (all *probers) start(s *site, pool string) (stop func()) {
	if starting, _ := all.table.podsToProbe(pool); !s.waking || len(starting) == 0 {
		return func() {}
	}
	all.mutex.Lock()
	defer all.mutex.Unlock()
	p := all.byPool[pool]
	if p == nil {
		ctx, cancel := context.WithCancel(context.Background())
		p = &prober{stop: cancel}
		all.byPool[pool] = p
		go wait.UntilWithContext(ctx, func(ctx context.Context) { all.probePool(ctx, s, pool) }, probeInterval)
	}
	p.heldRequests++
	return func() {
		all.mutex.Lock()
		defer all.mutex.Unlock()
		if p.heldRequests--; p.heldRequests == 0 {
			p.stop()
			delete(all.byPool, pool)
		}
	}
}

func (all *probers) probePool(ctx context.Context, s *site, pool string) {
	addresses, workload := all.table.podsToProbe(pool)
	healthPath, canProbe := s.healthPaths[workload]
	for _, address := range addresses {
		if canProbe && passesProbe(ctx, address, s.mainHost, healthPath) {
			all.table.setProbed(pool, address, true)
			time.AfterFunc(probeValidity, func() { all.table.setProbed(pool, address, false) })
			return
		}
	}
}

// passesProbe repeats the kubelet's probe. With no healthPath the kubelet only connects, but the
// router asks for an HTTP answer, because a mesh's sidecar accepts connections before the app listens.
func passesProbe(ctx context.Context, address, host, healthPath string) bool {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	method, lowestFailure := http.MethodGet, http.StatusBadRequest
	if healthPath == "" {
		method, lowestFailure = http.MethodHead, http.StatusInternalServerError
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+address+cmp.Or(healthPath, "/"), nil)
	if err != nil {
		return false
	}
	request.Host = host
	request.Header.Set("User-Agent", "kube-probe/"+v1alpha1.RouterName)
	response, err := probeTransport.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode < lowestFailure
}
