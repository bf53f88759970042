package router

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"sync"
	"time"

	"neuralops.ca/preview-operator/internal/front/auth"
)

// dialer gives up soon: a pod that has gone may drop packets, and another may be there to try.
var dialer = &net.Dialer{Timeout: 2 * time.Second, KeepAlive: 30 * time.Second}

// send leaves a WebSocket on HTTP/1.1, since HTTP/2 has no Upgrade.
func (r *Router) send(pod choice, request *http.Request) (*http.Response, error) {
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	v := visitOf(request)
	v.pod, request.URL.Host, request.Close = pod.address, pod.address, false
	if !pod.h2c || request.Header.Get("Upgrade") != "" {
		if !v.signedIn {
			isolate(request)
		}
		return r.pods.RoundTrip(request)
	}
	if v.hasWindow = v.hasWindow || r.charge(v, windowBytes); !v.hasWindow {
		return nil, errNoRoom
	}
	return r.sendHTTP2(request)
}

func (r *Router) newProxy() *httputil.ReverseProxy {
	return &httputil.ReverseProxy{
		Transport:  roundTripper(r.deliver),
		BufferPool: &buffers{},
		ErrorLog:   slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
		Rewrite: func(p *httputil.ProxyRequest) {
			// The trailer's values come only after the body, so a copy would have none.
			p.Out.URL.Scheme, p.Out.URL.RawQuery, p.Out.Trailer = "http", p.In.URL.RawQuery, p.In.Trailer
			setForwarded(p, r.settings.BaseURL.Scheme)
			auth.HideCredentials(p.Out.Header)
		},
		ModifyResponse: func(response *http.Response) error {
			v := visitOf(response.Request)
			if weight := weighHeader(response.Header); weight > lightBytes && !r.charge(v, weight) {
				return errNoRoomForAnswer
			}
			r.adjust(v, response)
			v.status = response.StatusCode
			served.Inc()
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, request *http.Request, err error) {
			v, cause := visitOf(request), context.Cause(request.Context())
			if errors.Is(err, errLeft) || cause != nil && !errors.Is(cause, errShareEnded) && !errors.Is(cause, errGone) {
				// A client that has closed only its own half must not read an empty success.
				v.closeIfUnread(w.Header())
				w.WriteHeader(http.StatusBadRequest)
				return
			}
			w.Header()["Set-Cookie"] = v.renewed
			n := r.obstacle(v.site, cmp.Or(cause, err))
			if n.outcome == outcomeBadGateway || n.outcome == outcomeTimedOut {
				r.logFailure(v, n.status, err)
			}
			r.explain(w, v.request, n, v.signedIn)
		},
	}
}

// setForwarded takes the scheme from the base URL, since TLS ends at the load balancer.
func setForwarded(p *httputil.ProxyRequest, scheme string) {
	if earlier := p.In.Header["X-Forwarded-For"]; earlier != nil {
		p.Out.Header["X-Forwarded-For"] = earlier
	}
	p.SetXForwarded()
	p.Out.Header["X-Forwarded-Proto"][0] = scheme
}

func (r *Router) forward(v *visit) {
	request := v.request.WithContext(context.WithValue(v.request.Context(), visitKey{}, v))
	// ReverseProxy would send them with an interim answer, such as 103, and then forget them.
	if v.renewed = v.w.Header()["Set-Cookie"]; v.renewed != nil {
		v.w.Header().Del("Set-Cookie")
	}
	if request.ContentLength != 0 {
		v.upload = &upload{body: request.Body, ctx: request.Context(), doubted: v.delayed}
		request.Body = v.upload
		// Otherwise the server would discard the rest of an upload as soon as the app begins to answer.
		_ = http.NewResponseController(v.w).EnableFullDuplex()
		v.hasWindow = request.ProtoMajor == 2
	}
	returned := false // ReverseProxy panics to cut off an answer that it cannot finish.
	defer func() {
		if v.charged != 0 {
			r.bytes.give(&v.site.bytes, v.charged)
		}
		if !returned && request.Context().Err() == nil {
			r.logFailure(v, v.status, errAnswerBroke)
		}
	}()
	r.proxy.ServeHTTP(v.w, request)
	returned = true
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// bufferSize is small since a stream keeps its buffer for as long as it is open.
const bufferSize = 16 << 10

type buffers struct{ sync.Pool }

func (b *buffers) Get() []byte {
	if buffer, ok := b.Pool.Get().(*[bufferSize]byte); ok {
		return buffer[:]
	}
	return make([]byte, bufferSize)
}

func (b *buffers) Put(buffer []byte) { b.Pool.Put((*[bufferSize]byte)(buffer)) }
