//go:build !linux

package silence

import "net"

// LimitSending does nothing here. The router runs on Linux.
func LimitSending(*net.TCPConn, bool) {}
