package harness

import (
	"context"
	"errors"
	"net"
	"os"

	"github.com/onsi/gomega"
)

// offline is set in the environment, so that a copy of the test program stays offline too.
const offline = "TEST_OFFLINE"

func init() {
	if os.Getenv(offline) != "" {
		withoutDNS()
	}
}

// StayOffline lets this program find only the names in /etc/hosts. The plugin and the manager
// would otherwise ask the real registries about the images that a test's Compose file names.
func StayOffline() {
	gomega.Expect(os.Setenv(offline, "true")).To(gomega.Succeed())
	withoutDNS()
}

func withoutDNS() {
	if net.DefaultResolver.Dial == nil {
		net.DefaultResolver = &net.Resolver{PreferGo: true, Dial: func(context.Context, string, string) (net.Conn, error) {
			return nil, errors.New("tests ask no DNS server")
		}}
	}
	for _, proxy := range []string{"HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"} {
		_ = os.Unsetenv(proxy)
	}
}
