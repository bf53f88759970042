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
	// stopWatching keeps the end of the request's context from closing the connection. It reports false if that is too late.
	stopWatching func() bool
	// bodyWanted is nil unless the request has Expect. It then tells the upload whether the server wants the body.
	bodyWanted  chan bool
	requestSent atomic.Bool

	mutex    sync.Mutex
	answered bool
}

// RoundTrip implements http.RoundTripper. It does not close the request's body. After any error
// but a failed dial, the server may have received the request.
// A request with Close gets a new connection, which no other request uses.
func (t *Transport) RoundTrip(request *http.Request) (*http.Response, error) {
	c, err := t.connect(request.Context(), request.URL.Host, request.Close)
	if err != nil {
		return nil, err
	}
	c.limitSending(request)
	x := &exchange{connection: c, transport: t, stopWatching: context.AfterFunc(request.Context(), func() { _ = c.Close() })}
	response, err := x.run(request)
	if err != nil {
		x.end(false)
		return nil, err
	}
	reusable := !request.Close && !response.Close
	switch {
	case response.StatusCode == http.StatusSwitchingProtocols:
		x.stopWatching() // ReverseProxy closes a tunnel when the context ends.
		response.Body = tunnel{c, t.FirstByteTimeout}
	case response.Body == http.NoBody:
		x.end(reusable)
	default:
		response.Body = &Body{content: response.Body, exchange: x, reusable: reusable}
	}
	return response, nil
}

func (x *exchange) run(request *http.Request) (*http.Response, error) {
	x.restartTimeout()
	if err := x.writeBuffered(func(w *bufio.Writer) error { return writeHead(w, request) }); err != nil {
		return nil, err
	}
	if x.requestSent.Store(request.ContentLength == 0); request.ContentLength != 0 {
		if strings.EqualFold(request.Header.Get("Expect"), "100-continue") {
			x.bodyWanted = make(chan bool, 1)
		}
		go func() { x.requestSent.Store(x.upload(request) == nil) }()
	}
	for x.headerLimit.N = int64(x.transport.MaxHeaderBytes); ; {
		response, err := http.ReadResponse(x.reader, request)
		if err != nil && x.headerLimit.N <= 0 {
			return nil, ErrHeaderTooLarge
		} else if err != nil {
			return nil, err
		}
		code := response.StatusCode
		if code < http.StatusContinue {
			return nil, errors.New("the status is " + response.Status)
		} else if code >= http.StatusOK || code == http.StatusSwitchingProtocols {
			x.headerLimit.N = math.MaxInt64
			x.tellUpload(code < http.StatusMultipleChoices)
			x.mutex.Lock()
			defer x.mutex.Unlock()
			if x.answered = true; response.ContentLength > 0 && response.ContentLength <= int64(x.reader.Buffered()) {
				return response, nil // The whole body is buffered, so the deadline can stay. The next request moves it, which is cheaper than setting a new one.
			}
			return response, x.SetReadDeadline(time.Time{})
		}
		if trace := httptrace.ContextClientTrace(request.Context()); trace != nil && trace.Got1xxResponse != nil {
			_ = trace.Got1xxResponse(code, textproto.MIMEHeader(response.Header))
		}
		if x.restartTimeout(); code == http.StatusContinue {
			x.tellUpload(true)
		}
	}
}

// restartTimeout gives the server its full time to answer again.
func (x *exchange) restartTimeout() {
	x.mutex.Lock()
	defer x.mutex.Unlock()
	if !x.answered {
		_ = x.SetReadDeadline(time.Now().Add(x.transport.FirstByteTimeout))
	}
}

func (x *exchange) tellUpload(wanted bool) {
	select {
	case x.bodyWanted <- wanted:
	default:
	}
}

// end returns the connection to the pool only if the whole request was sent, and the server sent nothing beyond its answer.
func (x *exchange) end(reusable bool) {
	x.tellUpload(false)
	if x.stopWatching() && reusable && x.requestSent.Load() && x.reader.Buffered() == 0 {
		x.transport.putIdle(x.connection)
	} else {
		_ = x.Close()
	}
}

// Body is the body of an answer. It is not safe for concurrent use.
type Body struct {
	// BeforeWait, if set, is called before a Read that may have to wait for the server.
	BeforeWait func()
	content    io.Reader
	// exchange is nil once the body has been read or closed.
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

// Close closes the connection if the body is unfinished. net/http's own body would first read to its end.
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
