package auth_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	clocktesting "k8s.io/utils/clock/testing"

	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/process/settings"
	"neuralops.ca/preview-operator/test/wire"
)

func TestAuth(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Auth")
}

var _ = Describe("The gate", func() {
	var (
		gate          *auth.Gate
		clock         *clocktesting.FakePassiveClock
		status, calls atomic.Int64
	)
	BeforeEach(func() {
		calls.Store(0)
		address := wire.Serve(func(w http.ResponseWriter, _ *http.Request) {
			calls.Add(1)
			w.WriteHeader(int(status.Load()))
		})
		gate, clock = auth.NewGate(settings.Settings{Auth: settings.Auth{Proxy: &url.URL{Scheme: "http", Host: address}}}), clocktesting.NewFakePassiveClock(time.Now())
		gate.UseClock(clock)
	})
	check := func(cookie string) error {
		request := httptest.NewRequestWithContext(context.Background(), http.MethodGet, "/", nil)
		request.Header.Set("Cookie", cookie)
		return gate.Check(httptest.NewRecorder(), request)
	}

	DescribeTable("lets nobody pass but on a 202, and does not remember a refusal", func(answer int, want error) {
		status.Store(int64(answer))
		Expect(check("_oauth2_proxy=a")).To(MatchError(want))
		status.Store(http.StatusAccepted)
		Expect(check("_oauth2_proxy=a")).To(Succeed())
	}, Entry(nil, 401, auth.ErrSignedOut), Entry(nil, 403, auth.ErrDenied), Entry(nil, 200, auth.ErrUnreachable), Entry(nil, 500, auth.ErrUnreachable))

	It("remembers for 5 s that a session has passed, and only that session", func() {
		status.Store(http.StatusAccepted)
		Expect(check("_oauth2_proxy=a")).To(Succeed())
		status.Store(http.StatusUnauthorized)
		clock.SetTime(clock.Now().Add(4 * time.Second))
		Expect(check("theme=dark; _oauth2_proxy=a")).To(Succeed())
		Expect(calls.Load()).To(BeEquivalentTo(1))
		Expect(check("_oauth2_proxy=b")).To(MatchError(auth.ErrSignedOut))
		clock.SetTime(clock.Now().Add(1001 * time.Millisecond))
		Expect(check("_oauth2_proxy=a")).To(MatchError(auth.ErrSignedOut))
	})
})

var _ = DescribeTable("A port-forward is recognised by its peer and its headers", func(peer, header string, want bool) {
	Expect(auth.PortForwarded(&http.Request{RemoteAddr: peer, Header: http.Header{header: {"127.0.0.1"}}})).To(Equal(want))
},
	Entry(nil, "127.0.0.1:1", "Accept", true), Entry(nil, "[::1]:1", "Accept", true), Entry(nil, "192.0.2.1:1", "Accept", false),
	Entry("a mesh's sidecar", "127.0.0.6:1", "Accept", false), Entry("a sidecar that dials from 127.0.0.1", "127.0.0.1:1", "X-Forwarded-Proto", false),
	Entry(nil, "127.0.0.1:1", "X-Forwarded-For", false), Entry(nil, "127.0.0.1:1", "Forwarded", false), Entry(nil, "127.0.0.1:1", "Via", false),
	Entry(nil, "127.0.0.1:1", "X-Real-Ip", false), Entry(nil, "127.0.0.1:1", "X-Envoy-Internal", false), Entry(nil, "127.0.0.1:1", "L5d-Client-Id", false),
)
