package proxy_test

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("A held upload", func() {
	const expect, chunked = "Expect: 100-continue", "Transfer-Encoding: chunked"
	var (
		f *fixture
		// whole gets each body that has reached the backend whole, followed by its trailer.
		whole chan string
	)
	hold := func(limits proxy.Limits, request string) wire.Client {
		f, whole = start(limits), make(chan string, 2)
		c := wire.Dial(f.address, "")
		go func() { _, _ = io.WriteString(c, request) }()
		Eventually(f.held).Should(BeEquivalentTo(1))
		return c
	}
	wake := func() {
		whole := whole
		f.run(func(_ http.ResponseWriter, r *http.Request) {
			if body, err := io.ReadAll(r.Body); err == nil {
				whole <- string(body) + r.Trailer.Get("X-Sum")
			}
		})
	}
	soon, never := proxy.Limits{Continue: 10 * time.Millisecond}, proxy.Limits{Continue: time.Hour}

	DescribeTable("frees its place and its memory when its client leaves", func(request string) {
		f = start(soon)
		c := wire.Dial(f.address, request)
		Eventually(f.held).Should(BeEquivalentTo(1))
		c.Close()
		Eventually(f.held).Should(BeZero())
		Eventually(f.chargedBytes).Should(BeZero())
	},
		Entry("small", sizedPost(7)), Entry("larger than a socket's buffer", sizedPost(900_000)), Entry("half sent", sizedPost(100)[:100]),
		Entry("chunked", post(chunked)+"1\r\nx\r\n0\r\n\r\n"),
		Entry("with Expect, and sent", post(expect, "Content-Length: 1")+"x"), Entry("with Expect, and not sent", post(expect, "Content-Length: 1")),
	)

	DescribeTable("is not delivered whole if its client has left unnoticed", func(request string) {
		f, whole = start(never), make(chan string, 1)
		c := wire.Dial(f.address, request)
		Eventually(f.held).Should(BeEquivalentTo(1))
		c.Close()
		Consistently(f.held).Should(BeEquivalentTo(1))
		wake()
		Eventually(f.chargedBytes).Should(BeZero(), "the request has ended")
		Consistently(whole).ShouldNot(Receive())
	}, Entry("behind a body that is too large to buffer", sizedPost(1<<20+20_000)), Entry("before its body was asked for", post(expect, "Content-Length: 1")+"x"))

	DescribeTable("arrives whole if its client waits, and leaves the connection usable", func(size int) {
		var body strings.Builder
		for body.Len() < size {
			fmt.Fprint(&body, body.Len(), strings.Repeat(" ", size/1000))
		}
		c := hold(proxy.Limits{}, post(fmt.Sprint("Content-Length: ", body.Len()))+body.String())
		Eventually(f.chargedBytes).Should(BeNumerically(">", min(size, 1<<20)))
		wake()
		Expect(c.Answer().Line).To(Equal("HTTP/1.1 200 OK"))
		Expect(sha256.Sum256([]byte(<-whole))).To(Equal(sha256.Sum256([]byte(body.String()))))
		c.Send(sizedPost(3))
		Expect(c.Answer().Line).To(Equal("HTTP/1.1 200 OK"))
	}, Entry(nil, 7), Entry(nil, 300_000), Entry(nil, 5_000_000))

	DescribeTable("is buffered only up to a bound", func(limits proxy.Limits, buffered int) {
		hold(limits, sizedPost(5_000_000))
		bounded := BeNumerically("~", buffered+500, 500) // The header is charged too.
		Eventually(f.chargedBytes).Should(bounded)
		Consistently(f.chargedBytes).Should(bounded)
		close(f.givingUp)
	},
		Entry("of 1 MiB", proxy.Limits{}, 1<<20),
		Entry("of half its account's memory", proxy.Limits{BytesEach: 128 << 10}, 64<<10),
		Entry("of half of all memory", proxy.Limits{Bytes: 128 << 10}, 64<<10),
	)

	It("keeps its trailer", func() {
		c := hold(proxy.Limits{}, post(chunked, "Trailer: X-Sum")+"4\r\nbody\r\n0\r\nX-Sum: abc\r\n\r\n")
		wake()
		Expect(c.Answer().Line).To(Equal("HTTP/1.1 200 OK"))
		Expect(whole).To(Receive(Equal("bodyabc")))
	})

	It("passes on what it has buffered while the client is silent, and then the rest", func() {
		c, parts := hold(proxy.Limits{}, post(chunked)+"4\r\none\n\r\n"), make(chan string, 2)
		Eventually(f.chargedBytes).Should(BeNumerically(">", 4<<10))
		f.run(func(_ http.ResponseWriter, r *http.Request) {
			for lines := bufio.NewScanner(r.Body); lines.Scan(); {
				parts <- lines.Text()
			}
		})
		Eventually(parts).Should(Receive(Equal("one")))
		c.Send("4\r\ntwo\n\r\n0\r\n\r\n")
		Eventually(parts).Should(Receive(Equal("two")))
		Expect(c.Answer().Line).To(Equal("HTTP/1.1 200 OK"))
	})

	DescribeTable("gets the handler's own answer, and no other request follows on its connection", func(request string) {
		c := hold(never, request)
		close(f.givingUp)
		reply, err := http.ReadResponse(c.Reader, nil)
		Expect(err).NotTo(HaveOccurred())
		defer reply.Body.Close()
		Expect(reply).To(And(HaveField("Close", true), HaveHTTPBody("no backend came\n")))
	}, Entry("half sent", sizedPost(100)[:100]), Entry("half sent in chunks", post(chunked)+"5\r\nx"), Entry("not asked for", post(expect, "Content-Length: 1")))

	Describe("that the backend refuses", func() {
		refuse := func() {
			f.setBackend(proxy.Backend{Address: wire.ServeRaw(func(c net.Conn, reader *bufio.Reader) {
				_, _ = wire.ReadHead(reader)
				_, _ = io.WriteString(c, "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
			})})
		}

		It("is never asked for, if it has Expect and the backend comes soon", func() {
			c := hold(never, post(expect, "Content-Length: 50000000"))
			refuse()
			Expect(c.Answer().Line).To(ContainSubstring("413"))
		})

		It("gets the refusal while it is still being sent", func() {
			c := hold(proxy.Limits{}, post("Content-Length: 50000000"))
			c.SendZeros(50e6)
			Eventually(f.chargedBytes).Should(BeNumerically(">", 1<<20))
			refuse()
			Expect(c.Answer().Line).To(ContainSubstring("413"))
		})
	})

	DescribeTable("with Expect is asked for once", func(limits proxy.Limits, backendAsks bool) {
		c := hold(limits, post(expect, "Content-Length: 4"))
		if backendAsks {
			wake()
		}
		Expect(c.Answer().Line).To(Equal("HTTP/1.1 100 Continue"))
		if c.Send("body"); !backendAsks {
			wake()
		}
		Expect(c.Answer().Line).To(Equal("HTTP/1.1 200 OK"))
		Expect(whole).To(Receive(Equal("body")))
	}, Entry("by a backend that comes soon", never, true), Entry("or else by the proxy", soon, false))
})
