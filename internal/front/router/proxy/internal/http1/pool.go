// Package http1 is the proxy's HTTP/1.1 client. It exists because http.Transport does two things that a proxy must not:
//
//   - It loses an early answer, such as a 413, when the server closes the connection during an upload.
//   - It cannot send every path unchanged. It encodes "//a|b" anew, and takes it for a host if it is given as opaque.
//
// This client also never sends a request twice, sends no body that the server has refused,
// and reads the answer on the caller's goroutine. net/http still parses the answer.
package http1

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"slices"
	"sync"
	"syscall"
	"time"

	"neuralops.ca/preview-operator/internal/front/router/proxy/internal/silence"
)

const maxIdleConnections = 512

// ErrHeaderTooLarge means that an answer's header has more than Transport.MaxHeaderBytes.
var ErrHeaderTooLarge = errors.New("the answer's header is too large")

// Transport is an http.RoundTripper. It dials the host of a request's URL.
type Transport struct {
	// Dial must return a *net.TCPConn.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// FirstByteTimeout is how long a server may neither begin its answer nor read more of the body.
	FirstByteTimeout time.Duration
	// ContinueTimeout passes before the body is sent to a server that ignores "Expect: 100-continue".
	ContinueTimeout time.Duration
	// IdleTimeout is how long an unused connection is kept.
	IdleTimeout    time.Duration
	MaxHeaderBytes int

	mutex sync.Mutex
	// idle holds each address's connections, the most recently used last.
	idle      map[string][]*connection
	idleCount int
	sweeping  bool
}

type connection struct {
	*net.TCPConn
	address string
	// reader reads through headerLimit, which is lifted once the final header has arrived.
	reader      *bufio.Reader
	headerLimit io.LimitedReader
	// idleSince is zero until the connection has served a request.
	idleSince      time.Time
	sendingLimited bool
}

// limitSending makes a request on a used connection fail within seconds if the server's machine has gone since the last one.
func (c *connection) limitSending(request *http.Request) {
	isSmall := request.ContentLength >= 0 && request.ContentLength <= silence.FitsAnyBuffer && request.Header["Upgrade"] == nil
	if wanted := isSmall && !c.idleSince.IsZero(); wanted != c.sendingLimited {
		c.sendingLimited = wanted
		silence.LimitSending(c.TCPConn, wanted)
	}
}

func (t *Transport) connect(ctx context.Context, address string, fresh bool) (*connection, error) {
	if fresh {
		return t.dial(ctx, address)
	}
	for c := t.takeIdle(address); c != nil; c = t.takeIdle(address) {
		if c.isUntouched() {
			return c, nil
		}
		_ = c.Close()
	}
	return t.dial(ctx, address)
}

func (t *Transport) dial(ctx context.Context, address string) (*connection, error) {
	dialed, err := t.Dial(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	c := &connection{address: address, headerLimit: io.LimitedReader{R: dialed}}
	c.TCPConn, _ = dialed.(*net.TCPConn)
	c.reader = bufio.NewReader(&c.headerLimit)
	return c, nil
}

// isUntouched reports whether the server has neither closed an idle connection nor written to it.
func (c *connection) isUntouched() (untouched bool) {
	raw, err := c.SyscallConn()
	return err == nil && raw.Control(func(socket uintptr) {
		var one [1]byte
		_, err := syscall.Read(int(socket), one[:])
		untouched = errors.Is(err, syscall.EAGAIN)
	}) == nil && untouched
}

func (t *Transport) takeIdle(address string) *connection {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	idle := t.idle[address]
	if len(idle) == 0 {
		return nil
	}
	t.idle[address], t.idleCount = idle[:len(idle)-1], t.idleCount-1
	return idle[len(idle)-1]
}

func (t *Transport) putIdle(c *connection) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.idleCount >= maxIdleConnections {
		_ = c.Close()
		return
	}
	if !t.sweeping {
		t.idle, t.sweeping = map[string][]*connection{}, true
		time.AfterFunc(t.IdleTimeout/10, t.sweep)
	}
	c.idleSince = time.Now()
	t.idle[c.address], t.idleCount = append(t.idle[c.address], c), t.idleCount+1
}

// sweep closes the connections that have been idle for too long, and schedules itself again while any are left.
func (t *Transport) sweep() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.closeIdleFor(t.IdleTimeout)
	if t.sweeping = t.idleCount > 0; t.sweeping {
		time.AfterFunc(t.IdleTimeout/10, t.sweep)
	}
}

// CloseIdleConnections closes the connections that no request is using.
func (t *Transport) CloseIdleConnections() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	t.closeIdleFor(0)
}

func (t *Transport) closeIdleFor(least time.Duration) {
	for address, idle := range t.idle {
		for len(idle) > 0 && time.Since(idle[0].idleSince) >= least {
			_ = idle[0].Close()
			idle, t.idleCount = slices.Delete(idle, 0, 1), t.idleCount-1
		}
		if t.idle[address] = idle; len(idle) == 0 {
			delete(t.idle, address)
		}
	}
}
