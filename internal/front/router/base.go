package router

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
)

const (
	// consoleTimeout is for the console's actions, and for its pages other than the list.
	consoleTimeout = 45 * time.Second
	maxFormBytes   = 32 << 10
	// maxPendingSignInPages bounds the pages that oauth2-proxy is asked for at once.
	maxPendingSignInPages = 64
)

// serveBase serves the base host: oauth2-proxy's pages to anyone, and the console to those who have signed in.
func (r *Router) serveBase(x *proxy.Exchange) {
	// Nothing here takes long, so even a visitor who has signed in gets only a minute to send and to read.
	switch err := x.ReadForm(maxFormBytes, time.Minute); {
	case err != nil:
		http.Error(x, "The form did not arrive whole, or has more than 32 KiB.", http.StatusRequestEntityTooLarge)
	case r.signIn != nil && strings.HasPrefix(x.Request.URL.Path, "/oauth2/"):
		r.serveSignIn(x)
	case r.signIn != nil && x.Request.URL.Path == auth.SignedOutPath:
		r.serveSignedOut(x)
	case r.requireSignIn(x):
		r.serveConsole(x)
	}
}

// useSignIn gives oauth2-proxy's pages connections of their own. Anyone can ask for those pages, which must not delay the gate's checks.
func (r *Router) useSignIn(address *url.URL) {
	r.signIn = r.proxy.NewRelay(address, proxy.RelayOptions{HeaderTimeout: 10 * time.Second, MaxPending: maxPendingSignInPages, CheckAnswer: auth.CheckSignInCookies})
}

func (r *Router) serveSignIn(x *proxy.Exchange) {
	auth.KeepSessionCookies(x.Request.Header)
	if err := r.signIn.Forward(x.Request.Context(), x); err != nil {
		if x.Err() == nil {
			r.logSignInFailure(err)
		}
		signInFailure(err).write(x, x.Request)
	}
}

// serveSignedOut asks the gate, since anyone can open this address: from the history, say, after signing in again.
func (r *Router) serveSignedOut(x *proxy.Exchange) {
	switch err := r.checkSignIn(x); {
	case err == nil:
		redirect(x, http.StatusFound, "/")
	case errors.Is(err, auth.ErrSignedOut):
		afterSignOut(r.gate.SignInURL(x.Request, "/")).write(x, x.Request)
	default:
		r.turnAway(x, err)
	}
}

// UseConsole passes the base host to the console at a host and port. Call it before Serve.
func (r *Router) UseConsole(address string) {
	r.console = r.proxy.NewRelay(&url.URL{Scheme: "http", Host: address}, proxy.RelayOptions{CheckAnswer: func(answer *http.Response) error {
		// Under a mesh, a sidecar answers with a 5xx for a console that is down. A console that
		// is up may answer 403, because the sidecar hides that the request came from the router.
		if answer.Request.URL.Path == "/" && answer.StatusCode >= http.StatusForbidden {
			return errors.New(answer.Status)
		}
		return nil
	}})
}

func (r *Router) serveConsole(x *proxy.Exchange) {
	path, timeout := x.Request.URL.Path, consoleTimeout
	if path == "/" {
		timeout = r.limits.ConsoleList
	}
	if r.console != nil {
		ctx, cancel := context.WithTimeout(x.Request.Context(), timeout)
		defer cancel()
		err := r.console.Forward(ctx, x)
		if err == nil {
			return
		}
		if x.Err() == nil {
			r.consoleFailures.write(r.logRate, "A request to the console failed", err)
		}
	}
	switch {
	case path == "/":
		r.writeList(x)
	case isBelow(path, "/p") || isBelow(path, "/w") || isBelow(path, "/snapshots"):
		r.explain(x, consoleUnavailable(x.Request))
	default:
		r.explain(x, noSuchPage())
	}
}

// consolePage is the URL of an app's page in the console.
func (r *Router) consolePage(s *site) string {
	if s.kind == v1alpha1.KindWebApp {
		return r.settings.BaseURL.String() + "/w/" + s.name
	}
	return r.settings.PageURL(s.name)
}
