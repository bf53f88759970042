package auth

import (
	"iter"
	"net/http"
	"slices"
	"strings"
)

const (
	// TokenHeader carries CI's token, which leaves Authorization to the app.
	TokenHeader = "X-Preview-Authorization"
	// sessionCookie is part of the name of each of oauth2-proxy's cookies, with any prefix or suffix.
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

func named(cookie, part string) bool {
	name, _, _ := strings.Cut(cookie, "=")
	return strings.Contains(name, part)
}

func isCredential(cookie string) bool {
	return named(cookie, sessionCookie) || named(cookie, shareCookie)
}

// credentials gives the headers with which oauth2-proxy is asked about a request. Where no cookie has the session's name, any may be it.
func credentials(header http.Header) http.Header {
	asked := http.Header{}
	session := slices.DeleteFunc(slices.Collect(cookies(header)), func(cookie string) bool { return named(cookie, shareCookie) })
	if isSession := func(cookie string) bool { return named(cookie, sessionCookie) }; slices.ContainsFunc(session, isSession) {
		session = slices.DeleteFunc(session, func(cookie string) bool { return !isSession(cookie) })
	}
	if len(session) > 0 {
		asked.Set("Cookie", strings.Join(session, "; "))
	}
	if token := header.Get(TokenHeader); token != "" && !isShareToken(bearer(token)) {
		asked.Set("Authorization", token)
	}
	return asked
}

// HideCredentials keeps the session, every token and any claim of identity from unreviewed code.
func HideCredentials(header http.Header) {
	for name := range header {
		// Some servers read an underscore in a header's name as a dash.
		if len(name) > 2 && name[0] == 'X' && !isOurs(name) && claimsIdentity(strings.ToLower(strings.ReplaceAll(name, "_", "-"))) {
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

// isOurs spares the headers that every request has a conversion.
func isOurs(name string) bool {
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
