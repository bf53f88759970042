package forge

import (
	"crypto/tls"
	"crypto/x509"
	"net/http"
	"sync"

	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// sharedTransport is made on first use, so that a manager with no source does not parse the public roots.
var sharedTransport = sync.OnceValue(func() http.RoundTripper {
	own, err := x509.SystemCertPool()
	if err != nil {
		own = x509.NewCertPool()
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment}
	if standard, ok := http.DefaultTransport.(*http.Transport); ok {
		transport = standard.Clone()
	}
	transport.TLSClientConfig = &tls.Config{RootCAs: WithPublicRoots(own), MinVersion: tls.VersionTLS12}
	return transport
})

// WithPublicRoots adds the public authorities to a pool. Go falls back on them only where the
// system has no certificate at all, so one private authority in SSL_CERT_FILE would shut out github.com.
func WithPublicRoots(pool *x509.CertPool) *x509.CertPool {
	for root := range bundle.Roots() {
		if certificate, err := x509.ParseCertificate(root.Certificate); err == nil {
			pool.AddCertWithConstraint(certificate, root.Constraint)
		}
	}
	return pool
}
