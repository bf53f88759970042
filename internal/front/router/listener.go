package router

import (
	"bytes"
	"container/list"
	"context"
	"net"
	"net/http"
	"sync"
)

// lightBytes is what any connection may keep without counting against Limits.SpareBytes.
const lightBytes = 8 << 10

const http2Opening = "PRI "

// listener bounds what clients can make the router keep outside a request. A connection that serves
// none is spare. At a limit the one that has been spare for longest is closed, so those who open
// connections and then stall never lock others out.
type listener struct {
	net.Listener
	limits Limits

	mutex sync.Mutex
	open  int
	// spare has the oldest first. heavy has those of them that keep more than lightBytes, and heavyBytes their sum.
	spare, heavy list.List
	heavyBytes   int64
}

// connection is a client's.
type connection struct {
	net.Conn
	listener *listener
	// ahead holds what readAhead has read, which the server gets first.
	ahead []byte

	// The listener's mutex guards the rest.
	requests        int
	closed, isHTTP2 bool
	// opening holds its first bytes.
	opening          string
	inSpare, inHeavy *list.Element
	// weight is that of all that was read while it was spare, and lastRead that of the last read.
	weight, lastRead int64
	// release gives back what an app was charged for an HTTP/2 connection.
	release func()
}

type connectionKey struct{}

func withConnection(ctx context.Context, c net.Conn) context.Context {
	return context.WithValue(ctx, connectionKey{}, c)
}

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
	openConnections.Inc()
	if c.inSpare, l.open = l.spare.PushBack(c), l.open+1; l.open > l.limits.Connections {
		l.evict(l.spare.Front())
	}
	return c, nil
}

func (l *listener) evict(entry *list.Element) {
	c, _ := entry.Value.(*connection)
	c.forget()
	evictions.Inc()
	go c.Conn.Close() // That waits for a read to end, and the reader may be waiting for the mutex.
}

func (c *connection) Read(buffer []byte) (n int, err error) {
	if len(c.ahead) > 0 {
		n = copy(buffer, c.ahead)
		if c.ahead = c.ahead[n:]; len(c.ahead) == 0 {
			c.ahead = nil
		}
	} else if n, err = c.Conn.Read(buffer); n == 0 {
		return 0, err
	}
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	if len(c.opening) < len(http2Opening) {
		c.opening += string(buffer[:min(n, len(http2Opening)-len(c.opening))])
		c.isHTTP2 = c.opening == http2Opening
	}
	if c.isHTTP2 {
		c.charge(http2Bytes - c.weight)
	} else {
		part := buffer[:min(n, 4<<10)] // The server reads no more of a header at a time.
		c.lastRead = int64(len(part) + lineBytes/2*bytes.Count(part, []byte("\n")))
		c.charge(c.lastRead)
	}
	return n, err
}

// charge adds to a spare connection's weight, and makes room for that.
func (c *connection) charge(more int64) {
	l := c.listener
	if c.inSpare == nil {
		return
	}
	if c.weight += more; c.inHeavy != nil {
		l.heavyBytes += more
	} else if c.weight > lightBytes {
		c.inHeavy, l.heavyBytes = l.heavy.PushBack(c), l.heavyBytes+c.weight
	}
	for l.heavyBytes > l.limits.SpareBytes {
		l.evict(l.heavy.Front())
	}
}

func (c *connection) unlist() {
	if c.inSpare != nil {
		c.listener.spare.Remove(c.inSpare)
	}
	if c.inHeavy != nil {
		c.listener.heavy.Remove(c.inHeavy)
		c.listener.heavyBytes -= c.weight
	}
	c.inSpare, c.inHeavy, c.weight = nil, nil, 0
}

// enter notes the start of a request. The app that an HTTP/2 connection first serves pays for it until it is spare again.
func (c *connection) enter(memory *quota, own *load) bool {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	if c.isHTTP2 && c.requests == 0 {
		if !memory.take(&own.bytes, http2Bytes) {
			return false
		}
		c.release = func() { memory.give(&own.bytes, http2Bytes) }
	}
	c.requests++
	c.unlist()
	return true
}

func (c *connection) leave() {
	c.listener.mutex.Lock()
	defer c.listener.mutex.Unlock()
	if c.requests--; c.requests > 0 {
		return
	}
	weight := c.lastRead // It may hold the start of the next request.
	if c.isHTTP2 {
		weight = http2Bytes
		c.release()
	}
	if !c.closed {
		c.inSpare = c.listener.spare.PushBack(c)
		c.charge(weight)
	}
}

func (c *connection) forget() {
	if !c.closed {
		c.closed, c.listener.open = true, c.listener.open-1
		openConnections.Dec()
		c.unlist()
	}
}

func (c *connection) Close() error {
	c.listener.mutex.Lock()
	c.forget()
	c.listener.mutex.Unlock()
	return c.Conn.Close()
}

// CloseWrite lets the server end an answer cleanly although the request has not been read.
func (c *connection) CloseWrite() error {
	if half, can := c.Conn.(interface{ CloseWrite() error }); can {
		return half.CloseWrite()
	}
	return nil
}
