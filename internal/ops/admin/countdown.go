package admin

import (
	"context"
	"errors"
	"fmt"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A countdown is a reseed or a shutdown that is due later. The node that was given the command runs the timer.
// The countdown is also in the database, so that any node can cancel it, or tell a player who logs in about it.
type countdown struct {
	// key identifies the countdown in the database. A new countdown replaces the one with the same key.
	key string
	// command is the name of the admin command that starts the countdown.
	command string
	// warning is the start of the sentence that the players are told.
	warning string
}

var reseedCountdown = countdown{key: "reseed", command: "reseed", warning: "The shared catacomb will shift"}

// shutdownCountdown has this node's start time in its key, because each node of a cluster shuts down separately.
func (c *Console) shutdownCountdown() countdown {
	return countdown{key: fmt.Sprint("shutdown ", c.Started.UnixNano()), command: "shutdown", warning: "The server will shut down"}
}

// reminderTimes lists how much time is left at each of the later warnings.
var reminderTimes = []time.Duration{10 * time.Minute, 5 * time.Minute, time.Minute, 30 * time.Second, 10 * time.Second}

// cancelCountdown cancels a countdown, and reports whether it was running.
func (c *Console) cancelCountdown(ctx context.Context, cd countdown) (wasDue bool, err error) {
	err = c.Store.RemoveAdminRule(ctx, store.Scheduled, cd.key)
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// ForgetCountdowns deletes every stored countdown. A standalone server calls it as it starts, because the timers ended
// with the previous process.
func (c *Console) ForgetCountdowns(ctx context.Context) error {
	due, err := c.Store.AdminRules(ctx, store.Scheduled)
	for _, rule := range due {
		_, cancelErr := c.cancelCountdown(ctx, countdown{key: rule.Subject})
		err = errors.Join(err, cancelErr)
	}
	return err
}

// startCountdown warns the players at once and again as the time nears. It then calls action, unless the countdown has
// been cancelled or replaced.
func (c *Console) startCountdown(cd countdown, after time.Duration, action func()) error {
	ctx := c.Lifetime
	due := time.Now().Add(after)
	rule := store.AdminRule{Kind: store.Scheduled, Subject: cd.key, Label: cd.warning, Until: due.UnixMilli()}
	if err := c.Store.SetAdminRule(ctx, rule); err != nil {
		return err
	}
	warn := func(left time.Duration) { _ = c.announce(ctx, fmt.Sprintf("%s in %s.", cd.warning, left)) }
	// waitUntilLeft sleeps until the given time is left, and reports whether the countdown is still running.
	waitUntilLeft := func(left time.Duration) bool {
		select {
		case <-time.After(time.Until(due) - left):
			isDue, err := c.Store.IsStillScheduled(ctx, rule)
			// A failure of the database does not cancel a countdown.
			databaseFailed := err != nil && ctx.Err() == nil
			return isDue || databaseFailed
		case <-ctx.Done():
			return false
		}
	}
	warn(after)
	go func() {
		for _, left := range reminderTimes {
			if left < after && waitUntilLeft(left) {
				warn(left)
			}
		}
		if waitUntilLeft(0) {
			action()
		}
	}()
	return nil
}

// announce shows a message to every player.
func (c *Console) announce(ctx context.Context, words string) error {
	_, err := c.World.Ask(ctx, wire.Query{Op: wire.Broadcast, Message: wire.ForBystander(wire.Announcement{Words: words})})
	return err
}
