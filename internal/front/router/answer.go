package router

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router/internal/http1"
)

// adjust makes the few changes that an answer needs, and keeps net/http from making its own.
func (r *Router) adjust(v *visit, response *http.Response) {
	header, own := response.Header, v.w.Header()
	auth.ProtectCredentials(header)
	if v.renewed != nil {
		own["Set-Cookie"] = v.renewed
	}
	if locations := header["Location"]; len(locations) == 1 {
		locations[0] = r.publicLocation(v, locations[0])
	}
	if response.StatusCode == http.StatusSwitchingProtocols {
		return
	}
	v.closeIfUnread(own)
	for _, name := range []string{"Content-Type", "Date"} {
		if header[name] == nil {
			own[name] = nil
		} else if name != "Date" && response.StatusCode == http.StatusNotModified {
			own["content-type"] = header[name] // The server drops it under its usual spelling.
			delete(header, name)
		}
	}
	// ReverseProxy flushes by itself where the length is unknown, and for an event stream.
	if body, is := response.Body.(*http1.Body); is && response.ContentLength > 0 && !isEventStream(header) {
		body.BeforeWait = func() { _ = http.NewResponseController(v.w).Flush() }
	}
}

func isEventStream(header http.Header) bool {
	kind, _, _ := strings.Cut(header.Get("Content-Type"), ";")
	return strings.EqualFold(strings.TrimSpace(kind), "text/event-stream")
}

// publicLocation mends a redirect to one of the app's own hosts, in which a server has put the scheme and port that it listens on.
func (r *Router) publicLocation(v *visit, location string) string {
	address, err := url.Parse(location)
	if err != nil || address.User != nil || address.Scheme != "" && address.Scheme != "http" && address.Scheme != "https" || !r.isOwnHost(v.site, address.Host) {
		return location
	}
	_, rest, _ := strings.Cut(location, "//"+address.Host)
	return r.origin(v.request, address.Hostname()) + rest
}

func (r *Router) isOwnHost(s *site, host string) bool {
	other := r.table.site(hostname(host))
	return other != nil && other.uid == s.uid
}

// origin is a host's as a visitor reaches it. That is on the request's port, which a port-forward may have chosen.
func (r *Router) origin(request *http.Request, host string) string {
	if _, port, err := net.SplitHostPort(request.Host); err == nil {
		host = net.JoinHostPort(host, port)
	}
	return r.settings.BaseURL.Scheme + "://" + host
}
