package admin

import (
	"context"
	"fmt"
	"slices"
	"time"

	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
)

const (
	// heraldLooks is how often a node looks for events that another has set.
	heraldLooks = time.Minute
	// stale is how late a moment may be told, as after a restart.
	stale = 2 * time.Minute
	// lastCommits is the time that the last runs of an event get to be saved.
	lastCommits = time.Second
)

// Herald announces each event as it nears, opens and closes, until the Lifetime ends. Of several nodes, one does.
func (c *Console) Herald() {
	for {
		wait, err := c.tellOfEvents(c.Lifetime, time.Now())
		if err != nil && c.Lifetime.Err() == nil {
			c.Log.Error("cannot announce events", "error", err)
		}
		select {
		case <-time.After(wait):
		case <-c.nudges():
		case <-c.Lifetime.Done():
			return
		}
	}
}

func (c *Console) nudges() chan struct{} {
	c.makeNudges.Do(func() { c.nudged = make(chan struct{}, 1) })
	return c.nudged
}

func (c *Console) nudgeHerald() {
	select {
	case c.nudges() <- struct{}{}:
	default:
	}
}

// moments returns when an event is announced, in order.
func moments(e store.Event) []int64 {
	minute := time.Minute.Milliseconds()
	all := []int64{e.Starts - 10*minute, e.Starts - minute, e.Starts, e.Ends - minute, e.Ends + lastCommits.Milliseconds()}
	slices.Sort(all)
	return all
}

// tellOfEvents returns how long there is nothing more to tell.
func (c *Console) tellOfEvents(ctx context.Context, at time.Time) (wait time.Duration, err error) {
	now, wait := at.UnixMilli(), heraldLooks
	events, err := c.Store.Events().EndingAfter(ctx, now-stale.Milliseconds())
	for _, e := range events {
		latest := int64(0)
		for _, moment := range moments(e) {
			if moment > now {
				wait = min(wait, time.Duration(moment-now)*time.Millisecond)
				break
			}
			latest = moment
		}
		if latest > e.Told && now-latest < stale.Milliseconds() {
			if err := c.proclaim(ctx, e, latest, now); err != nil {
				return wait, err
			}
		}
	}
	return wait, err
}

func (c *Console) proclaim(ctx context.Context, e store.Event, moment, now int64) error {
	if isFirst, err := c.Store.Events().ClaimTelling(ctx, e.ID, moment); !isFirst || err != nil {
		return err
	}
	words := records.Billing(e, now)
	if moment > e.Starts && moment < e.Ends {
		words = records.LastCall(e, now)
	}
	if records.StateOf(e, now) == records.Over {
		board, err := c.Store.Fill(ctx, store.EventBoard(e), store.Page{Length: 3})
		if err != nil {
			return err
		}
		var best []string
		for _, entry := range board.Entries {
			best = append(best, fmt.Sprintf("%s (%d %s)", entry.Hero, entry.Score, board.Unit))
		}
		if best != nil {
			words += " The best: " + text.List(best, "and") + "."
		}
	}
	return c.announce(ctx, words)
}
