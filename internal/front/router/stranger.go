package router

import (
	"net/http"
	"strings"
)

// isPlainGet reports whether every server agrees on where a request ends, and on whether its answer has a body.
// After any other, a server that leaves a body unread takes it for the next request, past sign-in, and one that
// waits for more takes the next visitor's request for that.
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

// isolate gives a stranger's HTTP/1.1 request a connection to the pod of its own, unless it is a plain GET.
func isolate(request *http.Request) {
	if request.Close = !isPlainGet(request); request.ContentLength != 0 {
		// The pod must be told to close, which an upgrade would contradict. No WebSocket begins with a body.
		request.Header.Del("Connection")
		request.Header.Del("Upgrade")
	}
}
