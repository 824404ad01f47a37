package conversation

import (
	"context"
	"time"

	"catacomb/internal/text"
)

// A wakeup wakes a sleeping session. The reader and the world both signal it after they leave something for the
// session. The session can then sleep on one channel, which costs half as much as a select on several.
type wakeup chan struct{}

func (w wakeup) signal() {
	select {
	case w <- struct{}{}:
	default:
	}
}

// Wait blocks until input, a delivery or a resize has been taken in, or until the alarm fires. The alarm may be nil.
// It is the only place where a session waits for its player or for the world's deliveries.
func (c *Conversation) Wait(alarm <-chan time.Time) error { return c.wait(alarm, mustSuspend) }

// wait returns ErrSuspended once the request to suspend is at least as urgent as heeded.
func (c *Conversation) wait(alarm <-chan time.Time, heeded int32) error {
	for {
		if c.Ctx.Err() != nil {
			return context.Cause(c.Ctx)
		}
		if c.suspension.Load() >= heeded {
			return ErrSuspended
		}
		// Every source is tried each time, so that a flood from one cannot starve the others.
		resized := c.takeResize()
		delivered := c.CatchUp()
		typed := c.takeChunk()
		if resized || delivered || typed {
			return nil
		}
		if alarm == nil && c.resizes == nil {
			<-c.wakeup
		} else if !c.sleep(alarm) {
			return nil
		}
	}
}

// FlushAndWait shows the player everything so far, and then calls Wait.
func (c *Conversation) FlushAndWait(alarm <-chan time.Time) error {
	if err := c.Flush(); err != nil {
		return err
	}
	return c.Wait(alarm)
}

// AwaitPlayer is FlushAndWait for a session that has no request in flight, and so can be suspended without harm.
func (c *Conversation) AwaitPlayer(alarm <-chan time.Time) error {
	if err := c.Flush(); err != nil {
		return err
	}
	return c.wait(alarm, shouldSuspend)
}

// Throttle delays the next line until the rate limit allows it.
func (c *Conversation) Throttle() error {
	delay := c.pacer.delay(c.Typeahead.Len())
	if delay == 0 {
		return nil
	}
	defer c.pacer.resumeWork()
	return c.pause(delay, 0)
}

// Pause lets time pass during a command, while the player still sees all that happens.
// Ctrl-C forgets that command and the lines behind it, and Pause then returns ErrCancelled.
func (c *Conversation) Pause(delay time.Duration) error { return c.pause(delay, 1) }

func (c *Conversation) pause(delay time.Duration, running int) error {
	deadline := time.Now().Add(delay)
	timer := time.NewTimer(delay)
	defer timer.Stop()
	for time.Now().Before(deadline) {
		if c.ClearBeforeStop(isInterrupt, running) {
			return ErrCancelled
		}
		if err := c.AwaitPlayer(timer.C); err != nil {
			return err
		}
	}
	return nil
}

func isInterrupt(in Input) bool { return in.Kind == text.Interrupt }

// sleep returns true after a wakeup, and false after a resize or the alarm.
func (c *Conversation) sleep(alarm <-chan time.Time) bool {
	select {
	case <-c.wakeup:
		return true
	case size := <-c.resizes:
		c.Terminal.Resize(size)
	case <-alarm:
	}
	return false
}

func (c *Conversation) takeResize() bool {
	select {
	case size := <-c.resizes:
		c.Terminal.Resize(size)
		return true
	default:
		return false
	}
}

// takeChunk moves one read into the typeahead. While the typeahead is full the sender waits, and nothing is lost.
func (c *Conversation) takeChunk() bool {
	if c.Typeahead.ended || c.Typeahead.full() {
		return false
	}
	select {
	case chunk := <-c.chunks:
		if chunk.bytes == nil {
			c.Display.Finish(c.enqueue)
			c.Typeahead.ended = true
			return true
		}
		c.LastInput = time.Now()
		if chunk.startsBurst {
			c.Typeahead.burst++
		}
		c.Display.Feed(chunk.bytes, c.enqueue)
		c.updateNeeds()
		return true
	default:
		return false
	}
}
