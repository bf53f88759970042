package proxy_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/client_golang/prometheus"
	dto "github.com/prometheus/client_model/go"

	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/test/wire"
)

func TestProxy(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "Proxy")
}

var _ = BeforeEach(wire.ExpectNoLeaks)

const host = "shop"

// fixture is a Proxy on a real port. Each host has its own account, and all have the same backend.
// Requests are held until there is a backend. An error of Forward gives a 502 with its text.
type fixture struct {
	address string
	client  *http.Client
	metrics proxy.Metrics
	// backendSet is closed when there is a backend, and givingUp when the held requests are to get an error.
	backendSet, givingUp chan struct{}
	backend              proxy.Backend

	mutex    sync.Mutex
	accounts map[string]*proxy.Account
}

func start(limits proxy.Limits) *fixture {
	listener := wire.Listen()
	gauge := func() prometheus.Gauge { return prometheus.NewGauge(prometheus.GaugeOpts{Name: "unregistered"}) }
	f := &fixture{
		address: listener.Addr().String(), client: &http.Client{Transport: &http.Transport{}}, accounts: map[string]*proxy.Account{},
		metrics:    proxy.Metrics{OpenConnections: gauge(), HeldRequests: gauge(), EvictedConnections: gauge(), AbortedRequests: gauge()},
		backendSet: make(chan struct{}), givingUp: make(chan struct{}),
	}
	p := proxy.New(proxy.Config{Limits: limits, Scheme: "https", Metrics: f.metrics, Refuse: func(w http.ResponseWriter, _ *http.Request, limit string) {
		http.Error(w, limit, http.StatusServiceUnavailable)
	}})
	handler := http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		p.Handle(w, request, f.account(request.Host), f.serve)
	})
	ctx, stop := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { _ = p.Serve(ctx, listener, handler, 0, time.Second) })
	DeferCleanup(func() {
		f.client.CloseIdleConnections()
		stop()
		serving.Wait()
		Eventually(f.chargedBytes).Should(BeZero())
		Expect(f.held()).To(BeZero())
	})
	return f
}

func (f *fixture) account(host string) *proxy.Account {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.accounts[host] == nil {
		f.accounts[host] = &proxy.Account{}
	}
	return f.accounts[host]
}

func (f *fixture) serve(x *proxy.Exchange) {
	x.SetTrust(proxy.Trusted)
	select {
	case <-f.backendSet:
	default:
		if !x.Hold() {
			http.Error(x, "too many are held", http.StatusServiceUnavailable)
			return
		}
	}
	var err error
	select {
	case <-f.backendSet:
		err = x.Forward(f.backend, noHooks{})
	case <-f.givingUp:
		err = errors.New("no backend came")
	case <-x.Request.Context().Done():
		err = x.Err()
	}
	if err != nil {
		http.Error(x, err.Error(), http.StatusBadGateway)
	}
}

type noHooks struct{}

func (noHooks) EditRequest(http.Header)   {}
func (noHooks) EditAnswer(*http.Response) {}
func (noHooks) AnswerBrokeOff()           {}

func (f *fixture) setBackend(backend proxy.Backend) {
	f.backend = backend
	close(f.backendSet)
}

func (f *fixture) run(handler http.HandlerFunc) {
	f.setBackend(proxy.Backend{Address: wire.Serve(handler)})
}

func (f *fixture) held() float64 {
	var metric dto.Metric
	Expect(f.metrics.HeldRequests.Write(&metric)).To(Succeed())
	return metric.GetGauge().GetValue()
}

func (f *fixture) chargedBytes() int64 { return f.account(host).Bytes() }

type answer struct {
	Code   int
	Header http.Header
	Body   string
}

// get takes pairs of a header's name and its value.
func (f *fixture) get(host, path string, headers ...string) answer {
	request, err := http.NewRequestWithContext(context.Background(), http.MethodGet, "http://"+f.address+path, nil)
	Expect(err).NotTo(HaveOccurred())
	for request.Host = host; len(headers) > 0; headers = headers[2:] {
		request.Header.Add(headers[0], headers[1])
	}
	response, err := f.client.Do(request)
	Expect(err).NotTo(HaveOccurred())
	defer response.Body.Close()
	return answer{response.StatusCode, response.Header, string(readAll(response.Body))}
}

func be(code int, words string) OmegaMatcher {
	return And(HaveField("Code", code), HaveField("Body", ContainSubstring(words)))
}

func fail(err error) OmegaMatcher { return be(http.StatusBadGateway, err.Error()) }

// post is a request's head, with these lines in its header.
func post(lines ...string) string {
	return wire.Head("POST", host, "/") + strings.Join(lines, "\r\n") + "\r\n\r\n"
}

func sizedPost(size int) string {
	return post(fmt.Sprint("Content-Length: ", size)) + strings.Repeat("x", size)
}

func readAll(body io.Reader) []byte {
	all, _ := io.ReadAll(body) // The specs check what has arrived.
	return all
}
