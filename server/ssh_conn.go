package server

import (
	"context"
	"net"
	"sync"
	"time"

	"catacomb/server/internal/connlimit"
)

const (
	maxChannels = 8
	// exitGrace is how long a client has to read its last output once the server is stopping.
	exitGrace = 3 * time.Second
)

// sshConnKey is the key under which an ssh.Context holds its *sshConn.
type sshConnKey struct{}

// An sshConn is one TCP connection, which may carry several SSH sessions or none. It is closed when it has had no
// session for idleTimeout.
type sshConn struct {
	net.Conn
	slot        *connlimit.Slot
	idleTimeout time.Duration
	// stopWatching cancels the call to stop that the end of the server would make.
	stopWatching func() bool
	// running counts the sessions that finish must wait for.
	running sync.WaitGroup

	mu sync.Mutex
	// closeTimer closes the connection when it fires.
	closeTimer *time.Timer
	channels   int
	sessions   int
	stopping   bool
}

func newSSHConn(ctx context.Context, conn net.Conn, slot *connlimit.Slot, idleTimeout time.Duration) *sshConn {
	c := &sshConn{Conn: conn, slot: slot, idleTimeout: idleTimeout}
	c.closeTimer = time.AfterFunc(idleTimeout, func() { _ = conn.Close() })
	c.stopWatching = context.AfterFunc(ctx, c.stop)
	return c
}

// stop refuses new sessions, and closes the connection after the running ones have had time to end.
func (c *sshConn) stop() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.stopping = true
	if c.sessions == 0 {
		c.closeTimer.Reset(0)
	} else {
		c.closeTimer.Reset(exitGrace)
	}
}

// openChannel counts a new channel, or returns false if the connection already has maxChannels.
func (c *sshConn) openChannel() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.channels >= maxChannels {
		return false
	}
	c.channels++
	return true
}

func (c *sshConn) closeChannel() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.channels--
}

// beginSession counts a new session, or returns false if the connection is stopping.
func (c *sshConn) beginSession() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.stopping {
		return false
	}
	c.sessions++
	c.running.Add(1)
	c.closeTimer.Stop()
	return true
}

func (c *sshConn) endSession() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions--
	if c.sessions == 0 && !c.stopping {
		c.closeTimer.Reset(c.idleTimeout)
	}
	c.running.Done()
}

// finish waits for the sessions of a connection that has closed.
func (c *sshConn) finish() {
	c.stopWatching()
	c.stop()
	c.running.Wait()
	c.closeTimer.Stop()
}
