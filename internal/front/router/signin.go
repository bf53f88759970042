package router

import (
	"context"
	"errors"
	"net/http"
	"net/http/httputil"
	"net/url"
	"time"

	"golang.org/x/sync/semaphore"

	"neuralops.ca/preview-operator/internal/front/auth"
)

// mostSignInPages bounds the pages that oauth2-proxy is asked for at once.
const mostSignInPages = 64

// newSignInProxy passes on oauth2-proxy's own pages. Anyone can ask for those, so they share no connection with the verdicts.
func (r *Router) newSignInProxy(address *url.URL) *httputil.ReverseProxy {
	transport := &http.Transport{DialContext: dialer.DialContext, IdleConnTimeout: 30 * time.Second, ResponseHeaderTimeout: 10 * time.Second}
	// A page counts only until its answer begins. With a limit on connections, clients that read slowly could hold them all.
	asking := semaphore.NewWeighted(mostSignInPages)
	proxy := r.passTo(address, roundTripper(func(request *http.Request) (*http.Response, error) {
		if err := asking.Acquire(request.Context(), 1); err != nil {
			return nil, err
		}
		defer asking.Release(1)
		auth.KeepSessionCookies(request.Header)
		return transport.RoundTrip(request)
	}))
	proxy.ModifyResponse = auth.CheckSignInCookies
	proxy.ErrorHandler = func(w http.ResponseWriter, request *http.Request, err error) {
		if !errors.Is(err, context.Canceled) {
			r.logSignInFailure(err)
		}
		refusal(err).write(w, request)
	}
	return proxy
}
