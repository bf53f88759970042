package doctor

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strings"
)

func (e *exam) checkSignIn(ctx context.Context) error {
	const see = "See Sign-in in docs/urls.md."
	switch {
	case e.settings == nil:
	case e.onLocalhost():
		e.ok("A port-forward needs the cluster's own credentials.")
	case e.settings.Auth.Open:
		e.found(Warning, "Unless the network keeps strangers out, set up oauth2-proxy. "+see, "PREVIEW_AUTH is none, so anyone who reaches the router opens Private previews.")
	case e.settings.Auth.Proxy == nil:
		e.found(Warning, "Set up oauth2-proxy, and set PREVIEW_AUTH. "+see, "There is none, so Private previews and the console need a port-forward.")
	default:
		e.trySignIn(ctx)
	}
	return nil
}

// trySignIn goes as far as the redirect to the provider.
func (e *exam) trySignIn(ctx context.Context) {
	base := e.settings.BaseURL
	switch verdict, _ := e.ask(ctx, e.anyPreview()); {
	case verdict.says(titleNoVerdict):
		e.found(Failed, "Check that address, and oauth2-proxy's pods and their logs.", "The router gets no verdict from %s, so it refuses every Private request.", e.settings.Auth.Proxy)
		return
	case verdict.says(titleUnknown):
		e.found(Failed, "Look for --skip-auth-route or --trusted-ip among oauth2-proxy's flags, and for an old router pod.", "A visitor who has not signed in is let through.")
		return
	case !verdict.says(titleSignedOut):
		e.found(Skipped, "Mend the route first.", "The router's own answer did not arrive.")
		return
	}
	start, callback := base, base.String()+"/oauth2/callback"
	start.Path = "/oauth2/start"
	got, _ := e.ask(ctx, start)
	provider, err := url.Parse(got.header.Get("Location"))
	sharedCookie := slices.ContainsFunc((&http.Response{Header: got.header}).Cookies(), func(cookie *http.Cookie) bool {
		return strings.HasSuffix("."+base.Hostname(), "."+strings.TrimPrefix(cookie.Domain, "."))
	})
	switch {
	case got.says(titleBadCookie):
		e.found(Failed, "Give oauth2-proxy a --cookie-name that contains oauth2_proxy.", "The previews' code would receive its cookie, so the router refuses to sign anyone in.")
	case err != nil || provider.Host == "":
		e.found(Failed, "Read oauth2-proxy's logs.", "%s does not lead to a provider; it answers %d.", &start, got.status)
	case provider.Query().Get("redirect_uri") != callback:
		e.found(Failed, "Give oauth2-proxy --redirect-url="+callback+", and register that with the provider.", "Sign-in would return to %q.", provider.Query().Get("redirect_uri"))
	case !sharedCookie:
		e.found(Failed, "Give oauth2-proxy --cookie-domain and --whitelist-domain, both ."+base.Hostname(), "Its cookie does not reach the previews' hosts.")
	case e.settings.Operators.Nobody():
		e.found(Warning, "Name them in PREVIEW_OPERATORS: see docs/console.md.", "It leads to %s, but nobody may read logs or act in the console.", provider.Host)
	default:
		e.ok("It leads to %s, and back to %s.", provider.Host, callback)
	}
}
