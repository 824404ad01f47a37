//go:build !linux

package socket

import "net"

// Direct returns conn unchanged, because direct system calls are implemented only for Linux.
func Direct(conn net.Conn) net.Conn { return conn }
