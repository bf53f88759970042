package router

import (
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
)

// visit is one request to a preview.
type visit struct {
	router *Router
	x      *proxy.Exchange
	// site is replaced by the app's latest version whenever a held request wakes up.
	site   *site
	ground ground
	// heldSince is when the request was first held, or zero.
	heldSince time.Time
	// pod is the address that the request was last sent to, and status is that of the answer, once it has begun.
	pod    string
	status int
}

func (v *visit) serve() {
	if v.redeemShareLink() || !v.admit() {
		return
	}
	if !isHealthCheck(v.x.Request) {
		v.router.activity.begin(v.site)
		defer v.router.activity.end(v.site)
	}
	if shown := v.x.Request.Header.Get(waitHeader); shown != "" {
		v.answerPoll(shown)
	} else if err := v.deliver(); err != nil {
		v.explainFailure(err)
	}
}

func (v *visit) explainFailure(err error) {
	if errors.Is(err, proxy.ErrClientLeft) {
		// A client that has closed only its sending half is still reading, and must not get an empty 200.
		v.x.WriteHeader(http.StatusBadRequest)
		return
	}
	n := noticeFor(v.site, err, v.router.consolePage(v.site), v.router.limits)
	if n.outcome == outcomeBadGateway || n.outcome == outcomeTimedOut {
		v.logFailure(n.status, err)
	}
	v.router.explain(v.x, n)
}

// EditRequest implements proxy.Hooks.
func (v *visit) EditRequest(header http.Header) { auth.HideCredentials(header) }

// EditAnswer implements proxy.Hooks.
func (v *visit) EditAnswer(answer *http.Response) {
	auth.ProtectCredentials(answer.Header)
	if locations := answer.Header["Location"]; len(locations) == 1 {
		locations[0] = v.publicLocation(locations[0])
	}
	v.shareWithOwnPages(answer.Header)
	v.keepPagesOutOfCache(answer.Header)
	v.status = answer.StatusCode
	if v.ground != byOwnPod {
		v.site.endWake()
	}
	proxiedRequests.Inc()
}

// AnswerBrokeOff implements proxy.Hooks.
func (v *visit) AnswerBrokeOff() { v.logFailure(v.status, errAnswerBrokeOff) }

// publicLocation corrects a redirect to one of the app's own hosts. Servers often
// write into it the scheme and port that they listen on, which a visitor cannot reach.
func (v *visit) publicLocation(location string) string {
	address, err := url.Parse(location)
	if err != nil || address.User != nil || address.Scheme != "" && address.Scheme != "http" && address.Scheme != "https" || !v.isOwnHost(address.Host) {
		return location
	}
	_, rest, _ := strings.Cut(location, "//"+address.Host)
	return v.router.origin(v.x.Request, address.Hostname()) + rest
}

// shareWithOwnPages lets a page on one of the app's hosts load scripts and fonts from another. Development servers such as
// Vite's allow that only to pages on localhost. Any other answer is left to the app, whose own CORS mistakes must show.
func (v *visit) shareWithOwnPages(header http.Header) {
	const allowOrigin = "Access-Control-Allow-Origin"
	origin := v.x.Request.Header["Origin"]
	if len(origin) != 1 || v.x.Request.Method != http.MethodGet || header[allowOrigin] != nil {
		return
	}
	mediaType, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	if (strings.HasSuffix(mediaType, "/javascript") || strings.HasPrefix(mediaType, "font/")) && v.isOwnOrigin(origin[0]) {
		header.Set(allowOrigin, origin[0])
		header.Add("Vary", "Origin")
	}
}

func (v *visit) isOwnOrigin(origin string) bool {
	page, err := url.Parse(origin)
	return err == nil && page.Scheme == v.router.settings.BaseURL.Scheme && v.isOwnHost(page.Host)
}

// isOwnHost reports whether a host belongs to the app that is being visited.
func (v *visit) isOwnHost(host string) bool {
	other := v.router.table.site(hostname(host))
	return other != nil && other.uid == v.site.uid
}

// isHealthCheck reports whether a request comes from the kubelet or a load balancer. Such a request never wakes an app.
func isHealthCheck(request *http.Request) bool {
	agent := request.UserAgent()
	return strings.HasPrefix(agent, "kube-probe/") || strings.HasPrefix(agent, "ELB-HealthChecker/")
}
