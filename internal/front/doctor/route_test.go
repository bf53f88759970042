package doctor

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	routing "neuralops.ca/preview-operator/internal/front/router"
	. "neuralops.ca/preview-operator/test/harness"
)

var _ = Describe("From outside", func() {
	const base = "https://example.com" // httptest's certificate covers it, and the hosts below it.
	var (
		// balancer stands before a real router, and every host but unresolved leads to it.
		balancer   func(w http.ResponseWriter, request *http.Request) (answered bool)
		unresolved string
		transport  *http.Transport
		e          *exam
	)
	serve := func(auth, operators string) {
		s := Must(variables{"PREVIEW_BASE_URL": base, "PREVIEW_AUTH": auth, "PREVIEW_OPERATORS": operators}.parse("ns"))
		table := routing.NewTable()
		handler := routing.New(s, routing.Limits{}, table, routing.NewActivity(table, nil))
		server := httptest.NewTLSServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.Header.Set("X-Forwarded-For", "192.0.2.1"); balancer == nil || !balancer(w, request) {
				handler.ServeHTTP(w, request)
			}
		}))
		DeferCleanup(server.Close)
		transport, _ = server.Client().Transport.(*http.Transport)
		transport.DialContext = func(ctx context.Context, network, address string) (net.Conn, error) {
			if unresolved != "" && strings.Contains(address, unresolved) {
				return nil, &net.DNSError{IsNotFound: true}
			}
			return new(net.Dialer).DialContext(ctx, network, server.Listener.Addr().String())
		}
		e = examOf()
		e.Web, e.settings = transport, &s
	}
	BeforeEach(func() { balancer, unresolved = nil, "" })
	answerWith := func(status int) func() {
		return func() {
			balancer = func(w http.ResponseWriter, _ *http.Request) bool { w.WriteHeader(status); return true }
		}
	}

	DescribeTable("the route", func(fault func(), want OmegaMatcher) {
		serve("", "")
		fault()
		Expect(e.checkRoute(ctx)).To(ConsistOf(want))
	},
		Entry("works", func() {}, find(OK)),
		Entry("has no wildcard record", func() { unresolved = ".example.com" }, find(Failed, "*.example.com is not in", "DNS")),
		Entry("has an untrusted certificate", func() { transport.TLSClientConfig.RootCAs = nil }, find(Failed, "certificate for example.com")),
		Entry("has no healthy target", answerWith(http.StatusServiceUnavailable), find(Failed, "cannot reach the router", "/healthz")),
		Entry("has no rule", answerWith(http.StatusNotFound), find(Failed, "other than the router")),
		Entry("has a gate", answerWith(http.StatusFound), find(Warning, "before the router")),
		Entry("changes the host", func() {
			balancer = func(_ http.ResponseWriter, request *http.Request) bool { request.Host = "inner"; return false }
		}, find(Failed, "Host header")),
	)

	DescribeTable("the lack of sign-in", func(auth, words string) {
		serve(auth, "")
		Expect(e.checkRoute(ctx)).To(ConsistOf(find(OK, "lead to the router")))
		Expect(e.checkSignIn(ctx)).To(ConsistOf(find(Warning, words)))
	}, Entry(nil, "", "console need a port-forward"), Entry(nil, "none", "anyone who reaches the router"))

	DescribeTable("sign-in", func(verdict int, callback, cookieDomain, operators string, want OmegaMatcher) {
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.URL.Path != "/oauth2/start" {
				w.WriteHeader(verdict)
				return
			}
			http.SetCookie(w, &http.Cookie{Name: "_oauth2_proxy_csrf", Value: "1", Domain: cookieDomain})
			http.Redirect(w, request, "https://provider.test/authorize?redirect_uri="+url.QueryEscape(callback+"/oauth2/callback"), http.StatusFound)
		}))
		defer proxy.Close()
		serve(proxy.URL, operators)
		Expect(e.checkSignIn(ctx)).To(ConsistOf(want))
	},
		Entry("works", 401, base, ".example.com", "*", find(OK, "provider.test")),
		Entry("has no operators", 401, base, ".example.com", "", find(Warning, "PREVIEW_OPERATORS")),
		Entry("is something else", 200, base, ".example.com", "*", find(Failed, "no verdict")),
		Entry("admits everyone", 202, base, ".example.com", "*", find(Failed, "let through")),
		Entry("returns elsewhere", 401, "https://other.test", ".example.com", "*", find(Failed, "--redirect-url="+base)),
		Entry("keeps its cookie to one host", 401, base, "", "*", find(Failed, "--cookie-domain")),
	)

	It("a session cookie that the router would not keep from the previews", func() {
		proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
			if request.URL.Path != "/oauth2/start" {
				w.WriteHeader(http.StatusUnauthorized)
				return
			}
			http.SetCookie(w, &http.Cookie{Name: "sso_csrf", Value: "1", Domain: ".example.com"})
			http.Redirect(w, request, "https://provider.test/authorize", http.StatusFound)
		}))
		defer proxy.Close()
		serve(proxy.URL, "")
		Expect(e.checkSignIn(ctx)).To(ConsistOf(find(Failed, "--cookie-name")))
	})
})
