package proxy_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/textproto"
	"strconv"
	"strings"
	"sync/atomic"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/front/router/proxy"
	"neuralops.ca/preview-operator/test/wire"
)

var _ = Describe("On the wire", func() {
	var f *fixture
	BeforeEach(func() { f = start(proxy.Limits{}) })
	serve := func(handle func(net.Conn, *bufio.Reader)) {
		f.setBackend(proxy.Backend{Address: wire.ServeRaw(handle)})
	}
	const upload = "PUT / HTTP/1.1\r\nHost: " + host + "\r\nExpect: 100-continue\r\nContent-Length: "

	DescribeTable("an upload that the backend refuses is never asked for", func(refusal string) {
		after := make(chan string, 1)
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.ReadHead(reader)
			_, _ = io.WriteString(c, "HTTP/1.1 413 Too Large\r\n"+refusal)
			rest, _ := io.ReadAll(reader)
			after <- string(rest)
		})
		for _, size := range []string{"50000000", "1000"} {
			Expect(wire.Dial(f.address, upload+size+"\r\n\r\n").Answer()).To(And(HaveField("Line", ContainSubstring("413")), HaveField("Body", "no")))
			Eventually(after).Should(Receive(BeEmpty()))
		}
	}, Entry(nil, "Content-Length: 2\r\n\r\nno"), Entry(nil, "Connection: close\r\nContent-Length: 2\r\n\r\nno"), Entry(nil, "Transfer-Encoding: chunked\r\n\r\n2\r\nno\r\n0\r\n\r\n"))

	It("one that it wants is asked for once", func() {
		f.run(func(w http.ResponseWriter, r *http.Request) { _, _ = w.Write(readAll(r.Body)) })
		c := wire.Dial(f.address, upload+"4\r\n\r\n")
		Expect(c.Answer().Line).To(Equal("HTTP/1.1 100 Continue"))
		c.Send("body")
		Expect(c.Answer().Body).To(Equal("body"))
	})

	It("a refusal arrives although the backend closes on an upload in full flow", func() {
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.ReadHead(reader)
			_, _ = io.WriteString(c, "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
		})
		for range 5 {
			c := wire.Dial(f.address, "PUT / HTTP/1.1\r\nHost: "+host+"\r\nContent-Length: 50000000\r\n\r\n")
			c.SendZeros(50e6)
			Expect(c.Answer().Line).To(ContainSubstring("413"))
		}
	})

	It("early hints, and each part of an answer of known length, arrive at once", func() {
		next := make(chan string)
		defer close(next)
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.Read(reader)
			for part := range next {
				_, _ = io.WriteString(c, part)
			}
		})
		c := wire.Dial(f.address, "GET / HTTP/1.1\r\nHost: "+host+"\r\n\r\n")
		next <- "HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n"
		Expect(c.Answer().Header).To(Equal(textproto.MIMEHeader{"Link": {"</a.css>"}}))
		next <- "HTTP/1.1 200 OK\r\nContent-Length: 8\r\n\r\none\n"
		Expect(wire.ReadHead(c.Reader)).To(HaveField("Header", Equal(textproto.MIMEHeader{"Content-Length": {"8"}})))
		Expect(c.Reader.ReadString('\n')).To(Equal("one\n"))
	})

	It("a connection that the backend has closed, or written past its answer on, is not used again", func() {
		var connections atomic.Int64
		closed := make(chan struct{}, 3)
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.Read(reader)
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

})
