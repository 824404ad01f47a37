package session

import (
	"context"
	"time"
)

// A bell wakes a session. Whoever leaves something for it rings afterwards, so that
// the session sleeps on one channel: to sleep on each of them costs twice as much.
type bell chan struct{}

func (b bell) ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// wait blocks until something happens, and takes it in. It is the only place
// where a session waits for its player or for the world's deliveries.
func (c *conversation) wait(alarm <-chan time.Time) error {
	for {
		if c.ctx.Err() != nil {
			return context.Cause(c.ctx)
		}
		resized := c.takeResize()
		heard := c.catchUp()
		typed := c.takeChunk() // each, so that a flood of one starves no other
		if resized || heard || typed {
			return nil
		}
		if alarm == nil && c.resizes == nil {
			<-c.bell
		} else if !c.sleep(alarm) {
			return nil
		}
	}
}

// sleep reports whether it was the bell that ended it.
func (c *conversation) sleep(alarm <-chan time.Time) bool {
	select {
	case <-c.bell:
		return true
	case size := <-c.resizes:
		c.terminal.Resize(size)
	case <-alarm:
	}
	return false
}

// rest shows the player everything so far, then waits.
func (c *conversation) rest(alarm <-chan time.Time) error {
	if err := c.flush(); err != nil {
		return err
	}
	return c.wait(alarm)
}

func (c *conversation) takeResize() bool {
	select {
	case size := <-c.resizes:
		c.terminal.Resize(size)
		return true
	default:
		return false
	}
}

func (c *conversation) takeChunk() bool {
	if c.typed.ended || c.typed.full() {
		return false // a sender who is this far ahead can wait; nothing is lost
	}
	select {
	case chunk := <-c.chunks:
		if chunk.bytes == nil {
			c.display.Finish(c.enqueue)
			c.typed.ended = true
			return true
		}
		c.lastInput = time.Now()
		if chunk.afterPause {
			c.typed.burst++
		}
		c.display.Feed(chunk.bytes, c.enqueue)
		c.noteNeeds()
		return true
	default:
		return false
	}
}
