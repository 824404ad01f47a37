package socket

import (
	"net"
	"time"

	"golang.org/x/time/rate"
)

const (
	bytesPerSecond = 8 << 20
	burstBytes     = 128 << 10
	// minReadCost is the fewest bytes that a read counts as, because the system call is most of a small read's cost.
	minReadCost = 2 << 10
)

// Throttle limits how fast conn is read, by delaying each read for a few milliseconds at most. A session limits only
// whole lines. Without this limit, a client that streams bytes which never make a line could occupy a processor.
//
// If isEnabled is false, Throttle returns conn unchanged.
func Throttle(conn net.Conn, isEnabled bool) net.Conn {
	if !isEnabled {
		return conn
	}
	return &throttledConn{Conn: conn, limiter: rate.NewLimiter(bytesPerSecond, burstBytes)}
}

type throttledConn struct {
	net.Conn
	limiter *rate.Limiter
}

func (c *throttledConn) Read(p []byte) (int, error) {
	n, err := c.Conn.Read(p[:min(len(p), burstBytes)])
	c.delayFor(n)
	return n, err
}

func (c *throttledConn) delayFor(bytes int) {
	now := time.Now()
	time.Sleep(c.limiter.ReserveN(now, max(bytes, minReadCost)).DelayFrom(now))
}

// CloseWrite is passed on so that net/http can linger after it refuses a request.
func (c *throttledConn) CloseWrite() error {
	if half, ok := c.Conn.(halfCloser); ok {
		return half.CloseWrite()
	}
	return nil
}

// ThrottleListener returns a listener that applies Throttle to each connection that it accepts.
func ThrottleListener(listener net.Listener, isEnabled bool) net.Listener {
	return throttledListener{Listener: listener, isEnabled: isEnabled}
}

type throttledListener struct {
	net.Listener
	isEnabled bool
}

func (l throttledListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return Throttle(conn, l.isEnabled), nil
}
