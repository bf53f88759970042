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
	"sync"
	"time"

	"neuralops.ca/preview-operator/internal/auth"
	"neuralops.ca/preview-operator/internal/webpage"
)

// dialer gives up soon: a pod that has gone may drop packets, and another may be there to try.
var dialer = &net.Dialer{Timeout: 2 * time.Second, KeepAlive: 30 * time.Second}

// visit is one request on its way to a pod.
type visit struct {
	site    *site
	request *http.Request
	// signedIn is true once the gate has let the visitor pass.
	signedIn bool
	// share is the token that has let the visitor in instead, if any.
	share string
	// passive marks a health check, which neither wakes nor waits.
	passive bool
	// tries counts the connections that the transport has taken for one delivery.
	tries int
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

var errCutOff = errors.New("the pod closed the connection without an answer")

func podTransport() *http.Transport {
	return &http.Transport{
		DialContext: dialer.DialContext, DisableCompression: true, MaxIdleConnsPerHost: 256,
		// Below the 2 s of the most impatient common server, so that a request never meets a connection that is being closed.
		IdleConnTimeout: 1500 * time.Millisecond,
		// The transport would resend a GET whose connection broke, although the app may have acted on it.
		// It asks for the proxy before each try, and that is the only place to stop it.
		Proxy: func(request *http.Request) (*url.URL, error) {
			v := visitOf(request)
			if v.tries++; v.tries > 1 {
				return nil, errCutOff
			}
			return nil, nil // No proxy.
		},
	}
}

func h2cTransport() *http.Transport {
	transport := podTransport()
	transport.Protocols = &http.Protocols{}
	transport.Protocols.SetUnencryptedHTTP2(true)
	return transport
}

// transportFor leaves a WebSocket on HTTP/1.1, since HTTP/2 has no Upgrade.
func (r *Router) transportFor(pod choice, request *http.Request) http.RoundTripper {
	if pod.h2c && request.Header.Get("Upgrade") == "" {
		return r.h2cPods
	}
	return r.pods
}

func (r *Router) newProxy() *httputil.ReverseProxy {
	return &httputil.ReverseProxy{
		Transport:  roundTripper(r.deliver),
		BufferPool: &buffers{},
		ErrorLog:   slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug),
		Rewrite: func(p *httputil.ProxyRequest) {
			p.Out.URL.Scheme, p.Out.URL.RawQuery = "http", p.In.URL.RawQuery
			setForwarded(p, r.settings.BaseURL.Scheme)
			auth.HideCredentials(p.Out.Header)
		},
		ModifyResponse: func(response *http.Response) error {
			auth.ProtectCredentials(response.Header)
			served.Inc()
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, request *http.Request, err error) {
			v := visitOf(request)
			if cause := context.Cause(request.Context()); cause == nil || errors.Is(cause, errShareEnded) {
				r.explain(w, v.request, r.obstacle(v.site, cmp.Or(cause, err)), v.signedIn)
			}
		},
	}
}

// setForwarded takes the scheme from the base URL, since TLS ends at the load balancer.
func setForwarded(p *httputil.ProxyRequest, scheme string) {
	p.Out.Header["X-Forwarded-For"] = p.In.Header["X-Forwarded-For"]
	if p.Out.Header["X-Forwarded-For"] == nil {
		delete(p.Out.Header, "X-Forwarded-For")
	}
	p.SetXForwarded()
	p.Out.Header.Set("X-Forwarded-Proto", scheme)
}

func (r *Router) forward(w http.ResponseWriter, v *visit) {
	request := v.request.WithContext(context.WithValue(v.request.Context(), visitKey{}, v))
	if request.ContentLength == 0 {
		r.proxy.ServeHTTP(w, request)
		return
	}
	// Otherwise the server would discard the rest of an upload as soon as the app begins to answer.
	control := http.NewResponseController(w)
	_ = control.EnableFullDuplex()
	r.proxy.ServeHTTP(w, request)
	// In full duplex it is up to the handler to end an upload that the app has not read.
	_ = control.Flush()
	_ = control.SetReadDeadline(time.Now().Add(5 * time.Second))
	if request.Body.Close() != nil {
		panic(http.ErrAbortHandler) // What is left of it must not be read as the next request.
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

const bufferSize = 32 << 10

type buffers struct{ sync.Pool }

func (b *buffers) Get() []byte {
	if buffer, ok := b.Pool.Get().(*[bufferSize]byte); ok {
		return buffer[:]
	}
	return make([]byte, bufferSize)
}

func (b *buffers) Put(buffer []byte) { b.Pool.Put((*[bufferSize]byte)(buffer)) }
