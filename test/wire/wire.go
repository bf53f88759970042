// Package wire has the clients and servers with which the router's tests see HTTP as it crosses a socket.
// Everything listens on the loopback interface, and is closed when the spec ends.
package wire

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/textproto"
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"go.uber.org/goleak"
)

// Message is a request or an answer. net/http's own types would hide the very changes that net/http makes.
type Message struct {
	Line            string
	Header, Trailer textproto.MIMEHeader
	Body            string
}

func (m Message) String() string {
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

// ReadHead reads a message's first line and header, and leaves its body unread.
func ReadHead(from *bufio.Reader) (m Message, err error) {
	reader := textproto.NewReader(from)
	if m.Line, err = reader.ReadLine(); err == nil {
		m.Header, err = reader.ReadMIMEHeader()
	}
	return m, err
}

// Read reads a whole message.
func Read(from *bufio.Reader) (Message, error) {
	m, err := ReadHead(from)
	if err != nil {
		return m, err
	}
	length, _ := strconv.ParseInt(m.Header.Get("Content-Length"), 10, 64)
	content, chunked := io.LimitReader(from, length), m.Header["Transfer-Encoding"] != nil
	if chunked {
		content = httputil.NewChunkedReader(from)
	}
	body, err := io.ReadAll(content)
	if m.Body = string(body); err == nil && chunked {
		m.Trailer, err = textproto.NewReader(from).ReadMIMEHeader()
	}
	return m, err
}

// Head is the start of a request. The caller adds any further header lines, and the empty line.
func Head(method, host, path string) string {
	return method + " " + path + " HTTP/1.1\r\nHost: " + host + "\r\n"
}

// Listen listens on a free port.
func Listen() net.Listener {
	listener, err := new(net.ListenConfig).Listen(context.Background(), "tcp", "127.0.0.1:0")
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { listener.Close() })
	return listener
}

// Serve starts an HTTP server, and returns its address.
func Serve(handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	DeferCleanup(server.Close)
	return server.Listener.Addr().String()
}

// ServeRaw starts a server that passes each connection to a function and then closes it. It returns the address.
func ServeRaw(serve func(net.Conn, *bufio.Reader)) string {
	listener := Listen()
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

// ClosedPort refuses connections until Listen is called. It is bound all along, so no other process can take it.
type ClosedPort struct {
	Address string
	socket  *os.File
}

// NewClosedPort binds a free port.
func NewClosedPort() ClosedPort {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	Expect(err).NotTo(HaveOccurred())
	file := os.NewFile(uintptr(socket), "closed port")
	DeferCleanup(file.Close)
	Expect(syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}})).To(Succeed())
	bound, err := syscall.Getsockname(socket)
	Expect(err).NotTo(HaveOccurred())
	address, _ := bound.(*syscall.SockaddrInet4)
	return ClosedPort{Address: fmt.Sprint("127.0.0.1:", address.Port), socket: file}
}

// Serve opens the port, with an HTTP server behind it.
func (p ClosedPort) Serve(handler http.HandlerFunc) {
	Expect(syscall.Listen(int(p.socket.Fd()), syscall.SOMAXCONN)).To(Succeed())
	listener, err := net.FileListener(p.socket)
	Expect(err).NotTo(HaveOccurred())
	server := &httptest.Server{Listener: listener, Config: &http.Server{Handler: handler}}
	server.Start()
	DeferCleanup(server.Close)
}

// Client is one connection, on which a spec writes text.
type Client struct {
	net.Conn
	Reader *bufio.Reader
}

// Dial connects, and sends the text.
func Dial(address, text string) Client {
	c, err := new(net.Dialer).DialContext(context.Background(), "tcp", address)
	Expect(err).NotTo(HaveOccurred())
	DeferCleanup(func() { c.Close() })
	Expect(c.SetDeadline(time.Now().Add(time.Minute))).To(Succeed())
	_, _ = io.WriteString(c, text) // The server may close before it has read everything.
	return Client{c, bufio.NewReader(c)}
}

// Send sends more text.
func (c Client) Send(text string) {
	GinkgoHelper()
	Expect(io.WriteString(c, text)).Error().NotTo(HaveOccurred())
}

// SendZeros sends a large body in the background, until the server stops reading it.
func (c Client) SendZeros(count int64) {
	go func() { _, _ = io.CopyN(c, Zeros{}, count) }()
}

// Answer reads the next answer, which may be an interim one.
func (c Client) Answer() Message {
	GinkgoHelper()
	answer, err := Read(c.Reader)
	Expect(err).NotTo(HaveOccurred())
	return answer
}

// Zeros is an endless body.
type Zeros struct{}

func (Zeros) Read(buffer []byte) (int, error) {
	clear(buffer)
	return len(buffer), nil
}

// H2CClient speaks HTTP/2 without TLS. Its window is small, so an answer that it does not read stalls soon.
func H2CClient() *http.Client {
	transport := &http.Transport{Protocols: &http.Protocols{}, HTTP2: &http.HTTP2Config{MaxReceiveBufferPerStream: 1 << 16}, ResponseHeaderTimeout: 20 * time.Second}
	transport.Protocols.SetUnencryptedHTTP2(true)
	DeferCleanup(transport.CloseIdleConnections)
	return &http.Client{Transport: transport}
}

// ExpectNoLeaks fails the spec if a goroutine that starts after this call outlives the spec's other clean-up.
func ExpectNoLeaks() {
	before := goleak.IgnoreCurrent()
	DeferCleanup(func() {
		Eventually(func() error {
			return goleak.Find(before, goleak.IgnoreAnyFunction("github.com/onsi/ginkgo/v2/internal.(*Suite).runNode.func3"))
		}).Should(Succeed())
	})
}
