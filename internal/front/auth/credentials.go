package auth

import (
	"iter"
	"net/http"
	"slices"
	"strings"
)

const (
	// TokenHeader carries the token of a program, such as a test in CI. The header Authorization is left to the app.
	TokenHeader = "X-Preview-Authorization"
	// sessionCookie is contained in the name of each of oauth2-proxy's cookies, whatever prefix or suffix that has.
	sessionCookie = "oauth2_proxy"
)

// cookies yields each name=value as it came. The standard parser would drop or rewrite some that apps accept.
func cookies(header http.Header) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, line := range header["Cookie"] {
			for cookie := range strings.SplitSeq(line, ";") {
				if cookie = strings.TrimSpace(cookie); cookie != "" && !yield(cookie) {
					return
				}
			}
		}
	}
}

func nameContains(cookie, part string) bool {
	name, _, _ := strings.Cut(cookie, "=")
	return strings.Contains(name, part)
}

func isSession(cookie string) bool { return nameContains(cookie, sessionCookie) }

func isCredential(cookie string) bool { return isSession(cookie) || nameContains(cookie, shareCookie) }

// KeepSessionCookies drops all other cookies from a request to oauth2-proxy. oauth2-proxy thus sees only cookies
// that HideCredentials hides from the apps, so no cookie that an app can read will sign anyone in.
func KeepSessionCookies(header http.Header) {
	session := slices.DeleteFunc(slices.Collect(cookies(header)), func(cookie string) bool { return !isSession(cookie) })
	if header.Del("Cookie"); len(session) > 0 {
		header.Set("Cookie", strings.Join(session, "; "))
	}
}

// keepSessionSetCookies drops from oauth2-proxy's reply the cookies that a browser would go on to show to the apps.
func keepSessionSetCookies(reply http.Header) {
	if set := reply["Set-Cookie"]; set != nil {
		reply["Set-Cookie"] = slices.DeleteFunc(set, func(cookie string) bool { return !isSession(cookie) })
	}
}

// CookieNameError holds the name of a cookie of oauth2-proxy's that the router would not keep from the apps.
type CookieNameError string

func (e CookieNameError) Error() string {
	return "oauth2-proxy sets the cookie " + string(e) + ", which the previews' code would receive. An administrator must give it a --cookie-name that contains " + sessionCookie
}

// CheckSignInCookies drops all but the session cookies from a page of oauth2-proxy's. It fails for a redirect that sets
// only other cookies: oauth2-proxy then has a wrong cookie name, and the browser would be redirected for ever.
func CheckSignInCookies(page *http.Response) error {
	if set := page.Header["Set-Cookie"]; len(set) > 0 && page.Header["Location"] != nil && !slices.ContainsFunc(set, isSession) {
		name, _, _ := strings.Cut(set[0], "=")
		return CookieNameError(name)
	}
	keepSessionSetCookies(page.Header)
	return nil
}

// credentialsOf returns the headers with which oauth2-proxy is asked about a request.
func credentialsOf(header http.Header) http.Header {
	credentials := http.Header{"Cookie": header["Cookie"]}
	KeepSessionCookies(credentials)
	if token := header.Get(TokenHeader); token != "" && !isShareToken(bearer(token)) {
		credentials.Set("Authorization", token)
	}
	return credentials
}

// HideCredentials removes the session, every token and any claim of identity from a request, because a preview runs unreviewed code.
func HideCredentials(header http.Header) {
	for name := range header {
		// Some servers read an underscore in a header's name as a dash.
		if len(name) > 2 && name[0] == 'X' && !isSetByRouter(name) && claimsIdentity(strings.ToLower(strings.ReplaceAll(name, "_", "-"))) {
			delete(header, name)
		}
	}
	if header["Cookie"] == nil {
		return
	}
	all := slices.Collect(cookies(header))
	switch kept := slices.DeleteFunc(all, isCredential); len(kept) {
	case len(all):
	case 0:
		header.Del("Cookie")
	default:
		header.Set("Cookie", strings.Join(kept, "; "))
	}
}

// isSetByRouter recognises the headers that the router adds to every request. Skipping them saves the allocation of a lower-case name.
func isSetByRouter(name string) bool {
	return name == "X-Forwarded-For" || name == "X-Forwarded-Host" || name == "X-Forwarded-Proto"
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

// ProtectCredentials stops a preview's reply from replacing the visitor's session or share.
func ProtectCredentials(reply http.Header) {
	if set := reply["Set-Cookie"]; set != nil {
		reply["Set-Cookie"] = slices.DeleteFunc(set, isCredential)
	}
}
