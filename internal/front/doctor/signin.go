package doctor

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"neuralops.ca/preview-operator/internal/front/webpage"
	"neuralops.ca/preview-operator/internal/process/settings"
)

func (e *exam) checkSignIn(ctx context.Context) ([]Finding, error) {
	const see = "See Sign-in in docs/urls.md."
	switch {
	case e.settings == nil:
		return nil, nil
	case isLocalhost(e.settings.BaseURL):
		return ok("A port-forward needs the cluster's own credentials."), nil
	case e.settings.Auth.Open:
		return found(Warning, "Unless the network keeps strangers out, set up oauth2-proxy. "+see, "PREVIEW_AUTH is none, so anyone who reaches the router opens Private previews."), nil
	case e.settings.Auth.Proxy == nil:
		return found(Warning, "Set up oauth2-proxy, and set PREVIEW_AUTH. "+see, "There is none, so Private previews and the console need a port-forward."), nil
	}
	// A request that fails gives an empty answer, which the judges explain.
	toStranger, _ := e.ask(ctx, e.anyPreview())
	if fault := judgeGate(e.settings, toStranger); fault != nil {
		return fault, nil
	}
	start := e.settings.BaseURL
	start.Path = "/oauth2/start"
	redirect, _ := e.ask(ctx, start)
	return judgeRedirect(e.settings, start, redirect), nil
}

// judgeGate returns no finding if the router asks a stranger to sign in.
func judgeGate(s *settings.Settings, verdict answer) []Finding {
	switch {
	case verdict.says(webpage.TitleSignInUnavailable):
		return found(Failed, "Check that address, and oauth2-proxy's pods and their logs.", "The router gets no verdict from %s, so it refuses every Private request.", s.Auth.Proxy)
	case verdict.says(webpage.TitleNoPreview):
		return found(Failed, "Look for --skip-auth-route or --trusted-ip among oauth2-proxy's flags, and for an old router pod.", "A visitor who has not signed in is let through.")
	case !verdict.says(webpage.TitleSignInNeeded):
		return found(Skipped, "Mend the route first.", "The router's own answer did not arrive.")
	}
	return nil
}

// judgeRedirect judges the first step of sign-in, which is the redirect to the provider.
func judgeRedirect(s *settings.Settings, start url.URL, got answer) []Finding {
	base, callback := s.BaseURL, s.BaseURL.String()+"/oauth2/callback"
	provider, err := url.Parse(got.header.Get("Location"))
	sharedCookie := slices.ContainsFunc((&http.Response{Header: got.header}).Cookies(), func(cookie *http.Cookie) bool {
		return strings.HasSuffix("."+base.Hostname(), "."+strings.TrimPrefix(cookie.Domain, "."))
	})
	switch {
	case got.says(webpage.TitleSignInMisconfigured):
		return found(Failed, "Give oauth2-proxy a --cookie-name that contains oauth2_proxy.", "The previews' code would receive its cookie, so the router refuses to sign anyone in.")
	case err != nil || provider.Host == "":
		return found(Failed, "Read oauth2-proxy's logs.", "%s does not lead to a provider; it answers %d.", &start, got.status)
	case provider.Query().Get("redirect_uri") != callback:
		return found(Failed, "Give oauth2-proxy --redirect-url="+callback+", and register that with the provider.", "Sign-in would return to %q.", provider.Query().Get("redirect_uri"))
	case !sharedCookie:
		return found(Failed, "Give oauth2-proxy --cookie-domain and --whitelist-domain, both ."+base.Hostname(), "Its cookie does not reach the previews' hosts.")
	case s.Operators.Nobody():
		return found(Warning, "Name them in PREVIEW_OPERATORS: see docs/console.md.", "It leads to %s, but nobody may read logs or act in the console.", provider.Host)
	default:
		return ok("It leads to %s, and back to %s.", provider.Host, callback)
	}
}
