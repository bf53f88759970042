package proxy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httputil"
	"strings"
	"sync"
	"time"

	"neuralops.ca/preview-operator/internal/front/router/proxy/internal/http1"
	"neuralops.ca/preview-operator/internal/front/router/proxy/internal/silence"
)

// backendIdleTimeout is below the 2 s after which the most impatient common server closes
// an idle connection. A request is thus never sent on a connection that is being closed.
const backendIdleTimeout = 1500 * time.Millisecond

// Errors of Forward.
var (
	// ErrNotConnected means that the dial failed. It is the only error after which the request may be forwarded again.
	ErrNotConnected = errors.New("cannot connect to the backend")
	// ErrUnreachable is ErrNotConnected for a dial that got no answer at all.
	ErrUnreachable = fmt.Errorf("%w: it is unreachable", ErrNotConnected)
	// ErrWentSilent means that the backend's machine stopped answering, and that the request may have reached it.
	ErrWentSilent = errors.New("the backend's machine has stopped answering")
	// ErrNoMemory means that the request was not sent.
	ErrNoMemory = errors.New("no memory is left for the request")
	// ErrNoMemoryForAnswer means that the backend took the request, and that its answer was dropped.
	ErrNoMemoryForAnswer = errors.New("no memory is left for the answer's header")
	// ErrHeaderTooLarge means that the answer's header has more than MaxHeaderBytes.
	ErrHeaderTooLarge = http1.ErrHeaderTooLarge
)

var dialer = &net.Dialer{Timeout: 2 * time.Second, KeepAliveConfig: silence.KeepAlive}

// Dial connects to a backend. It gives up soon, because a backend that has gone may drop packets while another could serve.
func Dial(ctx context.Context, network, address string) (net.Conn, error) {
	return dialer.DialContext(ctx, network, address)
}

// Backend is a server that requests are forwarded to.
type Backend struct {
	Address string
	// H2C is true if the server speaks HTTP/2 without TLS.
	H2C bool
}

// Hooks let a handler take part in Forward.
type Hooks interface {
	// EditRequest changes the header that the backend will get.
	EditRequest(http.Header)
	// EditAnswer changes the backend's final answer before its header is passed on.
	EditAnswer(*http.Response)
	// AnswerBrokeOff is called if the backend fails in the middle of its answer. Forward then panics with http.ErrAbortHandler.
	AnswerBrokeOff()
}

// attempt is the state of one call of Forward, which ReverseProxy's callbacks find through the request's context.
type attempt struct {
	backend Backend
	hooks   Hooks
	// cookies are those that the handler had set before the call.
	cookies []string
	err     error
}

// Forward sends the request to a backend, and passes on the answer. If it returns an error, the handler must answer.
func (x *Exchange) Forward(backend Backend, hooks Hooks) error {
	x.endHold()
	if err := x.Err(); err != nil {
		return err
	}
	// ReverseProxy would send the handler's cookies with an interim answer, such as 103, and leave them out of the final one.
	x.attempt = attempt{backend: backend, hooks: hooks, cookies: x.Header()["Set-Cookie"]}
	delete(x.Header(), "Set-Cookie")
	if x.hasHTTP1Body() {
		x.upload.clientMayHaveLeft = x.upload.buffer != nil || time.Since(x.upload.began) > disconnectDelay
		// Without this the server would discard the rest of the body as soon as the backend begins to answer.
		_ = http.NewResponseController(x.ResponseWriter).EnableFullDuplex()
	}
	returned := false
	defer func() {
		if !returned && x.Err() == nil {
			hooks.AnswerBrokeOff()
		}
	}()
	x.proxy.reverse.ServeHTTP(x, x.Request)
	returned = true
	if x.attempt.err == nil {
		return nil
	}
	x.restoreCookies()
	return cmp.Or(x.Err(), classify(x.attempt.err))
}

// classify turns a transport's error into one of Forward's, where there is one for it.
func classify(err error) error {
	failure, isNetwork := errors.AsType[*net.OpError](err)
	switch isDial := isNetwork && failure.Op == "dial"; {
	case isDial && (failure.Timeout() || silence.IsCause(err)):
		return ErrUnreachable
	case isDial:
		return ErrNotConnected
	case silence.IsCause(err):
		return ErrWentSilent
	default:
		return err
	}
}

func (x *Exchange) restoreCookies() {
	if x.attempt.cookies != nil {
		x.Header()["Set-Cookie"] = x.attempt.cookies
	}
}

func (p *Proxy) newReverseProxy() *httputil.ReverseProxy {
	return &httputil.ReverseProxy{
		Rewrite:        func(r *httputil.ProxyRequest) { exchangeOf(r.In).rewrite(r) },
		Transport:      roundTripper(func(request *http.Request) (*http.Response, error) { return exchangeOf(request).send(request) }),
		ModifyResponse: func(answer *http.Response) error { return exchangeOf(answer.Request).acceptAnswer(answer) },
		ErrorHandler:   recordFailure, BufferPool: &copyBuffers, ErrorLog: debugLog(),
	}
}

func recordFailure(_ http.ResponseWriter, request *http.Request, err error) {
	exchangeOf(request).attempt.err = err
}

func (x *Exchange) rewrite(r *httputil.ProxyRequest) {
	// ReverseProxy has dropped the parts of the query that Go cannot parse, which a backend may well accept.
	r.Out.URL.Scheme, r.Out.URL.Host, r.Out.URL.RawQuery = "http", x.attempt.backend.Address, r.In.URL.RawQuery
	if x.upload != nil {
		r.Out.Trailer = x.upload.trailer // The values arrive after the body, so ReverseProxy's copy would have none.
	}
	x.proxy.setForwarded(r)
	x.attempt.hooks.EditRequest(r.Out.Header)
}

func (p *Proxy) setForwarded(r *httputil.ProxyRequest) {
	if earlier := r.In.Header["X-Forwarded-For"]; earlier != nil {
		r.Out.Header["X-Forwarded-For"] = earlier
	}
	r.SetXForwarded()
	r.Out.Header["X-Forwarded-Proto"][0] = p.config.Scheme
}

// send picks the protocol. A WebSocket always uses HTTP/1.1, since HTTP/2 has no Upgrade.
func (x *Exchange) send(request *http.Request) (*http.Response, error) {
	if !x.attempt.backend.H2C || request.Header.Get("Upgrade") != "" {
		if x.Trust() != Trusted {
			isolate(request)
		}
		return x.proxy.http1.RoundTrip(request)
	}
	if x.windowCharged = x.windowCharged || x.charge(windowBytes); !x.windowCharged {
		return nil, ErrNoMemory
	}
	return x.proxy.sendH2C(request)
}

func (x *Exchange) acceptAnswer(answer *http.Response) error {
	if size := headerBytes(answer.Header); size > freeBytes && !x.charge(size) {
		return ErrNoMemoryForAnswer
	}
	x.attempt.hooks.EditAnswer(answer)
	x.restoreCookies()
	if answer.StatusCode == http.StatusSwitchingProtocols {
		return nil
	}
	keepHeaderUnchanged(answer, x.Header())
	// ReverseProxy flushes by itself only for an answer of unknown length, and for an event stream.
	if body, ok := answer.Body.(*http1.Body); ok && answer.ContentLength > 0 && !isEventStream(answer.Header) {
		body.BeforeWait = func() { _ = x.FlushError() }
	}
	return nil
}

// keepHeaderUnchanged stops the server from adding a Date or a Content-Type, and from dropping the Content-Type of a 304.
func keepHeaderUnchanged(answer *http.Response, outgoing http.Header) {
	if answer.Header["Date"] == nil {
		outgoing["Date"] = nil
	}
	if contentType := answer.Header["Content-Type"]; contentType == nil {
		outgoing["Content-Type"] = nil
	} else if answer.StatusCode == http.StatusNotModified {
		outgoing["content-type"] = contentType // The server looks only for the canonical spelling.
		delete(answer.Header, "Content-Type")
	}
}

func isEventStream(header http.Header) bool {
	mediaType, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.EqualFold(strings.TrimSpace(mediaType), "text/event-stream")
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// copyBufferBytes is small because a stream keeps its buffer for as long as it is open.
const copyBufferBytes = 16 << 10

var copyBuffers bufferPool

type bufferPool struct{ sync.Pool }

func (b *bufferPool) Get() []byte {
	if buffer, ok := b.Pool.Get().(*[copyBufferBytes]byte); ok {
		return buffer[:]
	}
	return make([]byte, copyBufferBytes)
}

func (b *bufferPool) Put(buffer []byte) { b.Pool.Put((*[copyBufferBytes]byte)(buffer)) }
