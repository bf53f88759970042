package registry

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"time"
)

// maxBodyBytes bounds every answer. The config of an image with a long history has some 50 KiB.
const maxBodyBytes = 512 << 10

var errTooLarge = errors.New("its registry's answer is too large")

// connections is the transport of every request of one Read, so its checks hold for a redirect and for a token's server too.
type connections struct {
	direct, proxied *http.Transport
	mayBePrivate    func(host string) bool
}

func newConnections(mayBePrivate func(host string) bool, patience time.Duration) *connections {
	c := &connections{mayBePrivate: mayBePrivate}
	c.proxied = &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: patience}).DialContext, ForceAttemptHTTP2: true,
		TLSHandshakeTimeout: patience, ResponseHeaderTimeout: patience, MaxResponseHeaderBytes: 32 << 10, MaxIdleConnsPerHost: maxAtOnce, IdleConnTimeout: patience,
	}
	c.direct = c.proxied.Clone()
	c.direct.Proxy = nil
	c.direct.DialContext = func(ctx context.Context, network, host string) (net.Conn, error) {
		// The check is of the address that is about to be dialled, so a name cannot resolve to another one after it.
		dialer := net.Dialer{Timeout: patience, Control: func(_, resolved string, _ syscall.RawConn) error {
			address, _ := netip.ParseAddrPort(resolved)
			return c.check(host, address.Addr())
		}}
		return dialer.DialContext(ctx, network, host)
	}
	return c
}

func (c *connections) close() {
	c.direct.CloseIdleConnections()
	c.proxied.CloseIdleConnections()
}

// RoundTrip implements http.RoundTripper.
func (c *connections) RoundTrip(request *http.Request) (*http.Response, error) {
	through := c.direct
	if proxy, _ := c.proxied.Proxy(request); proxy != nil {
		if err := c.checkForProxy(request); err != nil {
			return nil, err
		}
		through = c.proxied
	}
	response, err := through.RoundTrip(request)
	if err == nil {
		response.Body = http.MaxBytesReader(nil, response.Body, maxBodyBytes)
	}
	return response, err
}

// checkForProxy looks the host up itself, since the address that a proxy dials cannot be seen.
func (c *connections) checkForProxy(request *http.Request) error {
	host := request.URL.Host
	if c.isNamed(host) {
		return nil
	}
	addresses, err := net.DefaultResolver.LookupNetIP(request.Context(), "ip", request.URL.Hostname())
	for _, address := range addresses {
		err = errors.Join(err, c.check(host, address))
	}
	return err
}

// isNamed takes a host with the port of HTTPS or HTTP for one without a port.
func (c *connections) isNamed(host string) bool {
	host = strings.ToLower(host)
	return c.mayBePrivate != nil && slices.ContainsFunc([]string{"", ":443", ":80"}, func(port string) bool { return c.mayBePrivate(strings.TrimSuffix(host, port)) })
}

func (c *connections) check(host string, address netip.Addr) error {
	if !MayDial(address, c.isNamed(host)) {
		return fmt.Errorf("%s has a private address, and neither PREVIEW_ALLOWED_IMAGES nor spec.from.images names it", host)
	}
	return nil
}

var (
	// notPublic adds to the ranges that package netip knows. A cluster may give its pods any of them, and Azure's machines are served at the last.
	notPublic = prefixes("0.0.0.0/8", "100.64.0.0/10", "192.0.0.0/24", "198.18.0.0/15", "240.0.0.0/4", "::/96", "64:ff9b:1::/48", "2001::/32", "2002::/16", "fec0::/10", "168.63.129.16/32")
	// translated holds an IPv4 address in its last four bytes.
	translated = netip.MustParsePrefix("64:ff9b::/96")
)

func prefixes(texts ...string) (all []netip.Prefix) {
	for _, text := range texts {
		all = append(all, netip.MustParsePrefix(text))
	}
	return all
}

// MayDial reports whether a registry may be at an address. A link-local one, where a cloud serves a machine's credentials, never is a registry's.
func MayDial(address netip.Addr, mayBePrivate bool) bool {
	if address = address.Unmap().WithZone(""); translated.Contains(address) {
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	if !address.IsGlobalUnicast() && !address.IsLoopback() {
		return false
	}
	return mayBePrivate || !address.IsLoopback() && !address.IsPrivate() && !slices.ContainsFunc(notPublic, func(p netip.Prefix) bool { return p.Contains(address) })
}
