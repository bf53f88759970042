package router

import (
	"errors"
	"io"
	"net/http"
	"net/http/httputil"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"neuralops.ca/preview-operator/internal/settings"
)

const (
	// tokenHeader carries CI's token, which leaves Authorization to the app.
	tokenHeader = "X-Preview-Authorization"
	// sessionCookie is part of the name of each of oauth2-proxy's cookies, with any prefix or suffix.
	sessionCookie = "oauth2_proxy"
)

var (
	errSignedOut   = errors.New("not signed in")
	errDenied      = errors.New("signed in, but not allowed")
	errNoSignIn    = errors.New("no sign-in is set up")
	errUnreachable = errors.New("oauth2-proxy gave no verdict")
)

// gate decides who may see what is Private.
type gate struct {
	auth      settings.Auth
	base      url.URL
	transport http.RoundTripper
	// signIn passes the base host's /oauth2/ on to oauth2-proxy, where there is one.
	signIn http.Handler
}

func newGate(s settings.Settings) *gate {
	g := &gate{auth: s.Auth, base: s.BaseURL, transport: &http.Transport{
		DialContext: dialer.DialContext, MaxIdleConnsPerHost: 64, IdleConnTimeout: 30 * time.Second, ResponseHeaderTimeout: 10 * time.Second,
	}}
	if s.Auth.Proxy != nil {
		g.signIn = &httputil.ReverseProxy{Transport: g.transport, Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(s.Auth.Proxy)
			r.Out.Host = r.In.Host
			setForwarded(r, s.BaseURL.Scheme)
		}}
	}
	return g
}

// check returns nil for a visitor who may pass. It hands a renewed session on to the browser.
func (g *gate) check(w http.ResponseWriter, request *http.Request) error {
	switch {
	case g.auth.Open:
		return nil
	case g.auth.Proxy == nil:
		// A mesh's sidecar connects from 127.0.0.6, on behalf of anyone.
		peer, _ := netip.ParseAddrPort(request.RemoteAddr)
		if address := peer.Addr().Unmap(); address == netip.IPv6Loopback() || address == netip.AddrFrom4([4]byte{127, 0, 0, 1}) {
			return nil
		}
		return errNoSignIn
	}
	address := *g.auth.Proxy
	address.Path = "/oauth2/auth"
	// Nothing of the request but its credentials goes along, so no forged header can sway the verdict.
	question := (&http.Request{Method: http.MethodGet, URL: &address, Host: request.Host, Header: http.Header{
		"Cookie": request.Header["Cookie"], "Authorization": request.Header[tokenHeader],
	}}).WithContext(request.Context())
	verdict, err := g.transport.RoundTrip(question)
	if err != nil {
		return errUnreachable
	}
	defer verdict.Body.Close()
	_, _ = io.CopyN(io.Discard, verdict.Body, 4096)
	switch verdict.StatusCode {
	case http.StatusAccepted: // Not any success: a wrong address may answer 200 to everything.
		for _, cookie := range verdict.Header["Set-Cookie"] {
			w.Header().Add("Set-Cookie", cookie)
		}
		return nil
	case http.StatusUnauthorized:
		return errSignedOut
	case http.StatusForbidden:
		return errDenied
	default:
		return errUnreachable
	}
}

// admit reports whether a visitor may pass, and answers one who may not.
func (g *gate) admit(w http.ResponseWriter, request *http.Request) bool {
	err := g.check(w, request)
	switch {
	case err == nil:
		return true
	case errors.Is(err, errSignedOut) && navigation(request):
		start := g.base
		start.Path, start.RawQuery = "/oauth2/start", url.Values{"rd": {g.base.Scheme + "://" + request.Host + request.URL.RequestURI()}}.Encode()
		w.Header().Set("Cache-Control", "no-store")
		requests.WithLabelValues(outcomeRefused).Inc()
		http.Redirect(w, request, start.String(), http.StatusFound)
	default:
		refusal(err).write(w, request)
	}
	return false
}

// hideCredentials keeps the session, CI's token and any claim of identity from unreviewed code.
func hideCredentials(header http.Header) {
	for name := range header {
		// Some servers read an underscore in a header's name as a dash.
		plain := strings.ReplaceAll(name, "_", "-")
		if len(plain) > 2 && plain[0] == 'X' && claimsIdentity(strings.ToLower(plain)) {
			delete(header, name)
		}
	}
	if !slices.ContainsFunc(header["Cookie"], func(line string) bool { return strings.Contains(line, sessionCookie) }) {
		return
	}
	var kept []string
	for cookie := range strings.SplitSeq(strings.Join(header["Cookie"], ";"), ";") {
		if cookie = strings.TrimSpace(cookie); cookie != "" && !isSession(cookie) {
			kept = append(kept, cookie)
		}
	}
	if header.Set("Cookie", strings.Join(kept, "; ")); kept == nil {
		header.Del("Cookie")
	}
}

func claimsIdentity(name string) bool {
	switch name {
	case "x-preview-authorization", "x-forwarded-user", "x-forwarded-email", "x-forwarded-groups",
		"x-forwarded-preferred-username", "x-forwarded-access-token":
		return true
	default:
		return strings.HasPrefix(name, "x-auth-request-")
	}
}

func isSession(cookie string) bool {
	name, _, _ := strings.Cut(cookie, "=")
	return strings.Contains(name, sessionCookie)
}

// protectSession stops a preview's replies from replacing the visitor's session.
func protectSession(response *http.Response) {
	if cookies := response.Header["Set-Cookie"]; cookies != nil {
		response.Header["Set-Cookie"] = slices.DeleteFunc(cookies, isSession)
	}
}
