// Package auth decides who a visitor is, for the router and the console: by sign-in, by a share, or by a port-forward.
package auth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"time"

	"k8s.io/utils/clock"

	"neuralops.ca/preview-operator/internal/process/settings"
)

// Why a visitor may not pass.
var (
	ErrSignedOut   = errors.New("not signed in")
	ErrDenied      = errors.New("signed in, but not allowed")
	ErrNoSignIn    = errors.New("no sign-in is set up")
	ErrUnreachable = errors.New("oauth2-proxy gave no verdict")
)

// Gate decides who may see what is Private.
type Gate struct {
	auth      settings.Auth
	base      url.URL
	cache     *verdictCache
	transport http.RoundTripper
}

// NewGate makes the Gate that the settings describe.
func NewGate(s settings.Settings) *Gate {
	return &Gate{auth: s.Auth, base: s.BaseURL, cache: newVerdictCache(clock.RealClock{}), transport: newTransport()}
}

// newTransport makes a bounded set of connections to oauth2-proxy.
func newTransport() http.RoundTripper {
	return &http.Transport{
		DialContext: (&net.Dialer{Timeout: 2 * time.Second}).DialContext, MaxIdleConnsPerHost: 64, MaxConnsPerHost: 64,
		IdleConnTimeout: 30 * time.Second, ResponseHeaderTimeout: 10 * time.Second,
	}
}

// Identity is a visitor as oauth2-proxy reports them.
type Identity struct {
	User   string   `json:"user"`
	Email  string   `json:"email"`
	Groups []string `json:"groups"`
}

// Check returns nil for a visitor who may pass. If oauth2-proxy has renewed the session, Check sets the new cookies on w.
func (g *Gate) Check(w http.ResponseWriter, request *http.Request) error {
	switch {
	case g.auth.Open, g.auth.Proxy == nil && PortForwarded(request):
		return nil
	case g.auth.Proxy == nil:
		return ErrNoSignIn
	default:
		renewed, err := g.cachedVerdict(request)
		setCookies(w, renewed)
		return err
	}
}

// Identify is like Check, and also says who the visitor is. It needs sign-in to be set up, and asks oauth2-proxy every time.
func (g *Gate) Identify(w http.ResponseWriter, request *http.Request) (who Identity, err error) {
	header, err := g.verdict(request)
	if setCookies(w, header["Set-Cookie"]); err != nil {
		return who, err
	}
	if who.User, who.Email = header.Get("X-Auth-Request-User"), header.Get("X-Auth-Request-Email"); who.User != "" || who.Email != "" {
		who.Groups = strings.Split(strings.Join(header["X-Auth-Request-Groups"], ","), ",")
		return who, nil
	}
	// The verdict names nobody unless oauth2-proxy runs with --set-xauthrequest.
	answer, body, err := g.ask("/oauth2/userinfo", request)
	if err != nil || answer.StatusCode != http.StatusOK || json.Unmarshal(body, &who) != nil {
		return Identity{}, ErrUnreachable
	}
	return who, nil
}

func setCookies(w http.ResponseWriter, cookies []string) {
	for _, cookie := range cookies {
		w.Header().Add("Set-Cookie", cookie)
	}
}

// verdict asks oauth2-proxy whether a visitor may pass, and returns the header of its answer if so.
func (g *Gate) verdict(request *http.Request) (http.Header, error) {
	answer, _, err := g.ask("/oauth2/auth", request)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	switch answer.StatusCode {
	case http.StatusAccepted: // Only 202 counts, because a server at a wrong address may answer 200 to everything.
		keepSessionSetCookies(answer.Header)
		return answer.Header, nil
	case http.StatusUnauthorized:
		return nil, ErrSignedOut
	case http.StatusForbidden:
		return nil, ErrDenied
	default:
		return nil, fmt.Errorf("%w: it answered %d", ErrUnreachable, answer.StatusCode)
	}
}

type reply struct {
	StatusCode int
	Header     http.Header
}

// ask calls oauth2-proxy with the visitor's credentials and no other header, so a forged header cannot affect the answer.
func (g *Gate) ask(path string, request *http.Request) (reply, []byte, error) {
	address := *g.auth.Proxy
	address.Path = path
	ctx, cancel := context.WithTimeout(request.Context(), 10*time.Second)
	defer cancel()
	call := (&http.Request{Method: http.MethodGet, URL: &address, Host: request.Host, Header: credentialsOf(request.Header)}).WithContext(ctx)
	answer, err := g.transport.RoundTrip(call)
	if err != nil {
		return reply{}, nil, err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, 1<<20))
	return reply{answer.StatusCode, answer.Header}, body, err
}

// SignedOutPath is a page of the base host that needs no session. Any other would sign the visitor in again at once.
const SignedOutPath = "/signed-out"

// SignOutURL ends the session, for the console and for every preview.
const SignOutURL = "/oauth2/sign_out?rd=" + SignedOutPath

// SignInURL returns the URL that starts a sign-in that ends at a path on the request's host.
func (g *Gate) SignInURL(request *http.Request, path string) string {
	start := g.base
	start.Path, start.RawQuery = "/oauth2/start", url.Values{"rd": {g.base.Scheme + "://" + request.Host + path}}.Encode()
	return start.String()
}
