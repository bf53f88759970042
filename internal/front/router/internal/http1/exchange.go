package http1

import (
	"bufio"
	"context"
	"errors"
	"io"
	"math"
	"net/http"
	"net/http/httptrace"
	"net/textproto"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// exchange is one request and its answer, on one connection.
type exchange struct {
	*connection
	transport *Transport
	// unwatch keeps the end of the request's context from closing the connection, unless it has.
	unwatch func() bool
	// verdict says, for a request with Expect, whether the server wants the body.
	verdict chan bool
	sent    atomic.Bool

	mutex    sync.Mutex
	answered bool
}

// RoundTrip implements http.RoundTripper. Only after a failed dial has no byte reached the server. It leaves the request's body open.
// A request with Close gets a new connection, which no other request uses.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	c, err := t.connect(request.Context(), request.URL.Host, request.Close)
	if err != nil {
		return nil, err
	}
	x := &exchange{connection: c, transport: t, unwatch: context.AfterFunc(request.Context(), func() { _ = c.Close() })}
	response, err := x.run(request)
	if err != nil {
		x.end(false)
		return nil, err
	}
	reusable := !request.Close && !response.Close
	switch {
	case response.StatusCode == http.StatusSwitchingProtocols:
		x.unwatch() // ReverseProxy closes a tunnel when the context ends.
		response.Body = tunnel{c, t.FirstByte}
	case response.Body == http.NoBody:
		x.end(reusable)
	default:
		response.Body = &Body{content: response.Body, exchange: x, reusable: reusable}
	}
	return response, nil
}

func (x *exchange) run(request *http.Request) (*http.Response, error) {
	x.allowTime()
	if err := x.writing(func(w *bufio.Writer) error { return writeHead(w, request) }); err != nil {
		return nil, err
	}
	if x.sent.Store(request.ContentLength == 0); request.ContentLength != 0 {
		if strings.EqualFold(request.Header.Get("Expect"), "100-continue") {
			x.verdict = make(chan bool, 1)
		}
		go func() { x.sent.Store(x.upload(request) == nil) }()
	}
	for x.unread.N = int64(x.transport.HeaderBytes); ; {
		response, err := http.ReadResponse(x.reader, request)
		if err != nil && x.unread.N <= 0 {
			return nil, ErrHeaderTooLarge
		} else if err != nil {
			return nil, err
		}
		code := response.StatusCode
		if code < http.StatusContinue {
			return nil, errors.New("the status is " + response.Status)
		} else if code >= http.StatusOK || code == http.StatusSwitchingProtocols {
			x.unread.N = math.MaxInt64
			x.decide(code < http.StatusMultipleChoices)
			x.mutex.Lock()
			defer x.mutex.Unlock()
			if x.answered = true; response.ContentLength > 0 && response.ContentLength <= int64(x.reader.Buffered()) {
				return response, nil // Nothing more will be read, and moving the timer for the next request is cheaper than making it anew.
			}
			return response, x.SetReadDeadline(time.Time{})
		}
		if trace := httptrace.ContextClientTrace(request.Context()); trace != nil && trace.Got1xxResponse != nil {
			_ = trace.Got1xxResponse(code, textproto.MIMEHeader(response.Header))
		}
		if x.allowTime(); code == http.StatusContinue {
			x.decide(true)
		}
	}
}

// allowTime gives the server its full time to answer, from now.
func (x *exchange) allowTime() {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if !x.answered {
		_ = x.SetReadDeadline(time.Now().Add(x.transport.FirstByte))
	}
}

func (x *exchange) decide(wanted bool) {
	select {
	case x.verdict <- wanted:
	default:
	}
}

// end keeps the connection only if both messages have gone through it whole, and nothing else.
func (x *exchange) end(reusable bool) {
	x.decide(false)
	if x.unwatch() && reusable && x.sent.Load() && x.reader.Buffered() == 0 {
		x.transport.keep(x.connection)
	} else {
		_ = x.Close()
	}
}

// Body is that of an answer. It is for one goroutine.
type Body struct {
	// BeforeWait, if set, is called before a Read that may have to wait for the server.
	BeforeWait func()
	content    io.Reader
	// exchange is nil once that has ended.
	exchange *exchange
	reusable bool
}

func (b *Body) Read(buffer []byte) (int, error) {
	if b.exchange == nil {
		return 0, io.EOF
	}
	if b.BeforeWait != nil && b.exchange.reader.Buffered() == 0 {
		b.BeforeWait()
	}
	n, err := b.content.Read(buffer)
	if errors.Is(err, io.EOF) {
		b.exchange.end(b.reusable)
		b.exchange = nil
	}
	return n, err
}

// Close reads no further, unlike that of net/http's own body.
func (b *Body) Close() error {
	if b.exchange != nil {
		b.exchange.end(false)
		b.exchange = nil
	}
	return nil
}

// tunnel is a connection after an upgrade. It copies through small buffers, since most tunnels are idle most of the time.
type tunnel struct {
	c *connection
	// linger is how long the server may go on once the client has finished.
	linger time.Duration
}

var errServerClosed = errors.New("the server has closed the tunnel")

func (t tunnel) Read(buffer []byte) (int, error)  { return t.c.reader.Read(buffer) }
func (t tunnel) Write(buffer []byte) (int, error) { return t.c.Write(buffer) }
func (t tunnel) Close() error                     { return t.c.Close() }

func (t tunnel) CloseWrite() error {
	return errors.Join(t.c.SetReadDeadline(time.Now().Add(t.linger)), t.c.CloseWrite())
}

// WriteTo always ends with an error, so that the proxy does not wait for a client that never closes.
func (t tunnel) WriteTo(client io.Writer) (int64, error) {
	n, err := t.c.reader.WriteTo(struct{ io.Writer }{client})
	return n, errors.Join(err, errServerClosed)
}

func (t tunnel) ReadFrom(client io.Reader) (int64, error) {
	return io.CopyBuffer(struct{ io.Writer }{t}, struct{ io.Reader }{client}, make([]byte, 4<<10))
}
