package router_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/auth"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/test/wire"
)

const (
	baseHost = "preview.example.com"
	// signedIn is the line of a header that carries a session.
	signedIn = "Cookie: _oauth2_proxy=good\r\n"
)

// startWithSignIn has an oauth2-proxy that admits the session, and serves its other pages with a handler.
func startWithSignIn(limits router.Limits, pages http.HandlerFunc) *fixture {
	return start("http://"+wire.Serve(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path != "/oauth2/auth":
			pages(w, r)
		case strings.Contains(r.Header.Get("Cookie"), "=good"):
			w.WriteHeader(http.StatusAccepted)
		default:
			w.WriteHeader(http.StatusUnauthorized)
		}
	}), limits)
}

// openShop makes shop Ready, with the public path /hooks/stripe, and returns the token of a share.
func (f *fixture) openShop(access v1alpha1.Access, address string) string {
	shop := withMail(preview("shop", v1alpha1.PhaseReady))
	shares := auth.SharesOf(shop, time.Now())
	token := shares.Add(time.Now().Add(time.Hour))
	shop.Spec.Access, shop.Annotations = access, map[string]string{v1alpha1.AnnotationShares: shares.String()}
	f.setPods("shop", address)
	f.table.SetApp(shop)
	return token
}

var _ = Describe("A stranger's request", func() {
	const second = "GET /admin HTTP/1.1\r\nHost: " + host + "\r\n\r\n"
	var (
		f       *fixture
		address string
		paths   chan string
		sized   = fmt.Sprint("Content-Length: ", len(second), "\r\n\r\n", second)
	)
	// The pod reads no body, as many small servers do not for a GET. It answers with the number of the connection.
	BeforeEach(func() {
		var connections atomic.Int64
		seen := make(chan string, 10)
		f, paths = startWithSignIn(quick, says("")), seen
		address = wire.ServeRaw(func(c net.Conn, reader *bufio.Reader) {
			for number := connections.Add(1); ; {
				request, err := wire.ReadHead(reader)
				if err != nil {
					return
				}
				seen <- strings.Fields(request.Line)[1]
				fmt.Fprint(c, "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n", number)
				if request.Header.Get("Connection") == "close" {
					_, _ = io.Copy(io.Discard, reader)
					return
				}
			}
		})
	})
	member := func() string { return f.get(host, "/member", session...).Body }

	DescribeTable("has a connection to the pod of its own, which ends with it", func(access v1alpha1.Access, method, rest string) {
		f.openShop(access, address)
		Expect(member()).To(Equal("1"))
		c := wire.Dial(f.address, wire.Head(method, host, "/hooks/stripe")+rest)
		Expect(wire.ReadHead(c.Reader)).To(HaveField("Line", "HTTP/1.1 200 OK"))
		Expect(member()).NotTo(Equal("2"))
		Expect([]string{<-paths, <-paths, <-paths}).To(Equal([]string{"/member", "/hooks/stripe", "/member"}))
		Expect(paths).NotTo(Receive())
	},
		Entry("a GET with a body", v1alpha1.AccessPrivate, "GET", sized),
		Entry("a POST", v1alpha1.AccessPrivate, "POST", sized),
		Entry("a preflight", v1alpha1.AccessPrivate, "OPTIONS", "Origin: https://"+mailHost+"\r\nAccess-Control-Request-Method: PUT\r\n"+sized),
		Entry("a chunked body", v1alpha1.AccessPrivate, "GET", fmt.Sprintf("Transfer-Encoding: chunked\r\n\r\n%x\r\n%s\r\n0\r\n\r\n", len(second), second)),
		Entry("a body behind an upgrade", v1alpha1.AccessPrivate, "GET", "Connection: keep-alive, Upgrade\r\nUpgrade: websocket\r\n"+sized),
		Entry("a HEAD, which a pod may answer with a body", v1alpha1.AccessPrivate, "HEAD", "\r\n"),
		Entry("to a Public app", v1alpha1.AccessPublic, "GET", sized),
	)

	It("has one too when it comes by a share, or over HTTP/2", func() {
		token := f.openShop(v1alpha1.AccessPrivate, address)
		Expect(member()).To(Equal("1"))
		Expect(f.send(f.request("GET", host, "/", strings.NewReader(second), auth.TokenHeader, token)).Body).To(Equal("2"))
		Expect(wire.H2CClient().Do(f.request("GET", host, "/hooks/stripe", strings.NewReader(second)))).To(HaveHTTPBody("3"))
		Expect([]string{<-paths, <-paths, <-paths}).To(Equal([]string{"/member", "/", "/hooks/stripe"}))
		Expect(paths).NotTo(Receive())
	})

	DescribeTable("leaves no connection for others where the pod may expect more on it", func(rest string) {
		f.openShop(v1alpha1.AccessPrivate, address)
		Expect(wire.Dial(f.address, wire.Head("GET", host, "/hooks/stripe")+rest+"\r\n").Answer().Body).To(Equal("1"))
		Expect(member()).To(Equal("2"))
	},
		Entry("an upgrade that is refused", "Connection: Upgrade\r\nUpgrade: websocket\r\n"),
		Entry("a length that only some servers read", "Content_Length: 500\r\n"),
		Entry("a framing that only some servers read", "Transfer_Encoding: chunked\r\n"),
	)

	DescribeTable("is cut off, though it be a stream, once its address needs sign-in", func(access v1alpha1.Access, change func(*v1alpha1.PreviewAppSpec)) {
		next := make(chan string)
		f.openShop(access, wire.Serve(func(w http.ResponseWriter, r *http.Request) {
			for {
				_ = http.NewResponseController(w).Flush()
				select {
				case line := <-next:
					fmt.Fprintln(w, line)
				case <-r.Context().Done():
					return
				}
			}
		}))
		response, err := f.client.Do(f.request("GET", host, "/hooks/stripe", nil))
		Expect(err).NotTo(HaveOccurred())
		defer response.Body.Close()
		shop, lines := withMail(preview("shop", v1alpha1.PhaseReady)), bufio.NewReader(response.Body)
		f.table.SetApp(shop)
		next <- "still open"
		Expect(lines.ReadString('\n')).To(Equal("still open\n"))
		change(&shop.Spec)
		f.table.SetApp(shop)
		Expect(lines.ReadString('\n')).Error().To(MatchError(io.ErrUnexpectedEOF))
	},
		Entry("a public path is dropped", v1alpha1.AccessPrivate, func(spec *v1alpha1.PreviewAppSpec) { spec.PublicPaths = nil }),
		Entry("a Public app turns Private", v1alpha1.AccessPublic, func(spec *v1alpha1.PreviewAppSpec) { spec.PublicPaths = nil }),
		Entry("it loses its URL", v1alpha1.AccessPublic, func(spec *v1alpha1.PreviewAppSpec) { spec.Access = v1alpha1.AccessNone }),
	)

	DescribeTable("is not told to close", func(request string) {
		f.openShop(v1alpha1.AccessPrivate, wire.Serve(func(w http.ResponseWriter, r *http.Request) { fmt.Fprint(w, r.Close) }))
		Expect(wire.Dial(f.address, request).Answer().Body).To(Equal("false"))
	},
		Entry("if it is a plain GET", wire.Head("GET", host, "/hooks/stripe")+"\r\n"),
		Entry("once its sender has signed in", wire.Head("POST", host, "/")+signedIn+sized),
	)
})

var _ = Describe("oauth2-proxy's cookies", func() {
	var f *fixture
	BeforeEach(func() {
		f = startWithSignIn(quick, func(w http.ResponseWriter, r *http.Request) {
			w.Header()["Set-Cookie"] = r.URL.Query()["set"]
			w.Header().Set("Location", "https://provider.test/?saw="+r.Header.Get("Cookie"))
			w.WriteHeader(http.StatusFound)
		})
		f.run(says("the app"))
	})

	It("sign in only under a name that is kept from the app", func() {
		for _, cookies := range []string{"sso=good", "theme=dark; sso=good", "sso=good; _oauth2_proxy=bad", "OAUTH2_PROXY=good"} {
			Expect(f.get(host, "/", "Cookie", cookies).Code).To(Equal(401), cookies)
			Expect(f.get(baseHost, "/", "Cookie", cookies).Code).To(Equal(401), cookies)
		}
		Expect(f.get(host, "/", "Cookie", "__Secure-sso_oauth2_proxy_0=good").Code).To(Equal(200))
	})

	It("are all that its own pages get, and all that they may set", func() {
		got := f.get(baseHost, "/oauth2/callback?set=_oauth2_proxy=new&set=sticky=1", "Cookie", "sso=good; _oauth2_proxy_csrf=1; preview_share=pvs_1")
		Expect(got.Header.Get("Location")).To(HaveSuffix("saw=_oauth2_proxy_csrf=1"))
		Expect(got.Header["Set-Cookie"]).To(ConsistOf("_oauth2_proxy=new"))
	})

	It("end a sign-in at once under another name, with the way out", func() {
		got := f.get(baseHost, "/oauth2/start?set=sso_csrf=1", navigate...)
		Expect(got).To(And(be(503, "sso_csrf"), be(503, "--cookie-name")))
		Expect(got.Header).NotTo(Or(HaveKey("Set-Cookie"), HaveKey("Location")))
	})
})
