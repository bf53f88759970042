package auth

import (
	"net/http"
	"net/netip"
	"strings"
)

// PortForwarded reports whether a request has come straight from kubectl port-forward, which connects from the loopback address.
// A mesh's sidecar connects from there too, on behalf of anyone. It either uses 127.0.0.6, or adds a proxy's headers.
func PortForwarded(request *http.Request) bool {
	peer, _ := netip.ParseAddrPort(request.RemoteAddr)
	if address := peer.Addr().Unmap(); address != netip.IPv6Loopback() && address != netip.AddrFrom4([4]byte{127, 0, 0, 1}) {
		return false
	}
	for name := range request.Header {
		if isAddedByProxy(name) {
			return false
		}
	}
	return true
}

func isAddedByProxy(header string) bool {
	return header == "Forwarded" || header == "Via" || header == "X-Real-Ip" ||
		strings.HasPrefix(header, "X-Forwarded-") || strings.HasPrefix(header, "X-Envoy-") || strings.HasPrefix(header, "L5d-")
}
