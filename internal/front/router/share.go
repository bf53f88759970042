package router

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/webpage"
)

const (
	// returnParameter holds, while a browser is led round a preview's hosts, the host and path at which it began.
	returnParameter = auth.ShareParameter + "-return"
	// longestTour keeps that round within the twenty redirects that browsers follow.
	longestTour = 16
)

var errShareEnded = errors.New("the share has ended")

func (r *Router) opens(s *site, token string) bool {
	return r.settings.Sharing && time.Now().Before(s.shares.End(token))
}

// liveShare returns the token by which a request may pass, or "".
func (r *Router) liveShare(request *http.Request, s *site) string {
	for _, token := range auth.ShareTokens(request.Header) {
		if r.opens(s, token) {
			return token
		}
	}
	return ""
}

func carriesShare(request *http.Request) bool {
	return request.URL.Query().Has(auth.ShareParameter) || auth.ShareTokens(request.Header) != nil
}

// withoutShare leaves the rest of the query as it came.
func withoutShare(address *url.URL) *url.URL {
	clean := &url.URL{Path: address.Path, RawPath: address.RawPath}
	clean.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(address.RawQuery, "&"), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return name == auth.ShareParameter || name == returnParameter
	}), "&")
	return clean
}

// followLink answers a request that has a token in its address, so that no app ever sees one. It reports whether it has.
func (r *Router) followLink(w *place, request *http.Request, s *site) bool {
	if !strings.Contains(request.URL.RawQuery, auth.ShareParameter+"=") {
		return false
	}
	clean, query := withoutShare(request.URL), request.URL.Query()
	if clean.RawQuery == request.URL.RawQuery {
		return false
	}
	scheme, token := r.settings.BaseURL.Scheme, query.Get(auth.ShareParameter)
	next := scheme + "://" + request.Host + clean.RequestURI()
	if r.opens(s, token) {
		http.SetCookie(w, auth.ShareCookie(token, scheme, s.shares.End(token)))
		if webpage.Navigation(request) {
			next = r.nextOnTour(request, s, token)
		}
	} else if !s.isOpen(request.URL) && r.liveShare(request, s) == "" && !r.admit(w, request) {
		return true
	}
	status := http.StatusFound
	if request.Method != http.MethodGet {
		status = http.StatusTemporaryRedirect
	}
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Set("Location", next)
	w.WriteHeader(status)
	return true
}

// nextOnTour leads a browser once round a preview's hosts, since each needs a cookie of its own before a page can call it.
func (r *Router) nextOnTour(request *http.Request, s *site, token string) string {
	var hosts []string
	for _, other := range r.table.sitesOf(s.uid) {
		hosts = append(hosts, other.host)
	}
	first, path, _ := strings.Cut(request.URL.Query().Get(returnParameter), "/")
	if path = "/" + path; !slices.Contains(hosts, first) {
		first, path = s.host, withoutShare(request.URL).RequestURI()
	}
	rest := slices.DeleteFunc(hosts, func(host string) bool { return host == first })
	if i := slices.Index(rest, s.host) + 1; i < min(len(rest), longestTour) {
		return auth.ShareLink(r.origin(request, rest[i]), token) + "&" + url.Values{returnParameter: {first + path}}.Encode()
	}
	return r.origin(request, first) + path
}

// whileShared cuts a visit off when its share ends or is revoked, though it be held or a stream. The function that it returns stops watching.
func (r *Router) whileShared(v *visit) (stop func()) {
	ctx, cancel := context.WithCancelCause(v.request.Context())
	v.request = v.request.WithContext(ctx)
	go func(host, token string) {
		for ctx.Err() == nil {
			changed := r.table.changes(host)
			latest := r.table.site(host)
			if latest == nil || !r.opens(latest, token) {
				cancel(errShareEnded)
				return
			}
			select {
			case <-changed:
			case <-time.After(time.Until(latest.shares.End(token))):
			case <-ctx.Done():
			}
		}
	}(v.site.host, v.share)
	return func() { cancel(nil) }
}
