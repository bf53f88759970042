package doctor

import (
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	networkingv1 "k8s.io/api/networking/v1"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// probeHost is no preview's, so asking for it wakes nothing.
const probeHost = "kubectl--preview--doctor"

// The titles of the router's answers to a host that it does not serve.
const (
	titleUnknown    = "No preview here"
	titleSignedOut  = "Sign-in needed"
	titlePrivate    = "Private"
	titleNoVerdict  = "Sign-in is unavailable"
	titleBadCookie  = "Sign-in is set up wrongly"
	titleWrongHost  = "Unknown host"
	seeYourOwnHosts = "See Your own domain in docs/urls.md."
)

type answer struct {
	status int
	header http.Header
	body   string
}

func (a answer) says(titles ...string) bool {
	return slices.ContainsFunc(titles, func(title string) bool { return strings.HasPrefix(a.body, title) })
}

// ask sends no credentials, and follows no redirect.
func (e *exam) ask(ctx context.Context, address url.URL) (answer, error) {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Second)
	defer cancel()
	response, err := e.Web.RoundTrip((&http.Request{Method: http.MethodGet, URL: &address, Header: http.Header{}}).WithContext(ctx))
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(io.LimitReader(response.Body, 4096))
	return answer{response.StatusCode, response.Header, string(body)}, err
}

func (e *exam) onLocalhost() bool {
	return strings.HasSuffix("."+e.settings.BaseURL.Hostname(), ".localhost")
}

func (e *exam) anyPreview() url.URL {
	return url.URL{Scheme: e.settings.BaseURL.Scheme, Host: probeHost + "." + e.settings.BaseURL.Host, Path: "/"}
}

func (e *exam) checkRoute(ctx context.Context) error {
	switch {
	case e.programs == nil:
		return nil
	case e.settings == nil:
		e.found(Skipped, "See the findings above.", "The router's settings are not known, so neither the route nor sign-in was tried.")
		return nil
	case e.onLocalhost():
		e.found(Warning, "For reviewers, set PREVIEW_BASE_URL and add a route. "+seeYourOwnHosts, "Previews are below %s, which needs a port-forward.", &e.settings.BaseURL)
		return nil
	}
	base := e.settings.BaseURL
	base.Path = "/healthz"
	if e.reaches(ctx, base, "ok") && e.reaches(ctx, e.anyPreview(), titleUnknown, titleSignedOut, titlePrivate, titleNoVerdict) {
		e.ok("%s and the hosts below it lead to the router.", &e.settings.BaseURL)
	}
	return nil
}

// reaches reports a finding unless the router answers, with one of these titles.
func (e *exam) reaches(ctx context.Context, address url.URL, titles ...string) bool {
	got, err := e.ask(ctx, address)
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	host := strings.Replace(address.Hostname(), probeHost, "*", 1)
	switch {
	case unresolved:
		e.found(Failed, "Point that name at the load balancer. "+e.ingressAdvice(ctx), "%s is not in this machine's DNS.", host)
	case untrusted:
		e.found(Failed, "The certificate must cover both the domain and *. before it, and browsers must trust it.", "The certificate for %s is refused: %v", host, err)
	case err != nil:
		e.found(Failed, "If the load balancer is internal, run this from its network. "+e.ingressAdvice(ctx), "%s does not answer this machine: %v", host, err)
	case got.says(titles...):
		return true
	case got.says(titleWrongHost):
		e.found(Failed, "Have the route pass the Host header on unchanged.", "A request for %s reaches the router under another name.", host)
	case got.status/100 == 3 || got.status == http.StatusUnauthorized || got.status == http.StatusForbidden:
		e.found(Warning, "Unless that is a gate of your own, check the scheme in PREVIEW_BASE_URL, and the route.", "Something before the router answers for %s, with %d.", host, got.status)
	case got.status >= http.StatusBadGateway:
		e.found(Failed, "On AWS its targets need the type ip, the health check /healthz, and a security group that lets it reach port 8080.",
			"The load balancer for %s cannot reach the router, and answers %d.", host, got.status)
	default:
		e.found(Failed, "The route needs a rule for that host. "+e.ingressAdvice(ctx), "Something other than the router answers for %s, with %d.", host, got.status)
	}
	return false
}

// ingressAdvice tells what the shipped Ingress shows, if there is one.
func (e *exam) ingressAdvice(ctx context.Context) string {
	var ingress networkingv1.Ingress
	if e.get(ctx, v1alpha1.RouterName, &ingress) != nil {
		return seeYourOwnHosts
	}
	for _, balancer := range ingress.Status.LoadBalancer.Ingress {
		return "The Ingress " + ingress.Name + " is at " + balancer.Hostname + balancer.IP + "."
	}
	return "The Ingress has no address yet: it needs a controller. See " + e.kubectl("describe ingress "+ingress.Name)
}
