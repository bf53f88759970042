// Package router serves every preview under one wildcard host. It checks sign-in, wakes what
// sleeps, dials ready pods itself, and explains a preview that cannot answer.
package router

import (
	"net"
	"net/http"
	"net/http/httputil"
	"strings"
	"sync/atomic"
	"time"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/settings"
)

// Limits bound the requests that wait for a pod.
type Limits struct {
	// Wait is the longest that one request is held.
	Wait time.Duration
	// Held is the most requests that are held at once, and HeldEach the most for one app.
	Held, HeldEach int64
}

// DefaultLimits keep the wait below the 60 s after which an ALB gives up.
var DefaultLimits = Limits{Wait: 50 * time.Second, Held: 2048, HeldEach: 512}

// Router is the http.Handler for the base host and all hosts below it.
type Router struct {
	settings      settings.Settings
	limits        Limits
	table         *Table
	activity      *Activity
	gate          *gate
	proxy         *httputil.ReverseProxy
	pods, h2cPods http.RoundTripper
	held          atomic.Int64
	starting      startWatchers
	draining      atomic.Bool
}

// New makes a Router that follows the table, and reports traffic to activity.
func New(s settings.Settings, limits Limits, table *Table, activity *Activity) *Router {
	r := &Router{settings: s, limits: limits, table: table, activity: activity, gate: newGate(s), pods: podTransport(), h2cPods: h2cTransport()}
	r.proxy, r.starting.byService = r.newProxy(), map[string]*startWatcher{}
	return r
}

func (r *Router) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	if r.draining.Load() {
		w.Header().Set("Connection", "close")
	}
	host, base := hostname(request.Host), r.settings.BaseURL.Hostname()
	if site := r.table.site(host); site != nil {
		r.serveSite(w, request, site)
		return
	}
	switch {
	case host == base:
		r.serveBase(w, request)
	case strings.HasSuffix(host, "."+base):
		if r.gate.admit(w, request) {
			r.explain(w, request, unknown(host), true)
		}
	case request.URL.Path == "/healthz": // A load balancer checks with the pod's address for a host.
		_, _ = w.Write([]byte("ok\n"))
	default:
		r.explain(w, request, misdirected(r.settings.BaseURL.String()), false)
	}
}

func (r *Router) serveBase(w http.ResponseWriter, request *http.Request) {
	switch {
	case r.gate.signIn != nil && strings.HasPrefix(request.URL.Path, "/oauth2/"):
		r.gate.signIn.ServeHTTP(w, request)
	case request.URL.Path == "/healthz":
		_, _ = w.Write([]byte("ok\n"))
	case !r.gate.admit(w, request):
	case request.URL.Path == "/":
		r.list(w)
	default:
		r.explain(w, request, noSuchPage(), true)
	}
}

func (r *Router) serveSite(w http.ResponseWriter, request *http.Request, site *site) {
	private := site.access != v1alpha1.AccessPublic
	if public := site.publicPath(request.URL); private && public != "" {
		request, private = confine(request, public), false
	}
	if private && !r.gate.admit(w, request) {
		return
	}
	v := &visit{site: site, request: request, signedIn: private, passive: healthCheck(request)}
	if !v.passive {
		defer r.activity.begin(site)()
	}
	if request.Header.Get(waitHeader) != "" {
		r.answerPoll(w, v)
		return
	}
	r.forward(w, v)
}

// hostname drops the port, which differs from the base URL's behind a load balancer or a port-forward.
func hostname(host string) string {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.ToLower(strings.TrimSuffix(host, "."))
}

func healthCheck(request *http.Request) bool {
	agent := request.UserAgent()
	return strings.HasPrefix(agent, "kube-probe/") || strings.HasPrefix(agent, "ELB-HealthChecker/")
}

// navigation reports whether a person will see the answer as a page. Browsers send Sec-Fetch-Mode
// only to secure origins.
func navigation(request *http.Request) bool {
	if request.Method != http.MethodGet {
		return false
	}
	if mode := request.Header.Get("Sec-Fetch-Mode"); mode != "" {
		return mode == "navigate"
	}
	return strings.HasPrefix(request.Header.Get("Accept"), "text/html") && request.Header.Get("Upgrade") == ""
}
