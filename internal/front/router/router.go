// Package router serves every preview under one wildcard host. It checks sign-in, wakes what
// sleeps, dials ready pods itself, and explains a preview that cannot answer.
package router

import (
	"errors"
	"net"
	"net/http"
	"net/http/httputil"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/internal/http1"
	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/process/settings"
)

// Router is the http.Handler for the base host and all hosts below it.
type Router struct {
	settings settings.Settings
	limits   Limits
	table    *Table
	activity *Activity
	gate     *auth.Gate
	proxy    *httputil.ReverseProxy
	// signIn and console are nil where there is none.
	signIn, console       http.Handler
	pods, h2cPods         http.RoundTripper
	held, requests, bytes *quota
	// hostless is the load of the base host and of unknown ones, which count as one app.
	hostless load
	refusing atomic.Int64
	starting startWatchers
	draining atomic.Bool
	// logLines bounds the lines that all failureLogs write together.
	logLines                        *rate.Limiter
	signInFailures, consoleFailures failureLog
}

// New makes a Router that follows the table, and reports traffic to activity.
func New(s settings.Settings, limits Limits, table *Table, activity *Activity) *Router {
	limits = limits.orDefault()
	r := &Router{
		settings: s, limits: limits, table: table, activity: activity, gate: auth.NewGate(s),
		pods: &http1.Transport{Dialer: dialer, FirstByte: limits.FirstByte, HeaderBytes: headerBytes}, h2cPods: h2cTransport(),
		held:     &quota{all: limits.Held, each: limits.HeldEach},
		requests: &quota{all: limits.Requests, each: limits.RequestsEach}, bytes: &quota{all: limits.Bytes, each: limits.BytesEach},
		logLines: rate.NewLimiter(rate.Every(lineIntervalInAll), linesInAll),
	}
	r.proxy, r.starting.byService = r.newProxy(), map[string]*startWatcher{}
	if s.Auth.Proxy != nil {
		r.signIn = r.newSignInProxy(s.Auth.Proxy)
	}
	return r
}

func (r *Router) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if r.draining.Load() {
		w.Header().Set("Connection", "close")
	}
	host, base := hostname(request.Host), r.settings.BaseURL.Hostname()
	switch site := r.table.site(host); {
	case site != nil:
		r.withinLimits(w, request, host, site.load, func(w *place, request *http.Request) { r.serveSite(w, request, site) })
	case request.URL.Path == "/healthz" && !strings.HasSuffix(host, "."+base): // A load balancer checks with the pod's address for a host.
		_, _ = w.Write([]byte("ok\n"))
	default:
		r.withinLimits(w, request, host, &r.hostless, func(w *place, request *http.Request) {
			if host == base {
				r.serveBase(w, request)
			} else if !strings.HasSuffix(host, "."+base) {
				r.explain(w, request, misdirected(r.settings.BaseURL.String()), false)
			} else if r.admit(w, request) {
				r.explain(w, request, unknown(host), true)
			}
		})
	}
}

func (r *Router) serveSite(w *place, request *http.Request, site *site) {
	if r.followLink(w, request, site) {
		return
	}
	v := &visit{site: site, request: request, w: w, passive: healthCheck(request)}
	if site.access == v1alpha1.AccessPublic {
		w.admission.Store(byPublicAccess)
	} else {
		began := time.Now()
		if public := site.publicPath(request.URL); public != "" {
			w.admission.Store(byPublicPath)
			v.request = confine(request, public)
		} else if r.allowPreflight(w, request, site) {
			return
		} else if v.share = r.liveShare(request, site); v.share != "" {
			defer r.whileShared(v)()
		} else if v.signedIn = r.admit(w, request); !v.signedIn {
			return
		}
		v.delayed = time.Since(began) > leavePatience
	}
	if !v.passive {
		defer r.activity.begin(site)()
	}
	if request.Header.Get(waitHeader) != "" {
		r.answerPoll(w, v)
		return
	}
	r.forward(v)
}

// admit reports whether a visitor may pass, and answers one who may not.
func (r *Router) admit(w *place, request *http.Request) bool {
	err := r.gate.Check(w, request)
	switch signedOut := errors.Is(err, auth.ErrSignedOut); {
	case err == nil:
		w.admission.Store(bySignIn)
		return true
	case (signedOut || errors.Is(err, auth.ErrNoSignIn)) && carriesShare(request):
		n := shareEnded()
		if signedOut {
			n.Next = &link{"Sign in instead", r.gate.SignInURL(request, withoutShare(request.URL).RequestURI())}
		}
		n.write(w, request)
	case signedOut && webpage.Navigation(request):
		w.Header().Set("Cache-Control", "no-store")
		requests.WithLabelValues(outcomeRefused).Inc()
		http.Redirect(w, request, r.gate.SignInURL(request, request.URL.RequestURI()), http.StatusFound) //nolint:gosec // It leads to the base host.
	default:
		if errors.Is(err, auth.ErrUnreachable) {
			r.logSignInFailure(err)
		}
		refusal(err).write(w, request)
	}
	return false
}

// hostname drops the port, which differs from the base URL's behind a load balancer or a port-forward.
func hostname(host string) string {
	if strings.Contains(host, ":") { // Failing costs an allocation.
		if name, _, err := net.SplitHostPort(host); err == nil {
			host = name
		}
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func healthCheck(request *http.Request) bool {
	agent := request.UserAgent()
	return strings.HasPrefix(agent, "kube-probe/") || strings.HasPrefix(agent, "ELB-HealthChecker/")
}
