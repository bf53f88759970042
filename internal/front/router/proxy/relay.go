package proxy

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	"golang.org/x/sync/semaphore"
)

// Relay forwards to one fixed server that is no tenant's, and that takes only small forms. It uses the standard transport.
type Relay struct{ reverse *httputil.ReverseProxy }

// RelayOptions may all be zero.
type RelayOptions struct {
	// HeaderTimeout is how long the server may take to begin an answer.
	HeaderTimeout time.Duration
	// MaxPending bounds the requests whose answer has not begun. Further requests wait for their turn.
	// A limit on connections would not do, because clients that read slowly could occupy them all.
	MaxPending int64
	// CheckAnswer may change an answer, or fail the request with an error.
	CheckAnswer func(*http.Response) error
}

// NewRelay makes a Relay to the server at an address.
func (p *Proxy) NewRelay(address *url.URL, options RelayOptions) *Relay {
	var transport http.RoundTripper = &http.Transport{DialContext: Dial, IdleConnTimeout: 30 * time.Second, ResponseHeaderTimeout: options.HeaderTimeout}
	if options.MaxPending > 0 {
		transport = limitPending(transport, semaphore.NewWeighted(options.MaxPending))
	}
	return &Relay{&httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(address)
			r.Out.Host = r.In.Host
			p.setForwarded(r)
		},
		Transport: transport, ModifyResponse: options.CheckAnswer, ErrorHandler: recordFailure, BufferPool: &copyBuffers, ErrorLog: debugLog(),
	}}
}

func limitPending(next http.RoundTripper, pending *semaphore.Weighted) roundTripper {
	return func(request *http.Request) (*http.Response, error) {
		if err := pending.Acquire(request.Context(), 1); err != nil {
			return nil, err
		}
		defer pending.Release(1)
		return next.RoundTrip(request)
	}
}

// Forward sends a request whose body ReadForm has read, and passes on the answer. The context must
// derive from the request's. If Forward returns an error, the handler must answer.
func (r *Relay) Forward(ctx context.Context, x *Exchange) error {
	x.attempt = attempt{}
	r.reverse.ServeHTTP(x, x.Request.WithContext(ctx))
	return x.attempt.err
}

// ReadForm reads the whole body into memory, and gives the client a time for all of its sending and reading.
// If a Relay's server answered before the body was read, net/http would close that body and so cut off the answer.
func (x *Exchange) ReadForm(maxBytes int64, timeout time.Duration) error {
	control, deadline := http.NewResponseController(x), time.Now().Add(timeout)
	_, _ = control.SetReadDeadline(deadline), control.SetWriteDeadline(deadline)
	form, err := io.ReadAll(http.MaxBytesReader(x, x.Request.Body, maxBytes))
	x.Request.Body = io.NopCloser(bytes.NewReader(form))
	x.Request.Header.Del("Expect") // Reading the body has met the expectation.
	return err
}
