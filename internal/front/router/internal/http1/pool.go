// Package http1 sends a proxy's requests to servers over HTTP/1.1. Unlike http.Transport, it keeps the
// request line as it came, never sends a request twice, sends no body that the server has refused, and
// reads the answer on the caller's goroutine. net/http still parses the answer.
package http1

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net"
	"slices"
	"sync"
	"syscall"
	"time"
)

const (
	// idleTime is below the 2 s of the most impatient common server, so that a request never meets a connection that is being closed.
	idleTime = 1500 * time.Millisecond
	mostIdle = 512
)

// ErrHeaderTooLarge is for an answer whose header is past Transport.HeaderBytes.
var ErrHeaderTooLarge = errors.New("the answer's header is too large")

// Transport is an http.RoundTripper. It dials the host of a request's URL.
type Transport struct {
	Dialer *net.Dialer
	// FirstByte is how long a server may neither answer nor take more of the body.
	FirstByte   time.Duration
	HeaderBytes int

	mutex sync.Mutex
	// idle holds each address's connections, the most recently used last.
	idle      map[string][]*connection
	idleCount int
	sweeping  bool
}

type connection struct {
	*net.TCPConn
	address string
	// reader reads through unread, which bounds a header.
	reader    *bufio.Reader
	unread    io.LimitedReader
	idleSince time.Time
}

func (t *Transport) connect(ctx context.Context, address string, fresh bool) (*connection, error) {
	if fresh {
		return t.dial(ctx, address)
	}
	for c := t.takeIdle(address); c != nil; c = t.takeIdle(address) {
		if c.quiet() {
			return c, nil
		}
		_ = c.Close()
	}
	return t.dial(ctx, address)
}

func (t *Transport) dial(ctx context.Context, address string) (*connection, error) {
	dialed, err := t.Dialer.DialContext(ctx, "tcp", address)
	if err != nil {
		return nil, err
	}
	c := &connection{address: address, unread: io.LimitedReader{R: dialed}}
	c.TCPConn, _ = dialed.(*net.TCPConn)
	c.reader = bufio.NewReader(&c.unread)
	return c, nil
}

// quiet reports whether the server has neither closed an idle connection nor written to it.
func (c *connection) quiet() (quiet bool) {
	raw, err := c.SyscallConn()
	return err == nil && raw.Control(func(socket uintptr) {
		var one [1]byte
		_, err := syscall.Read(int(socket), one[:])
		quiet = errors.Is(err, syscall.EAGAIN)
	}) == nil && quiet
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

func (t *Transport) keep(c *connection) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.idleCount >= mostIdle {
		_ = c.Close()
		return
	}
	if !t.sweeping {
		t.idle, t.sweeping = map[string][]*connection{}, true
		time.AfterFunc(idleTime/10, t.sweep)
	}
	c.idleSince = time.Now()
	t.idle[c.address], t.idleCount = append(t.idle[c.address], c), t.idleCount+1
}

// sweep closes what has been idle for long enough, and comes back while anything is left.
func (t *Transport) sweep() {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	for address, idle := range t.idle {
		for len(idle) > 0 && time.Since(idle[0].idleSince) > idleTime {
			_ = idle[0].Close()
			idle, t.idleCount = slices.Delete(idle, 0, 1), t.idleCount-1
		}
		if t.idle[address] = idle; len(idle) == 0 {
			delete(t.idle, address)
		}
	}
	if t.sweeping = t.idleCount > 0; t.sweeping {
		time.AfterFunc(idleTime/10, t.sweep)
	}
}
