package router_test

import (
	"bufio"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("The log", func() {
	var (
		f   *fixture
		log *gbytes.Buffer
	)
	lines := func() []string {
		return strings.FieldsFunc(string(log.Contents()), func(r rune) bool { return r == '\n' })
	}
	// answering makes an app whose pod sends this, and then closes.
	answering := func(name, text string) {
		f.setPods(name, wire.ServeRaw(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.Read(reader)
			_, _ = io.WriteString(c, text)
		}))
		f.table.SetApp(preview(name, v1alpha1.PhaseReady))
	}
	BeforeEach(func() {
		log = gbytes.NewBuffer()
		DeferCleanup(slog.SetDefault, slog.Default())
		slog.SetDefault(slog.New(slog.NewTextHandler(log, nil)))
		f = start("none", quick)
	})

	DescribeTable("names the app and the cause of a failed request, and nothing of its address", func(text, cause string) {
		answering("shop", text)
		_, _ = io.Copy(io.Discard, wire.Dial(f.address, wire.Head("GET", host, "/reset/s3cret?key=s3cret")+"Connection: close\r\n\r\n"))
		Eventually(lines).Should(ConsistOf(And(ContainSubstring("app=shop"), ContainSubstring("pod=127.0.0.1:"), ContainSubstring(cause), Not(ContainSubstring("s3cret")))))
		Expect(len(log.Contents())).To(BeNumerically("<", 1000))
	},
		Entry("no answer", "", "EOF"),
		Entry("a long answer that is not HTTP", strings.Repeat("x", 5000)+"\r\n", "malformed HTTP"),
		Entry("a header that is too large", "HTTP/1.1 200 OK\r\nA: "+strings.Repeat("x", 70000), "too large"),
		Entry("an answer that breaks off", "HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nhalf", "broke off"),
	)

	It("does so for a pod that does not answer in time, and for one that does not listen", func() {
		f = start("none", router.Limits{Proxy: proxy.Limits{FirstByte: 100 * time.Millisecond}, Wait: 100 * time.Millisecond})
		f.run(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
		Expect(f.get(host, "/").Code).To(Equal(504))
		f.setPods("shop", wire.NewClosedPort().Address)
		Expect(f.get(host, "/").Code).To(Equal(503))
		Expect(lines()).To(HaveExactElements(MatchRegexp("app=shop.*status=504.*timeout"), MatchRegexp("app=shop.*nothing listens")))
	})

	It("has few lines for an app that fails often, and still one for another", func() {
		answering("shop", "")
		answering("blog", "")
		for range 100 {
			Expect(f.get(host, "/").Code).To(Equal(502))
		}
		Expect(f.get("blog.preview.example.com", "/").Code).To(Equal(502))
		Expect(len(lines())).To(BeNumerically("<", 20))
		Expect(lines()).To(ContainElement(ContainSubstring("app=blog")))
	})

	It("says why sign-in or the console is unavailable", func() {
		f.router.UseConsole(wire.NewClosedPort().Address)
		Expect(f.get(baseHost, "/p/shop").Code).To(Equal(503))
		f = start("http://"+wire.NewClosedPort().Address, quick)
		Expect(f.get(baseHost, "/oauth2/start")).To(be(503, "PREVIEW_AUTH"))
		Expect(f.get(baseHost, "/", session...)).To(be(503, "PREVIEW_AUTH"))
		Expect(lines()).To(HaveExactElements(MatchRegexp("console.*refused"), MatchRegexp("oauth2-proxy.*refused"), MatchRegexp("oauth2-proxy.*refused")))
	})

	It("has nothing of the app's own errors, or of a client that leaves", func() {
		answering("shop", "HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")
		Expect(f.get(host, "/").Code).To(Equal(502))
		f.run(func(w http.ResponseWriter, r *http.Request) {
			_ = http.NewResponseController(w).Flush()
			<-r.Context().Done()
		})
		c := wire.Dial(f.address, wire.Head("GET", host, "/")+"\r\n")
		Expect(c.Reader.ReadString('\n')).To(ContainSubstring("200"))
		c.Close()
		f.stop()
		<-f.stopped
		Expect(lines()).To(BeEmpty())
	})
})
