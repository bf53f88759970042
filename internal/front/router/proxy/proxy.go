// Package proxy is the HTTP plumbing of a reverse proxy that many tenants share. It accepts connections, keeps
// each tenant within its limits, ends requests whose clients have stalled, and forwards over HTTP/1.1 and h2c.
//
// It decides nothing about where a request goes. A handler calls Handle with the tenant's Account, gets an
// Exchange, and then answers that itself, holds it, or forwards it to a Backend.
package proxy

import (
	"context"
	"log"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"neuralops.ca/preview-operator/internal/front/router/proxy/internal/http1"
)

// IdleTimeout is how long a client's connection may be idle. It is longer than a load balancer's timeout,
// so that the load balancer closes first and never sends a request on a connection that is closing.
const IdleTimeout = 15 * time.Minute

// Config is what a Proxy needs from its user.
type Config struct {
	Limits Limits
	// Scheme is the one that clients use. TLS ends at the load balancer, so a request does not show it.
	Scheme string
	// Refuse answers a request for which there is no room. It is given the limit that was reached, in words.
	Refuse  func(w http.ResponseWriter, request *http.Request, limit string)
	Metrics Metrics
}

// Metrics are updated by a Proxy. All of them are required.
type Metrics struct {
	OpenConnections, HeldRequests prometheus.Gauge
	EvictedConnections            prometheus.Counter
	// AbortedRequests counts the requests that were cut off at a limit, and so got no refusal.
	AbortedRequests prometheus.Counter
}

// Proxy holds the limits and the backend connections that all tenants share.
type Proxy struct {
	config                Config
	requests, held, bytes quota
	// refusals counts the refusals that are being written.
	refusals atomic.Int64
	reverse  *httputil.ReverseProxy
	http1    *http1.Transport
	h2c      *http.Transport
}

// New makes a Proxy.
func New(config Config) *Proxy {
	config.Limits = config.Limits.WithDefaults()
	limits := config.Limits
	p := &Proxy{
		config:   config,
		requests: quota{total: limits.Requests, perAccount: limits.RequestsEach},
		held:     quota{total: limits.Held, perAccount: limits.HeldEach},
		bytes:    quota{total: limits.Bytes, perAccount: limits.BytesEach},
		http1: &http1.Transport{
			Dial: Dial, FirstByteTimeout: limits.FirstByte, ContinueTimeout: limits.Continue, IdleTimeout: backendIdleTimeout, MaxHeaderBytes: MaxHeaderBytes,
		},
		h2c: newH2CTransport(limits),
	}
	p.reverse = p.newReverseProxy()
	return p
}

// Serve passes a listener's requests to a handler until the context ends. It then keeps accepting for the drain
// time, while the load balancer learns of the end, and gives the requests in progress the grace time to finish.
func (p *Proxy) Serve(ctx context.Context, accepting net.Listener, handler http.Handler, drain, grace time.Duration) error {
	defer p.http1.CloseIdleConnections()
	defer p.h2c.CloseIdleConnections()
	var draining atomic.Bool
	server := newServer(func(w http.ResponseWriter, request *http.Request) {
		if draining.Load() {
			w.Header().Set("Connection", "close")
		}
		handler.ServeHTTP(w, request)
	})
	failed := make(chan error, 1)
	go func() {
		failed <- server.Serve(&listener{Listener: accepting, limits: p.config.Limits, metrics: p.config.Metrics})
	}()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	draining.Store(true)
	time.Sleep(drain)
	finishing, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(finishing) != nil {
		return server.Close() // Only streams are left, and those never end by themselves.
	}
	return nil
}

func newServer(handler http.HandlerFunc) *http.Server {
	const maxStreams = 250
	server := &http.Server{
		Handler: handler, ErrorLog: debugLog(), ConnContext: withConnection, Protocols: &http.Protocols{},
		ReadHeaderTimeout: 30 * time.Second, IdleTimeout: IdleTimeout, MaxHeaderBytes: MaxHeaderBytes, DisableGeneralOptionsHandler: true,
		HTTP2: &http.HTTP2Config{
			MaxConcurrentStreams: maxStreams, MaxReadFrameSize: frameBytes, WriteByteTimeout: time.Minute,
			// The connection's window is the sum of its streams' windows, so a held stream cannot stall the others.
			MaxReceiveBufferPerStream: windowBytes, MaxReceiveBufferPerConnection: maxStreams * windowBytes,
		},
	}
	server.Protocols.SetHTTP1(true)
	server.Protocols.SetUnencryptedHTTP2(true)
	return server
}

// debugLog takes net/http's own messages. Any client can cause them, so they are logged only at the debug level.
func debugLog() *log.Logger { return slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug) }
