package router_test

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httputil"
	"net/textproto"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	"neuralops.ca/preview-operator/internal/front/router"
	. "neuralops.ca/preview-operator/test/harness"
)

// wire is a message as it crosses a socket. net/http's own types would hide the very changes that net/http makes.
type wire struct {
	Line            string
	Header, Trailer textproto.MIMEHeader
	Body            string
}

func (m wire) String() string {
	var text strings.Builder
	fields := func(header textproto.MIMEHeader) {
		for _, name := range slices.Sorted(maps.Keys(header)) {
			for _, value := range header[name] {
				text.WriteString(name + ": " + value + "\r\n")
			}
		}
		text.WriteString("\r\n")
	}
	text.WriteString(m.Line + "\r\n")
	if fields(m.Header); m.Header["Transfer-Encoding"] == nil {
		return text.String() + m.Body
	}
	for part := range slices.Chunk([]byte(m.Body), 5000) {
		fmt.Fprintf(&text, "%x\r\n%s\r\n", len(part), part)
	}
	text.WriteString("0\r\n")
	fields(m.Trailer)
	return text.String()
}

func readWire(from *bufio.Reader, hasBody func(line string) bool) (m wire, err error) {
	reader := textproto.NewReader(from)
	if m.Line, err = reader.ReadLine(); err == nil {
		m.Header, err = reader.ReadMIMEHeader()
	}
	if err != nil || !hasBody(m.Line) {
		return m, err
	}
	length, _ := strconv.ParseInt(m.Header.Get("Content-Length"), 10, 64)
	content := io.LimitReader(from, length)
	if m.Header["Transfer-Encoding"] != nil {
		content = httputil.NewChunkedReader(from)
	}
	body, err := io.ReadAll(content)
	if m.Body = string(body); err == nil && m.Header["Transfer-Encoding"] != nil {
		m.Trailer, err = reader.ReadMIMEHeader()
	}
	return m, err
}

func always(string) bool { return true }

// rawPod serves each connection with a function, and returns its address.
func rawPod(serve func(net.Conn, *bufio.Reader)) string {
	listener := Must(new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0"))
	DeferCleanup(listener.Close)
	go func() {
		for c, err := listener.Accept(); err == nil; c, err = listener.Accept() {
			go func() {
				defer c.Close()
				serve(c, bufio.NewReader(c))
			}()
		}
	}()
	return listener.Addr().String()
}

// rawClient sends text on a connection of its own.
type rawClient struct {
	net.Conn
	reader *bufio.Reader
}

func dial(address, text string) rawClient {
	c := Must(new(net.Dialer).DialContext(context.Background(), "tcp", address))
	DeferCleanup(func() { c.Close() })
	Expect(c.SetDeadline(time.Now().Add(time.Minute))).To(Succeed())
	_, _ = io.WriteString(c, text) // The router may have heard enough.
	return rawClient{c, bufio.NewReader(c)}
}

func (c rawClient) answer() wire { return Must(readWire(c.reader, always)) }

func drawFields(t *rapid.T, label string, names ...string) textproto.MIMEHeader {
	header := textproto.MIMEHeader{}
	for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 0, 8).Draw(t, label) {
		value := rapid.OneOf(rapid.StringMatching(`[!-~é]([ -~\t]{0,30}[!-~])?`), rapid.SampledFrom([]string{`a="b c";d;; e=%zz`, "gzip", strings.Repeat("c", 7000)}))
		header.Add(name, value.Draw(t, name))
	}
	return header
}

func (m *wire) drawBody(t *rapid.T, framings ...string) {
	body := strings.Repeat(rapid.SampledFrom([]string{"<html>", "\x00\xff\r\n", "0\r\n\r\n"}).Draw(t, "text"), rapid.SampledFrom([]int{0, 1, 700, 30000}).Draw(t, "times"))
	switch rapid.SampledFrom(framings).Draw(t, "framing") {
	case "length":
		m.Body, m.Header["Content-Length"] = body, []string{strconv.Itoa(len(body))}
	case "chunked":
		m.Body, m.Header["Transfer-Encoding"], m.Trailer = body, []string{"chunked"}, textproto.MIMEHeader{}
		if rapid.Bool().Draw(t, "trailer") {
			m.Header["Trailer"], m.Trailer["X-Sum"] = []string{"X-Sum"}, []string{"abc"}
		}
	}
}

var _ = It("passes any request and answer as a direct connection does, but for what docs/urls.md names", func() {
	var answer atomic.Pointer[string]
	received := make(chan wire, 1)
	address := rawPod(func(c net.Conn, reader *bufio.Reader) {
		for request, err := readWire(reader, always); err == nil; request, err = readWire(reader, always) {
			received <- request
			_, _ = io.WriteString(c, *answer.Load())
		}
	})
	f := start("none", router.DefaultLimits)
	f.setPods("shop", address)
	f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
	Property(func(t *rapid.T, g Gomega) {
		method := rapid.SampledFrom([]string{"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "PROPFIND", "get"}).Draw(t, "method")
		target := rapid.StringMatching(`(/(\.\.?|[a-c|{}^"'<>\[\]\\:@;=+*é]|%2[Ff0]|%7e){0,4}){1,4}(\?([a=&;|?%"+é]){0,8})?`).Draw(t, "target")
		request := wire{Line: method + " " + target + " HTTP/1.1", Header: drawFields(t, "request",
			"Cookie", "User-Agent", "Accept-Encoding", "Authorization", "Range", "Content-Type", "X-Own", "X_under", "Origin", "Via", "X-Real-Ip")}
		request.Header.Set("Host", rapid.SampledFrom([]string{host, "SHOP.preview.example.com:8443", host + "."}).Draw(t, "host"))
		request.drawBody(t, "none", "length", "chunked")
		code := rapid.SampledFrom([]int{200, 201, 204, 206, 302, 304, 404, 418, 500, 503}).Draw(t, "code")
		reply := wire{Line: fmt.Sprint("HTTP/1.1 ", code, " ", http.StatusText(code)), Header: drawFields(t, "answer",
			"Set-Cookie", "Content-Type", "Content-Encoding", "Date", "Server", "Etag", "Location", "Vary", "X-Own", "Www-Authenticate")}
		switch {
		case code == 204 || code == 304:
		case method == "HEAD":
			reply.Header.Set("Content-Length", "123")
		default:
			reply.drawBody(t, "length", "chunked")
		}
		answer.Store(new(reply.String()))

		exchange := func(with string) (seenByServer, seenByClient wire) {
			c := dial(with, request.String())
			defer c.Close()
			seenByClient, err := readWire(c.reader, func(string) bool { return method != "HEAD" })
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(received).To(Receive(&seenByServer), seenByClient.Line)
			maps.DeleteFunc(seenByServer.Header, func(name string, _ []string) bool { return strings.HasPrefix(name, "X-Forwarded-") })
			if len(seenByClient.Trailer) == 0 && method != "HEAD" { // An answer that is all there may be framed by its length instead.
				seenByClient.Trailer = nil
				seenByClient.Header.Del("Transfer-Encoding")
				seenByClient.Header.Del("Content-Length")
			}
			return seenByServer, seenByClient
		}
		directRequest, directAnswer := exchange(address)
		routedRequest, routedAnswer := exchange(f.address)
		g.Expect(routedRequest).To(Equal(directRequest))
		g.Expect(routedAnswer).To(Equal(directAnswer))
	})
})

var _ = Describe("On the wire", func() {
	var f *fixture
	BeforeEach(func() { f = start("none", router.DefaultLimits) })
	serve := func(handle func(net.Conn, *bufio.Reader)) {
		f.setPods("shop", rawPod(handle))
		f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
	}
	const upload = "PUT / HTTP/1.1\r\nHost: " + host + "\r\nExpect: 100-continue\r\nContent-Length: "

	DescribeTable("an upload that the app refuses is never asked for", func(refusal string) {
		after := make(chan string, 1)
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = readWire(reader, func(string) bool { return false })
			_, _ = io.WriteString(c, "HTTP/1.1 413 Too Large\r\n"+refusal)
			rest, _ := io.ReadAll(reader)
			after <- string(rest)
		})
		for _, size := range []string{"50000000", "1000"} {
			Expect(dial(f.address, upload+size+"\r\n\r\n").answer()).To(And(HaveField("Line", ContainSubstring("413")), HaveField("Body", "no")))
			Eventually(after).Should(Receive(BeEmpty()))
		}
	}, Entry(nil, "Content-Length: 2\r\n\r\nno"), Entry(nil, "Connection: close\r\nContent-Length: 2\r\n\r\nno"), Entry(nil, "Transfer-Encoding: chunked\r\n\r\n2\r\nno\r\n0\r\n\r\n"))

	It("one that it wants is asked for once", func() {
		f.run(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write(Must(io.ReadAll(r.Body))) })
		c := dial(f.address, upload+"4\r\n\r\n")
		Expect(c.answer().Line).To(Equal("HTTP/1.1 100 Continue"))
		Must(io.WriteString(c, "body"))
		Expect(c.answer().Body).To(Equal("body"))
	})

	It("a refusal arrives although the app closes on an upload in full flow", func() {
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = readWire(reader, func(string) bool { return false })
			_, _ = io.WriteString(c, "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
		})
		for range 5 {
			c := dial(f.address, "PUT / HTTP/1.1\r\nHost: "+host+"\r\nContent-Length: 50000000\r\n\r\n")
			go func() { _, _ = c.Write(make([]byte, 50e6)) }()
			Expect(c.answer().Line).To(ContainSubstring("413"))
		}
	})

	It("early hints, and each part of an answer of known length, arrive at once", func() {
		next := make(chan string)
		defer close(next)
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = readWire(reader, always)
			for part := range next {
				_, _ = io.WriteString(c, part)
			}
		})
		c := dial(f.address, "GET / HTTP/1.1\r\nHost: "+host+"\r\n\r\n")
		next <- "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
		Expect(c.answer().Header).To(Equal(textproto.MIMEHeader{"Link": {"</a.css>"}}))
		next <- "HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\none\n"
		Expect(readWire(c.reader, func(string) bool { return false })).To(HaveField("Header", Equal(textproto.MIMEHeader{"Content-Length": {"8"}})))
		Expect(c.reader.ReadString('\n')).To(Equal("one\n"))
	})

	It("a connection that the pod has closed, or written past its answer on, is not used again", func() {
		var connections atomic.Int64
		closed := make(chan struct{}, 3)
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = readWire(reader, always)
			n := connections.Add(1)
			fmt.Fprint(c, "HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\n", strconv.FormatInt(n, 10), strings.Repeat("HTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\nx", int(n%2)))
			if n%2 == 1 {
				_, _ = io.Copy(io.Discard, reader)
			}
			c.Close()
			closed <- struct{}{}
		})
		for _, want := range []string{"1", "2", "3"} {
			Expect(f.get(host, "/").Body).To(Equal(want))
			Eventually(closed).Should(Receive())
		}
	})

	DescribeTable("a redirect to the app's own host gets the public scheme and port", func(asked, location, want string) {
		f.run(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Location", location) })
		f.table.SetApp(preview("other", v1alpha1.PhaseReady))
		Expect(f.get(asked, "/").Header.Get("Location")).To(Equal(cmp.Or(want, location)))
	},
		Entry(nil, host, "http://"+host+":8080/docs/?a=|#b", "https://"+host+"/docs/?a=|#b"), Entry(nil, host+":8443", "//"+host+":3000", "https://"+host+":8443"),
		Entry(nil, host, "/docs/", ""), Entry(nil, host, "http://other.preview.example.com:8080/", ""), Entry(nil, host, "app://"+host+":1/", ""),
		Entry(nil, host, "https://example.org/?next=http://"+host+":8080/", ""),
	)
})
