package router_test

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"neuralops.ca/preview-operator/api/v1alpha1"
	. "neuralops.ca/preview-operator/test/harness"
	"neuralops.ca/preview-operator/test/wire"
)

func drawFields(t *rapid.T, label string, names ...string) textproto.MIMEHeader {
	header := textproto.MIMEHeader{}
	for _, name := range rapid.SliceOfN(rapid.SampledFrom(names), 0, 8).Draw(t, label) {
		value := rapid.OneOf(rapid.StringMatching(`[!-~é]([ -~\t]{0,30}[!-~])?`), rapid.SampledFrom([]string{`a="b c";d;; e=%zz`, "gzip", strings.Repeat("c", 7000)}))
		header.Add(name, value.Draw(t, name))
	}
	return header
}

func drawBody(t *rapid.T, m *wire.Message, framings ...string) {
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
	received := make(chan wire.Message, 1)
	address := wire.ServeRaw(func(c net.Conn, reader *bufio.Reader) {
		for request, err := wire.Read(reader); err == nil; request, err = wire.Read(reader) {
			received <- request
			_, _ = io.WriteString(c, *answer.Load())
		}
	})
	f := start("none", quick)
	f.setPods("shop", address)
	f.table.SetApp(preview("shop", v1alpha1.PhaseReady))
	Property(func(t *rapid.T, g Gomega) {
		method := rapid.SampledFrom([]string{"GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "PROPFIND", "get"}).Draw(t, "method")
		target := rapid.StringMatching(`(/(\.\.?|[a-c|{}^"'<>\[\]\\:@;=+*é]|%2[Ff0]|%7e){0,4}){1,4}(\?([a=&;|?%"+é]){0,8})?`).Draw(t, "target")
		request := wire.Message{Line: method + " " + target + " HTTP/1.1", Header: drawFields(t, "request",
			"Cookie", "User-Agent", "Accept-Encoding", "Authorization", "Range", "Content-Type", "X-Own", "X_under", "Origin", "Via", "X-Real-Ip")}
		request.Header.Set("Host", rapid.SampledFrom([]string{host, "SHOP.preview.example.com:8443", host + "."}).Draw(t, "host"))
		drawBody(t, &request, "none", "length", "chunked")
		code := rapid.SampledFrom([]int{200, 201, 204, 206, 302, 304, 404, 418, 500, 503}).Draw(t, "code")
		reply := wire.Message{Line: fmt.Sprint("HTTP/1.1 ", code, " ", http.StatusText(code)), Header: drawFields(t, "answer",
			"Set-Cookie", "Content-Type", "Content-Encoding", "Date", "Server", "Etag", "Location", "Vary", "X-Own", "Www-Authenticate")}
		switch {
		case code == 204 || code == 304:
		case method == "HEAD":
			reply.Header.Set("Content-Length", "123")
		default:
			drawBody(t, &reply, "length", "chunked")
		}
		answer.Store(new(reply.String()))

		exchange := func(with string) (seenByServer, seenByClient wire.Message) {
			c := wire.Dial(with, request.String())
			defer c.Close()
			read := wire.Read
			if method == "HEAD" {
				read = wire.ReadHead
			}
			seenByClient, err := read(c.Reader)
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

var _ = DescribeTable("A redirect to the app's own host gets the public scheme and port", func(asked, location, want string) {
	f := start("none", quick)
	f.run(func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Location", location) })
	f.table.SetApp(preview("other", v1alpha1.PhaseReady))
	Expect(f.get(asked, "/").Header.Get("Location")).To(Equal(cmp.Or(want, location)))
},
	Entry(nil, host, "http://"+host+":8080/docs/?a=|#b", "https://"+host+"/docs/?a=|#b"), Entry(nil, host+":8443", "//"+host+":3000", "https://"+host+":8443"),
	Entry(nil, host, "/docs/", ""), Entry(nil, host, "http://other.preview.example.com:8080/", ""), Entry(nil, host, "app://"+host+":1/", ""),
	Entry(nil, host, "https://example.org/?next=http://"+host+":8080/", ""),
)
