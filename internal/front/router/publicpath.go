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

// isBelow reports whether a path is a prefix or lies under it. It matches whole segments, so /apiary is not below /api.
func isBelow(path, prefix string) bool {
	rest, found := strings.CutPrefix(path, prefix)
	return found && (prefix == "" || rest == "" || rest[0] == '/')
}

// isPublic reports whether a path needs no sign-in.
func (s *site) isPublic(address *url.URL) bool {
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
	inside := func(public v1alpha1.PublicPath) bool {
		return isBelow(cleaned, strings.TrimSuffix(string(public), "/"))
	}
	if !slices.ContainsFunc(s.publicPaths, inside) || mayTraverseUp(cleaned) {
		return ""
	}
	return cleaned
}

// mayTraverseUp reports whether some server could read a cleaned path as going up a folder: by decoding
// it once or twice, by taking a backslash for a slash, or by dropping what follows a semicolon.
func mayTraverseUp(escaped string) bool {
	decoded, err := url.PathUnescape(escaped)
	if err != nil || strings.ContainsFunc(decoded, func(r rune) bool { return r == '%' || r == unicode.ReplacementChar || unicode.IsControl(r) }) {
		return true
	}
	return slices.ContainsFunc(strings.FieldsFunc(decoded, func(r rune) bool { return r == '/' || r == '\\' }), func(segment string) bool {
		return strings.HasPrefix(strings.TrimSpace(segment), "..")
	})
}

// confineTo returns a copy of a request that names only the public path that let it in, however the app reads it.
func confineTo(escaped string, request *http.Request) *http.Request {
	request = request.Clone(request.Context())
	request.URL.RawPath, request.RequestURI = escaped, ""
	request.URL.Path, _ = url.PathUnescape(escaped) // mayTraverseUp has decoded it once already.
	if !strings.EqualFold(strings.Join(request.Header["Upgrade"], ","), "websocket") {
		request.Header.Del("Upgrade") // After an upgrade to HTTP/2, the connection could ask for any path.
	}
	for name := range request.Header {
		// Some frameworks let these headers override the path.
		if plain := strings.ToLower(strings.ReplaceAll(name, "_", "-")); plain == "x-original-url" || plain == "x-rewrite-url" {
			delete(request.Header, name)
		}
	}
	return request
}
