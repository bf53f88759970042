package router

import (
	"cmp"
	"context"
	"net/http"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const (
	// checkPause passes between two checks of a starting pod.
	checkPause = 100 * time.Millisecond
	// checkTrust is how long a passed check counts. The kubelet's own verdict comes well within it.
	checkTrust = 5 * time.Second
)

// checker asks as the kubelet does: on a connection of its own, and without following a redirect.
var checker = &http.Transport{DialContext: dialer.DialContext, DisableKeepAlives: true}

// startWatchers holds, for each Service that requests wait on, one goroutine that checks its starting
// pods. The kubelet reports a pod as ready up to two seconds after it is, and a visitor would wait for that too.
type startWatchers struct {
	mutex     sync.Mutex
	byService map[string]*startWatcher
}

type startWatcher struct {
	waiting int
	stop    context.CancelFunc
}

// watchStarting has a waking app's pods checked until the function that it returns is called.
func (r *Router) watchStarting(s *site, service string) (done func()) {
	if starting, _ := r.table.starting(service); !s.waking || len(starting) == 0 {
		return func() {}
	}
	all := &r.starting
	all.mutex.Lock()
	defer all.mutex.Unlock()
	watcher := all.byService[service]
	if watcher == nil {
		ctx, stop := context.WithCancel(context.Background())
		watcher = &startWatcher{stop: stop}
		all.byService[service] = watcher
		go wait.UntilWithContext(ctx, func(ctx context.Context) { r.checkStarting(ctx, s, service) }, checkPause)
	}
	watcher.waiting++
	return func() {
		all.mutex.Lock()
		defer all.mutex.Unlock()
		if watcher.waiting--; watcher.waiting == 0 {
			watcher.stop()
			delete(all.byService, service)
		}
	}
}

func (r *Router) checkStarting(ctx context.Context, s *site, service string) {
	addresses, workload := r.table.starting(service)
	healthPath, known := s.healthPaths[workload]
	for _, address := range addresses {
		if known && answers(ctx, address, s.ownHost, healthPath) {
			r.table.setAnswering(service, address, true)
			time.AfterFunc(checkTrust, func() { r.table.setAnswering(service, address, false) })
			return
		}
	}
}

// answers makes the kubelet's check. Where that only connects, it takes an answer: a mesh's proxy accepts before the app listens.
func answers(ctx context.Context, address, host, healthPath string) bool {
	ctx, cancel := context.WithTimeout(ctx, 3*time.Second)
	defer cancel()
	method, failure := http.MethodGet, http.StatusBadRequest
	if healthPath == "" {
		method, failure = http.MethodHead, http.StatusInternalServerError
	}
	request, err := http.NewRequestWithContext(ctx, method, "http://"+address+cmp.Or(healthPath, "/"), nil)
	if err != nil {
		return false
	}
	request.Host = host
	request.Header.Set("User-Agent", "kube-probe/"+v1alpha1.RouterName)
	response, err := checker.RoundTrip(request)
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode < failure
}
