package silence

import (
	"net"
	"sync"
)

// FitsAnyBuffer is as many bytes as a server's kernel will take although the server reads nothing.
const FitsAnyBuffer = 16 << 10

// WhileSendingLittle applies LimitSending to a connection that many requests share. It begins at the peer's first answer,
// and ends for good once more has been sent without an answer than is sure to fit.
func WhileSendingLittle(c net.Conn) net.Conn {
	if tcp, is := c.(*net.TCPConn); is {
		return &shared{Conn: c, tcp: tcp}
	}
	return c
}

type shared struct {
	net.Conn
	tcp *net.TCPConn

	mutex               sync.Mutex
	unanswered          int
	limited, overflowed bool
}

func (c *shared) Read(buffer []byte) (int, error) {
	n, err := c.Conn.Read(buffer)
	c.mutex.Lock()
	defer c.mutex.Unlock()
	c.unanswered = 0
	c.limit(!c.overflowed)
	return n, err
}

func (c *shared) Write(buffer []byte) (int, error) {
	c.mutex.Lock()
	if c.unanswered += len(buffer); c.unanswered > FitsAnyBuffer {
		c.overflowed = true
		c.limit(false)
	}
	c.mutex.Unlock()
	return c.Conn.Write(buffer)
}

func (c *shared) limit(on bool) {
	if c.limited != on {
		c.limited = on
		LimitSending(c.tcp, on)
	}
}
