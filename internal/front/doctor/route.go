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
	"neuralops.ca/preview-operator/internal/front/webpage"
)

// probeHost is a host that no preview can have, so a request for it wakes nothing.
const probeHost = "kubectl--preview--doctor"

const seeYourOwnDomain = "See Your own domain in docs/urls.md."

type answer struct {
	status int
	header http.Header
	body   string
}

// says reports whether the answer is one of the router's own notices with these titles.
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

func isLocalhost(base url.URL) bool { return strings.HasSuffix("."+base.Hostname(), ".localhost") }

func (e *exam) anyPreview() url.URL {
	return url.URL{Scheme: e.settings.BaseURL.Scheme, Host: probeHost + "." + e.settings.BaseURL.Host, Path: "/"}
}

func (e *exam) checkRoute(ctx context.Context) ([]Finding, error) {
	switch {
	case e.programs == nil:
		return nil, nil
	case e.settings == nil:
		return found(Skipped, "See the findings above.", "The router's settings are not known, so neither the route nor sign-in was tried."), nil
	case isLocalhost(e.settings.BaseURL):
		return found(Warning, "For reviewers, set PREVIEW_BASE_URL and add a route. "+seeYourOwnDomain, "Previews are below %s, which needs a port-forward.", &e.settings.BaseURL), nil
	}
	ingressAdvice := e.ingressAdvice(ctx)
	try := func(address url.URL, titles ...string) []Finding {
		got, err := e.ask(ctx, address)
		return judgeAnswer(address, got, err, titles, ingressAdvice)
	}
	health := e.settings.BaseURL
	health.Path = "/healthz"
	if fault := try(health, "ok"); fault != nil {
		return fault, nil
	}
	if fault := try(e.anyPreview(), webpage.TitleNoPreview, webpage.TitleSignInNeeded, webpage.TitlePrivate, webpage.TitleSignInUnavailable); fault != nil {
		return fault, nil
	}
	return ok("%s and the hosts below it lead to the router.", &e.settings.BaseURL), nil
}

// judgeAnswer returns no finding if the router itself has answered, with one of these titles.
func judgeAnswer(address url.URL, got answer, err error, titles []string, ingressAdvice string) []Finding {
	_, unresolved := errors.AsType[*net.DNSError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	host := strings.Replace(address.Hostname(), probeHost, "*", 1)
	switch {
	case unresolved:
		return found(Failed, "Point that name at the load balancer. "+ingressAdvice, "%s is not in this machine's DNS.", host)
	case untrusted:
		return found(Failed, "The certificate must cover both the domain and *. before it, and browsers must trust it.", "The certificate for %s is refused: %v", host, err)
	case err != nil:
		return found(Failed, "If the load balancer is internal, run this from its network. "+ingressAdvice, "%s does not answer this machine: %v", host, err)
	case got.says(titles...):
		return nil
	case got.says(webpage.TitleUnknownHost):
		return found(Failed, "Have the route pass the Host header on unchanged.", "A request for %s reaches the router under another name.", host)
	case got.status/100 == 3 || got.status == http.StatusUnauthorized || got.status == http.StatusForbidden:
		return found(Warning, "Unless that is a gate of your own, check the scheme in PREVIEW_BASE_URL, and the route.", "Something before the router answers for %s, with %d.", host, got.status)
	case got.status >= http.StatusBadGateway:
		return found(Failed, "On AWS its targets need the type ip, the health check /healthz, and a security group that lets it reach port 8080.",
			"The load balancer for %s cannot reach the router, and answers %d.", host, got.status)
	default:
		return found(Failed, "The route needs a rule for that host. "+ingressAdvice, "Something other than the router answers for %s, with %d.", host, got.status)
	}
}

// ingressAdvice says where the router's Ingress is, if the install has the shipped one.
func (e *exam) ingressAdvice(ctx context.Context) string {
	var ingress networkingv1.Ingress
	if e.get(ctx, v1alpha1.RouterName, &ingress) != nil {
		return seeYourOwnDomain
	}
	for _, balancer := range ingress.Status.LoadBalancer.Ingress {
		return "The Ingress " + ingress.Name + " is at " + balancer.Hostname + balancer.IP + "."
	}
	return "The Ingress has no address yet: it needs a controller. See " + kubectl(e.Namespace, "describe ingress "+ingress.Name)
}
