package proxy

import (
	"bytes"
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"
)

// http2Preface is how every HTTP/2 connection begins.
const http2Preface = "PRI "

// listener bounds the connections, and the memory that they take outside a request. A connection is idle while
// it serves no request, which includes the time in which a header arrives. At a limit the listener closes the
// connection that has been idle for longest, so clients that connect and then stall cannot lock others out.
type listener struct {
	net.Listener
	limits  Limits
	metrics Metrics

	mutex sync.Mutex
	open  int
	// idle holds the idle connections, the oldest first.
	idle list.List
	// large holds the idle connections that take more than freeBytes, and largeBytes is their sum.
	large      list.List
	largeBytes int64
}

// connection is a client's connection.
type connection struct {
	net.Conn
	listener *listener

	// The listener's mutex guards the rest.
	requests        int
	closed, isHTTP2 bool
	// firstBytes grows to the length of http2Preface.
	firstBytes            string
	idleEntry, largeEntry *list.Element
	// idleBytes estimates the memory for all that was read while the connection was idle, and lastReadBytes that for the last read.
	idleBytes, lastReadBytes int64
	// releaseHTTP2 returns what an account was charged for this HTTP/2 connection.
	releaseHTTP2 func()
}

type connectionKey struct{}

func withConnection(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, c)
}

// connectionOf returns nil for a request that did not come through Serve.
func connectionOf(request *http.Request) *connection {
	c, _ := request.Context().Value(connectionKey{}).(*connection)
	return c
}

func (l *listener) Accept() (net.Conn, error) {
	accepted, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	c := &connection{Conn: accepted, listener: l}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.metrics.OpenConnections.Inc()
	c.idleEntry = l.idle.PushBack(c)
	if l.open++; l.open > l.limits.Connections {
		l.evict(l.idle.Front())
	}
	return c, nil
}

func (l *listener) evict(entry *list.Element) {
	c, _ := entry.Value.(*connection)
	c.markClosed()
	l.metrics.EvictedConnections.Inc()
	go c.Conn.Close() // Close waits for a read to end, and the reader may be waiting for the mutex.
}

func (c *connection) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	if n == 0 {
		return 0, err
	}
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	if missing := len(http2Preface) - len(c.firstBytes); missing > 0 {
		c.firstBytes += string(buffer[:min(n, missing)])
		c.isHTTP2 = c.firstBytes == http2Preface
	}
	if c.isHTTP2 {
		c.chargeIfIdle(http2ConnectionBytes - c.idleBytes)
	} else {
		part := buffer[:min(n, 4<<10)] // The server reads a header 4 KiB at a time, so a longer read is part of a body.
		c.lastReadBytes = int64(len(part) + headerLineBytes/2*bytes.Count(part, []byte("\n")))
		c.chargeIfIdle(c.lastReadBytes)
	}
	return n, err
}

// chargeIfIdle adds to an idle connection's memory, and closes the oldest large connections to stay within the limit.
func (c *connection) chargeIfIdle(size int64) {
	l := c.listener
	if c.idleEntry == nil {
		return
	}
	if c.idleBytes += size; c.largeEntry != nil {
		l.largeBytes += size
	} else if c.idleBytes > freeBytes {
		c.largeEntry, l.largeBytes = l.large.PushBack(c), l.largeBytes+c.idleBytes
	}
	for l.largeBytes > l.limits.IdleBytes {
		l.evict(l.large.Front())
	}
}

func (c *connection) removeFromIdle() {
	if c.idleEntry != nil {
		c.listener.idle.Remove(c.idleEntry)
	}
	if c.largeEntry != nil {
		c.listener.large.Remove(c.largeEntry)
		c.listener.largeBytes -= c.idleBytes
	}
	c.idleEntry, c.largeEntry, c.idleBytes = nil, nil, 0
}

// beginRequest marks the connection as busy. An HTTP/2 connection is charged to the account of its first
// request until it is idle again, and beginRequest reports false if that account has no room for it.
func (c *connection) beginRequest(memory *quota, account *Account) bool {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	if c.isHTTP2 && c.requests == 0 {
		if !memory.take(&account.bytes, http2ConnectionBytes) {
			return false
		}
		c.releaseHTTP2 = func() { memory.release(&account.bytes, http2ConnectionBytes) }
	}
	c.requests++
	c.removeFromIdle()
	return true
}

func (c *connection) endRequest() {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	if c.requests--; c.requests > 0 {
		return
	}
	size := c.lastReadBytes // The last read may have included the start of the next request.
	if c.isHTTP2 {
		size = http2ConnectionBytes
		c.releaseHTTP2()
	}
	if !c.closed {
		c.idleEntry = c.listener.idle.PushBack(c)
		c.chargeIfIdle(size)
	}
}

func (c *connection) markClosed() {
	if !c.closed {
		c.closed = true
		c.listener.open--
		c.listener.metrics.OpenConnections.Dec()
		c.removeFromIdle()
	}
}

func (c *connection) Close() error {
	c.listener.mutex.Lock()
	c.markClosed()
	c.listener.mutex.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets the server end an answer cleanly although the request's body has not been read.
func (c *connection) CloseWrite() error {
	if half, ok := c.Conn.(interface{ CloseWrite() error }); ok {
		return half.CloseWrite()
	}
	return nil
}
