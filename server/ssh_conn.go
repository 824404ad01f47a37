package server

import (
	"context"
	"net"
	"sync"
	"time"
)

const (
	maxChannels = 8
	// exitGrace is how long a client has to collect its last output once the
	// server is stopping.
	exitGrace = 3 * time.Second
)

type sshConnKey struct{}

// An sshConn is one TCP connection, which may carry several sessions or none.
// It is closed if it runs none for too long, and outlives those it does run.
type sshConn struct {
	net.Conn
	pass     *pass
	patience time.Duration
	unwatch  func() bool
	running  sync.WaitGroup

	mu       sync.Mutex
	unused   *time.Timer // closes the connection
	channels int
	sessions int
	stopping bool
}

func newSSHConn(ctx context.Context, conn net.Conn, pass *pass, patience time.Duration) *sshConn {
	c := &sshConn{Conn: conn, pass: pass, patience: patience}
	c.unused = time.AfterFunc(patience, func() { _ = conn.Close() })
	c.unwatch = context.AfterFunc(ctx, c.stop)
	return c
}

func (c *sshConn) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopping = true
	if c.sessions == 0 {
		c.unused.Reset(0)
	} else {
		c.unused.Reset(exitGrace)
	}
}

// addChannels counts channels opened or closed, and refuses one too many.
func (c *sshConn) addChannels(n int) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.channels+n > maxChannels {
		return false
	}
	c.channels += n
	return true
}

// begin notes a session's start, and reports whether it may go ahead.
func (c *sshConn) begin() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopping {
		return false
	}
	c.sessions++
	c.running.Add(1)
	c.unused.Stop()
	return true
}

func (c *sshConn) end() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions--
	if c.sessions == 0 && !c.stopping {
		c.unused.Reset(c.patience)
	}
	c.running.Done()
}

// finish waits for the sessions of a connection that has closed.
func (c *sshConn) finish() {
	c.unwatch()
	c.stop()
	c.running.Wait()
	c.unused.Stop()
}
