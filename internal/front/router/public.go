package router

import (
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"unicode"

	"neuralops.ca/preview-operator/api/v1alpha1"
)

// below matches whole segments: /api is not a prefix of /apiary.
func below(path, prefix string) bool {
	rest, found := strings.CutPrefix(path, prefix)
	return found && (prefix == "" || rest == "" || rest[0] == '/')
}

// isOpen reports whether a path needs no sign-in.
func (s *site) isOpen(address *url.URL) bool {
	return s.access == v1alpha1.AccessPublic || s.publicPath(address) != ""
}

// publicPath returns the cleaned path, still escaped, if that lies in one of publicPaths, and otherwise "".
func (s *site) publicPath(address *url.URL) string {
	if len(s.publicPaths) == 0 {
		return ""
	}
	escaped := address.EscapedPath()
	cleaned := path.Clean(escaped)
	if strings.HasSuffix(escaped, "/") {
		cleaned += "/"
	}
	inside := func(public v1alpha1.PublicPath) bool { return below(cleaned, strings.TrimSuffix(string(public), "/")) }
	if !slices.ContainsFunc(s.publicPaths, inside) || mayClimb(cleaned) {
		return ""
	}
	return cleaned
}

// mayClimb reports whether some server could read a cleaned path as going up a folder: by decoding
// it once or twice, by taking a backslash for a slash, or by dropping what follows a semicolon.
func mayClimb(escaped string) bool {
	decoded, err := url.PathUnescape(escaped)
	if err != nil || strings.ContainsFunc(decoded, func(r rune) bool { return r == '%' || r == unicode.ReplacementChar || unicode.IsControl(r) }) {
		return true
	}
	return slices.ContainsFunc(strings.FieldsFunc(decoded, func(r rune) bool { return r == '/' || r == '\\' }), func(segment string) bool {
		return strings.HasPrefix(strings.TrimSpace(segment), "..")
	})
}

// confine makes a request say only the public path that let it in, however the app reads it.
func confine(request *http.Request, escaped string) *http.Request {
	request = request.Clone(request.Context())
	request.URL.RawPath, request.RequestURI = escaped, ""
	request.URL.Path, _ = url.PathUnescape(escaped) // mayClimb has decoded it once already.
	if !strings.EqualFold(strings.Join(request.Header["Upgrade"], ","), "websocket") {
		request.Header.Del("Upgrade") // After an upgrade to HTTP/2, the connection could ask for any path.
	}
	for name := range request.Header {
		// Some frameworks let these overrule the path.
		if plain := strings.ToLower(strings.ReplaceAll(name, "_", "-")); plain == "x-original-url" || plain == "x-rewrite-url" {
			delete(request.Header, name)
		}
	}
	return request
}
