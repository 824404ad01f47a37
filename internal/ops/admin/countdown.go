package admin

import (
	"context"
	"fmt"
	"sync"
	"time"

	"catacomb/internal/wire"
)

// A countdown is an act that is due later. There is one of each kind: a new
// order replaces the one that was waiting.
type countdown struct {
	mu     sync.Mutex
	cancel context.CancelFunc
}

// warnings are the times left at which players are reminded.
var warnings = []time.Duration{10 * time.Minute, 5 * time.Minute, time.Minute, 30 * time.Second, 10 * time.Second}

// restart calls off what was waiting, and returns the new countdown's lifetime.
func (c *countdown) restart(parent context.Context) context.Context {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.cancel != nil {
		c.cancel()
	}
	ctx, cancel := context.WithCancel(parent)
	c.cancel = cancel
	return ctx
}

// callOff ends what was waiting, and reports whether anything was.
func (c *countdown) callOff() (wasDue bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	wasDue = c.cancel != nil
	if wasDue {
		c.cancel()
		c.cancel = nil
	}
	return wasDue
}

// countDown warns everyone, now and as the time nears, and then acts.
func (c *Console) countDown(ctx context.Context, after time.Duration, what string, act func()) {
	due := time.Now().Add(after)
	warn := func(left time.Duration) { _ = c.announce(ctx, fmt.Sprintf("%s in %s.", what, left)) }
	sleepUntil := func(left time.Duration) bool {
		select {
		case <-time.After(time.Until(due) - left):
			return true
		case <-ctx.Done():
			return false
		}
	}
	warn(after)
	go func() {
		for _, left := range warnings {
			if left < after && sleepUntil(left) {
				warn(left)
			}
		}
		if sleepUntil(0) && ctx.Err() == nil {
			act()
		}
	}()
}

func (c *Console) announce(ctx context.Context, words string) error {
	_, err := c.World.Ask(ctx, wire.Query{Op: wire.Broadcast, Message: wire.Overhear(wire.Announcement{Words: words})})
	return err
}
