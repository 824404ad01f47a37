package admin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A countdown is an act that is due later. A new order replaces the one with its key. The node that took the order
// keeps the time. The database has it too, so that any node can tell a latecomer of it, or call it off.
type countdown struct{ key, command, words string }

var reseeding = countdown{"reseed", "reseed", "The shared catacomb will shift"}

// stopping is this node's own.
func (c *Console) stopping() countdown {
	return countdown{fmt.Sprint("shutdown ", c.Started.UnixNano()), "shutdown", "The server will shut down"}
}

// warnings are the times left at which players are reminded.
var warnings = []time.Duration{10 * time.Minute, 5 * time.Minute, time.Minute, 30 * time.Second, 10 * time.Second}

// callOff ends what was waiting, and reports whether anything was.
func (c *Console) callOff(ctx context.Context, what countdown) (wasDue bool, err error) {
	err = c.Store.Lift(ctx, store.Due, what.key)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// ForgetCountdowns is for a lone server that starts, since whoever kept their time has gone.
func (c *Console) ForgetCountdowns(ctx context.Context) error {
	due, err := c.Store.Rulings(ctx, store.Due)
	for _, order := range due {
		_, failure := c.callOff(ctx, countdown{key: order.Subject})
		err = errors.Join(err, failure)
	}
	return err
}

// countDown warns everyone, now and as the time nears, and then acts.
func (c *Console) countDown(what countdown, after time.Duration, act func()) error {
	ctx := c.Lifetime
	due := time.Now().Add(after)
	order := store.Ruling{Kind: store.Due, Subject: what.key, Label: what.words, Until: due.UnixMilli()}
	if err := c.Store.Rule(ctx, order); err != nil {
		return err
	}
	warn := func(left time.Duration) { _ = c.announce(ctx, fmt.Sprintf("%s in %s.", what.words, left)) }
	sleepUntil := func(left time.Duration) bool {
		select {
		case <-time.After(time.Until(due) - left):
			isDue, err := c.Store.IsStillDue(ctx, order)
			return isDue || err != nil && ctx.Err() == nil // a failing database calls nothing off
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
		if sleepUntil(0) {
			act()
		}
	}()
	return nil
}

func (c *Console) announce(ctx context.Context, words string) error {
	_, err := c.World.Ask(ctx, wire.Query{Op: wire.Broadcast, Message: wire.ForBystander(wire.Announcement{Words: words})})
	return err
}
