package router

import (
	"net/http"
	"net/url"
)

// allowPreflight answers a browser that asks, with no cookie as always, whether a page of a Private app may call another
// of its hosts. Anyone can send such a request, so it neither reaches nor wakes the app. It reports whether it has answered.
// The call itself still needs sign-in, and the page can read the answer only if the app's own headers say so.
func (r *Router) allowPreflight(w http.ResponseWriter, request *http.Request, s *site) bool {
	if request.Method != http.MethodOptions {
		return false
	}
	origin, method := request.Header.Get("Origin"), request.Header.Get("Access-Control-Request-Method")
	page, err := url.Parse(origin)
	if method == "" || err != nil || page.Scheme != r.settings.BaseURL.Scheme || !r.isOwnHost(s, page.Host) ||
		r.liveShare(request, s) != "" || r.gate.Check(w, request) == nil {
		return false
	}
	header := w.Header()
	header.Set("Access-Control-Allow-Origin", origin)
	header.Set("Access-Control-Allow-Credentials", "true")
	header.Set("Access-Control-Allow-Methods", method)
	header["Access-Control-Allow-Headers"] = request.Header["Access-Control-Request-Headers"]
	header.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
	return true
}
