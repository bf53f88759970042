package router

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync"
	"time"

	"neuralops.ca/preview-operator/internal/auth"
	"neuralops.ca/preview-operator/internal/http1"
	"neuralops.ca/preview-operator/internal/webpage"
)

// dialer gives up soon: a pod that has gone may drop packets, and another may be there to try.
var dialer = &net.Dialer{Timeout: 2 * time.Second, KeepAlive: 30 * time.Second}

// visit is one request on its way to a pod.
type visit struct {
	site    *site
	request *http.Request
	w       http.ResponseWriter
	// signedIn is true once the gate has let the visitor pass.
	signedIn bool
	// share is the token that has let the visitor in instead, if any.
	share string
	// passive marks a health check, which neither wakes nor waits.
	passive bool
	// delayed is true if sign-in took so long that the client may have left.
	delayed bool
	// upload is nil for a request with no body.
	upload *upload
	// charged is what the visit has taken beyond its header's weight, and hasWindow whether that covers an answer over HTTP/2.
	charged   int64
	hasWindow bool
	// renewed holds the cookies of a session that sign-in has renewed.
	renewed []string
}

// patient reports whether the visitor would rather wait than see a page that says to. A browser that sends a token is CI's.
func (v *visit) patient() bool {
	return !webpage.Navigation(v.request) || v.request.Header.Get(auth.TokenHeader) != ""
}

type visitKey struct{}

func visitOf(request *http.Request) *visit {
	v, _ := request.Context().Value(visitKey{}).(*visit)
	return v
}

// send leaves a WebSocket on HTTP/1.1, since HTTP/2 has no Upgrade.
func (r *Router) send(pod choice, request *http.Request) (*http.Response, error) {
	if err := request.Context().Err(); err != nil {
		return nil, err
	}
	if request.URL.Host = pod.address; !pod.h2c || request.Header.Get("Upgrade") != "" {
		return r.pods.RoundTrip(request)
	}
	v := visitOf(request)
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
			served.Inc()
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, request *http.Request, err error) {
			v, cause := visitOf(request), context.Cause(request.Context())
			if errors.Is(err, errLeft) || cause != nil && !errors.Is(cause, errShareEnded) {
				// A client that has closed only its own half must not read an empty success.
				v.closeIfUnread(w.Header())
				w.WriteHeader(http.StatusBadRequest)
				return
			}
			w.Header()["Set-Cookie"] = v.renewed
			r.explain(w, v.request, r.obstacle(v.site, cmp.Or(cause, err)), v.signedIn)
		},
	}
}

// adjust makes the few changes that an answer needs, and keeps net/http from making its own.
func (r *Router) adjust(v *visit, response *http.Response) {
	header, own := response.Header, v.w.Header()
	auth.ProtectCredentials(header)
	if v.renewed != nil {
		own["Set-Cookie"] = v.renewed
	}
	if locations := header["Location"]; len(locations) == 1 {
		locations[0] = r.publicLocation(v, locations[0])
	}
	if response.StatusCode == http.StatusSwitchingProtocols {
		return
	}
	v.closeIfUnread(own)
	for _, name := range []string{"Content-Type", "Date"} {
		if header[name] == nil {
			own[name] = nil
		} else if name != "Date" && response.StatusCode == http.StatusNotModified {
			own["content-type"] = header[name] // The server drops it under its usual spelling.
			delete(header, name)
		}
	}
	// ReverseProxy flushes by itself where the length is unknown, and for an event stream.
	if body, is := response.Body.(*http1.Body); is && response.ContentLength > 0 && !isEventStream(header) {
		body.BeforeWait = func() { _ = http.NewResponseController(v.w).Flush() }
	}
}

func isEventStream(header http.Header) bool {
	kind, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.EqualFold(strings.TrimSpace(kind), "text/event-stream")
}

// publicLocation mends a redirect to one of the app's own hosts, in which a server has put the scheme and port that it listens on.
func (r *Router) publicLocation(v *visit, location string) string {
	address, err := url.Parse(location)
	if err != nil || address.User != nil || address.Scheme != "" && address.Scheme != "http" && address.Scheme != "https" || !r.isOwnHost(v.site, address.Host) {
		return location
	}
	_, rest, _ := strings.Cut(location, "//"+address.Host)
	return r.origin(v.request, address.Hostname()) + rest
}

func (r *Router) isOwnHost(s *site, host string) bool {
	other := r.table.site(hostname(host))
	return other != nil && other.uid == s.uid
}

// origin is a host's as a visitor reaches it. That is on the request's port, which a port-forward may have chosen.
func (r *Router) origin(request *http.Request, host string) string {
	if _, port, err := net.SplitHostPort(request.Host); err == nil {
		host = net.JoinHostPort(host, port)
	}
	return r.settings.BaseURL.Scheme + "://" + host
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
	defer func() {
		if v.charged != 0 {
			r.bytes.give(&v.site.bytes, v.charged)
		}
	}()
	r.proxy.ServeHTTP(v.w, request)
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
