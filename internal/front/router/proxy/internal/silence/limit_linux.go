package silence

import (
	"net"

	"golang.org/x/sys/unix"
)

// LimitSending covers data that is not acknowledged, or stops doing so. The kernel would otherwise send it again for a quarter of an hour.
// It also ends a connection to a server that lets its buffer or its queue of new connections stay full. So it is only
// for a connection that has been answered before, and for data that the server's kernel will take.
func LimitSending(c *net.TCPConn, on bool) {
	milliseconds := 0
	if on {
		milliseconds = int(limit.Milliseconds())
	}
	if raw, err := c.SyscallConn(); err == nil {
		_ = raw.Control(func(socket uintptr) {
			_ = unix.SetsockoptInt(int(socket), unix.IPPROTO_TCP, unix.TCP_USER_TIMEOUT, milliseconds)
		})
	}
}
