// Package silence has the kernel end a connection whose peer's machine has stopped answering.
// A busy or hung server is not affected, since its kernel still answers for it.
package silence

import (
	"errors"
	"net"
	"syscall"
	"time"
)

// limit is how long a machine may say nothing.
const limit = 5 * time.Second

// KeepAlive covers a connection on which all that was sent has been acknowledged.
var KeepAlive = net.KeepAliveConfig{Enable: true, Idle: limit - 2*time.Second, Interval: time.Second, Count: 3}

// IsCause reports whether an error means that the peer's machine did not answer.
func IsCause(err error) bool {
	return errors.Is(err, syscall.ETIMEDOUT) || errors.Is(err, syscall.EHOSTUNREACH) || errors.Is(err, syscall.ENETUNREACH)
}
