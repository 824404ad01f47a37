//go:build !linux

package server

import "net"

func quiet(conn net.Conn) net.Conn { return conn }
