package proxy

import (
	"net/http"
	"strings"
)

// isolate gives an untrusted HTTP/1.1 request its own connection to the backend, unless it is a plain GET.
//
// A backend that leaves a body unread takes that body for the next request, which the handler has never checked.
// A backend that expects more of a body takes the next client's request for it.
func isolate(request *http.Request) {
	request.Close = !isPlainGet(request)
	if request.ContentLength != 0 {
		// The backend must be told to close, which an upgrade would contradict. No WebSocket begins with a body.
		request.Header.Del("Connection")
		request.Header.Del("Upgrade")
	}
}

// isPlainGet reports whether all servers agree on where a request ends, and on whether its answer has a body.
func isPlainGet(request *http.Request) bool {
	if request.Method != http.MethodGet || request.ContentLength != 0 || request.Header["Upgrade"] != nil {
		return false
	}
	for name := range request.Header {
		// Some servers read an underscore in a header's name as a dash.
		if strings.EqualFold(name, "Content_Length") || strings.EqualFold(name, "Transfer_Encoding") {
			return false
		}
	}
	return true
}
