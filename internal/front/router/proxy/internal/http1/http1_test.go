package http1_test

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"neuralops.ca/preview-operator/internal/front/router/proxy/internal/http1"
	"neuralops.ca/preview-operator/test/wire"
)

func TestHTTP1(t *testing.T) {
	RegisterFailHandler(Fail)
	SetDefaultEventuallyTimeout(30 * time.Second)
	RunSpecs(t, "HTTP/1.1 client")
}

const ok = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"

var _ = Describe("The transport", func() {
	var (
		transport   *http1.Transport
		address     string
		connections *atomic.Int64
	)
	BeforeEach(func() {
		wire.ExpectNoLeaks()
		transport = &http1.Transport{
			Dial: new(net.Dialer).DialContext, FirstByteTimeout: time.Minute, ContinueTimeout: time.Hour, IdleTimeout: time.Hour, MaxHeaderBytes: 1000,
		}
		DeferCleanup(transport.CloseIdleConnections)
	})
	serve := func(handle func(net.Conn, *bufio.Reader)) {
		count := &atomic.Int64{}
		connections, address = count, wire.ServeRaw(func(c net.Conn, reader *bufio.Reader) {
			count.Add(1)
			handle(c, reader)
		})
	}
	// answerEach answers every request on a connection with a text, and returns those requests.
	answerEach := func(text string) <-chan wire.Message {
		received := make(chan wire.Message, 10)
		serve(func(c net.Conn, reader *bufio.Reader) {
			for request, err := wire.Read(reader); err == nil; request, err = wire.Read(reader) {
				received <- request
				_, _ = io.WriteString(c, text)
			}
		})
		return received
	}
	// parse makes a request as a server would hand it to a proxy.
	parse := func(method, target, rest string) *http.Request {
		request, err := http.ReadRequest(bufio.NewReader(strings.NewReader(wire.Head(method, "shop", target) + rest)))
		Expect(err).NotTo(HaveOccurred())
		request.URL.Scheme, request.URL.Host = "http", address
		return request
	}
	send := func(request *http.Request) (status int, err error) {
		answer, err := transport.RoundTrip(request)
		if err != nil {
			return 0, err
		}
		defer answer.Body.Close()
		_, err = io.Copy(io.Discard, answer.Body)
		return answer.StatusCode, err
	}
	get := func() (int, error) { return send(parse("GET", "/", "\r\n")) }

	It("returns an early 413 although the server closes the connection during the upload", func() {
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.ReadHead(reader)
			_, _ = io.WriteString(c, "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
		})
		for range 100 {
			request := parse("PUT", "/", "Content-Length: 50000000\r\n\r\n")
			request.Body = io.NopCloser(io.LimitReader(wire.Zeros{}, request.ContentLength))
			Expect(send(request)).To(Equal(413))
		}
	})

	DescribeTable("sends the target unchanged", func(target string) {
		received := answerEach(ok)
		Expect(send(parse("GET", target, "\r\n"))).To(Equal(200))
		Expect(received).To(Receive(HaveField("Line", "GET "+target+" HTTP/1.1")))
	}, Entry(nil, "//a|b"), Entry(nil, "/a|b%2F%7e"), Entry(nil, `/{é}/../"x"?a=%zz;b`), Entry(nil, "/?"))

	It("sends the header, a chunked body and its trailer, and adds nothing", func() {
		received := answerEach(ok)
		rest := "Trailer: X-Sum\r\nTransfer-Encoding: chunked\r\nX-Own: 1\r\n\r\n4\r\nbody\r\n0\r\nX-Sum: abc\r\n\r\n"
		Expect(send(parse("POST", "/", rest))).To(Equal(200))
		Expect((<-received).String()).To(Equal(wire.Head("POST", "shop", "/") + rest))
	})

	It("does not send a request again when a connection that it has reused breaks", func() {
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.Read(reader)
			_, _ = io.WriteString(c, ok)
			_, _ = wire.Read(reader)
		})
		Expect(get()).To(Equal(200))
		Expect(get()).Error().To(HaveOccurred())
		Expect(connections.Load()).To(BeEquivalentTo(1))
	})

	It("sends no body that the server has refused", func() {
		after := make(chan []byte, 1)
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.ReadHead(reader)
			_, _ = io.WriteString(c, "HTTP/1.1 413 Too Large\r\nContent-Length: 0\r\n\r\n")
			rest, _ := io.ReadAll(reader)
			after <- rest
		})
		Expect(send(parse("PUT", "/", "Expect: 100-continue\r\nContent-Length: 4\r\n\r\nbody"))).To(Equal(413))
		Eventually(after).Should(Receive(BeEmpty()))
	})

	It("sends the body after all to a server that ignores Expect", func() {
		transport.ContinueTimeout = 10 * time.Millisecond
		received := answerEach(ok)
		Expect(send(parse("PUT", "/", "Expect: 100-continue\r\nContent-Length: 4\r\n\r\nbody"))).To(Equal(200))
		Expect(received).To(Receive(HaveField("Body", "body")))
	})

	It("does not let half a body pass for the whole", func() {
		received := answerEach(ok)
		Expect(send(parse("PUT", "/", "Transfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n"))).Error().To(HaveOccurred())
		Expect(received).NotTo(Receive())
	})

	DescribeTable("reuses a connection only after a clean exchange", func(header, answer string, want int) {
		answerEach(answer)
		for range 2 {
			Expect(send(parse("GET", "/", header+"\r\n"))).To(Equal(200))
		}
		Expect(connections.Load()).To(BeEquivalentTo(want))
	},
		Entry("as usual", "", ok, 1),
		Entry("not for a request with Close", "Connection: close\r\n", ok, 2),
		Entry("not after an answer with Close", "", "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: 0\r\n\r\n", 2),
		Entry("not if the server wrote past its answer", "", ok+ok, 2),
	)

	It("closes a connection that has been idle", func() {
		transport.IdleTimeout = 10 * time.Millisecond
		closed := make(chan struct{})
		serve(func(c net.Conn, reader *bufio.Reader) {
			_, _ = wire.Read(reader)
			_, _ = io.WriteString(c, ok)
			_, _ = io.Copy(io.Discard, reader)
			close(closed)
		})
		Expect(get()).To(Equal(200))
		Eventually(closed).Should(BeClosed())
	})

	It("refuses a header that is too large, but no body", func() {
		answerEach("HTTP/1.1 200 OK\r\nA: " + strings.Repeat("x", 1000) + "\r\n\r\n")
		Expect(get()).Error().To(MatchError(http1.ErrHeaderTooLarge))
		answerEach("HTTP/1.1 200 OK\r\nContent-Length: 9000\r\n\r\n" + strings.Repeat("x", 9000))
		Expect(get()).To(Equal(200))
	})

	It("stops waiting for a silent server when the context ends, or the time is up", func() {
		received := answerEach("")
		ctx, cancel := context.WithCancel(context.Background())
		defer cancel()
		go func() {
			<-received
			cancel()
		}()
		Expect(send(parse("GET", "/", "\r\n").WithContext(ctx))).Error().To(MatchError(net.ErrClosed))
		transport.FirstByteTimeout = 10 * time.Millisecond
		Expect(get()).Error().To(MatchError(ContainSubstring("timeout")))
	})
})
