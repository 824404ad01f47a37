package server

import (
	"net"
	"time"

	"golang.org/x/time/rate"
)

// Bytes that never make a line, such as protocol chatter, escape the limit on
// lines. These keep a client who streams them from having a processor to itself.
const (
	intakePerSecond = 8 << 20
	intakeBurst     = 128 << 10
	leastIntake     = 2 << 10 // charged for any read, since the call itself is the cost
)

// A pacedConn delays its reader, by some milliseconds at most.
type pacedConn struct {
	net.Conn
	intake *rate.Limiter
}

func (s *server) paced(conn net.Conn) net.Conn {
	if s.config.Rate == 0 {
		return conn
	}
	return &pacedConn{conn, rate.NewLimiter(intakePerSecond, intakeBurst)}
}

func (c *pacedConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), intakeBurst)])
	c.payFor(n)
	return n, err
}

func (c *pacedConn) payFor(bytes int) {
	now := time.Now()
	time.Sleep(c.intake.ReserveN(now, max(bytes, leastIntake)).DelayFrom(now))
}

// CloseWrite lets net/http linger after a refusal.
func (c *pacedConn) CloseWrite() error {
	if half, ok := c.Conn.(halfCloser); ok {
		return half.CloseWrite()
	}
	return nil
}

type pacedListener struct {
	net.Listener
	server *server
}

func (l pacedListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return l.server.paced(conn), nil
}
