// Package socket changes how a TCP connection is read, written and closed. It knows nothing of the protocol that the
// connection carries. Package server applies it to the connections that it accepts, and to its connection to NATS.
package socket

import (
	"io"
	"net"
	"time"
)

// LingerTime is how long a client has to read the last output of a connection that is closing.
const LingerTime = time.Second

// maxLingering is how many connections may linger at once. Any others are closed without a wait.
const maxLingering = 256

type halfCloser interface{ CloseWrite() error }

// A Lingerer keeps connections open until their clients have read the last output. Closing a socket that has unread
// input resets the connection, and the reset can reach the client before the output does.
type Lingerer struct {
	slots chan struct{}
}

// NewLingerer returns a Lingerer that many goroutines may share.
func NewLingerer() Lingerer { return Lingerer{slots: make(chan struct{}, maxLingering)} }

// Linger ends the output of conn, and discards its input until the client hangs up or LingerTime passes.
// The caller must still close conn.
func (l Lingerer) Linger(conn net.Conn) {
	half, ok := conn.(halfCloser)
	if !ok {
		return
	}
	select {
	case l.slots <- struct{}{}:
		defer func() { <-l.slots }()
	default:
		return
	}
	if err := conn.SetDeadline(time.Now().Add(LingerTime)); err != nil {
		return
	}
	if err := half.CloseWrite(); err != nil {
		return
	}
	_, _ = io.Copy(io.Discard, conn)
}
