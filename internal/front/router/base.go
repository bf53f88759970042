package router

import (
	"bytes"
	"context"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

const (
	// listPatience passes before the router's own list stands in for a console that hangs.
	listPatience = 3 * time.Second
	// consolePatience is for its other pages, and its actions.
	consolePatience = 45 * time.Second
	formBytes       = 32 << 10
)

func (r *Router) serveBase(w *place, request *http.Request) {
	// Nothing here takes long, so even a client that has signed in may not keep its place by sending or reading slowly.
	control := http.NewResponseController(w)
	_, _ = control.SetReadDeadline(time.Now().Add(time.Minute)), control.SetWriteDeadline(time.Now().Add(time.Minute))
	// A form is read first. Otherwise an answer that does not wait for it would have the server close it under the proxy, which cuts that answer off.
	form, err := io.ReadAll(http.MaxBytesReader(w, request.Body, formBytes))
	request = request.WithContext(request.Context())
	request.Body = io.NopCloser(bytes.NewReader(form))
	request.Header.Del("Expect") // Reading the form has met it.
	switch {
	case err != nil:
		http.Error(w, "The form did not arrive whole, or has more than 32 KiB.", http.StatusRequestEntityTooLarge)
	case r.signIn != nil && strings.HasPrefix(request.URL.Path, "/oauth2/"):
		r.signIn.ServeHTTP(w, request)
	case !r.admit(w, request):
	case r.console == nil:
		r.withoutConsole(w, request)
	default:
		patience := consolePatience
		if request.URL.Path == "/" {
			patience = listPatience
		}
		ctx, cancel := context.WithTimeout(request.Context(), patience)
		defer cancel()
		r.console.ServeHTTP(w, request.WithContext(ctx))
	}
}

// UseConsole has the base host passed to a console. It comes before Serve.
func (r *Router) UseConsole(address string) {
	proxy := r.passTo(&url.URL{Scheme: "http", Host: address}, &http.Transport{DialContext: dialer.DialContext, IdleConnTimeout: 30 * time.Second})
	proxy.ErrorHandler = func(w http.ResponseWriter, request *http.Request, err error) {
		if !errors.Is(err, context.Canceled) {
			r.consoleFailures.write(r.logLines, "A request to the console failed", err)
		}
		r.withoutConsole(w, request)
	}
	proxy.ModifyResponse = func(response *http.Response) error {
		// A mesh answers for a console that is away, and may keep one that is there from knowing the router.
		if response.Request.URL.Path == "/" && response.StatusCode >= http.StatusForbidden {
			return errors.New(response.Status)
		}
		return nil
	}
	r.console = proxy
}

func (r *Router) passTo(address *url.URL, transport http.RoundTripper) *httputil.ReverseProxy {
	return &httputil.ReverseProxy{Transport: transport, BufferPool: r.proxy.BufferPool, ErrorLog: slog.NewLogLogger(slog.Default().Handler(), slog.LevelDebug), Rewrite: func(p *httputil.ProxyRequest) {
		p.SetURL(address)
		p.Out.Host = p.In.Host
		setForwarded(p, r.settings.BaseURL.Scheme)
	}}
}

func (r *Router) withoutConsole(w http.ResponseWriter, request *http.Request) {
	switch path := request.URL.Path; {
	case path == "/":
		r.list(w)
	case below(path, "/p") || below(path, "/w"):
		r.explain(w, request, consoleAway(), true)
	default:
		r.explain(w, request, noSuchPage(), true)
	}
}

func (r *Router) pageOf(s *site) string {
	if s.kind == v1alpha1.KindWebApp {
		return r.settings.BaseURL.String() + "/w/" + s.name
	}
	return r.settings.PageURL(s.name)
}
