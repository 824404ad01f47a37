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
	// eventPollInterval is how often a node looks for events that another node has scheduled.
	eventPollInterval = time.Minute
	// maxAnnouncementDelay is how late an announcement may still be made, for example after a restart.
	maxAnnouncementDelay = 2 * time.Minute
	// finalSaveDelay gives the last runs of an event time to be saved before the results are announced.
	finalSaveDelay = time.Second
)

// AnnounceEvents announces each event as it nears, opens and closes, until Lifetime ends.
func (c *Console) AnnounceEvents() {
	for {
		wait, err := c.announceDueEvents(c.Lifetime, time.Now())
		if err != nil && c.Lifetime.Err() == nil {
			c.Log.Error("cannot announce events", "error", err)
		}
		select {
		case <-time.After(wait):
		case <-c.scheduleChanges():
		case <-c.Lifetime.Done():
			return
		}
	}
}

// scheduleChanges makes its channel on first use, because a Console has no constructor.
func (c *Console) scheduleChanges() chan struct{} {
	c.makeScheduleChanged.Do(func() { c.scheduleChanged = make(chan struct{}, 1) })
	return c.scheduleChanged
}

func (c *Console) notifyScheduleChanged() {
	select {
	case c.scheduleChanges() <- struct{}{}:
	default:
	}
}

// announcementTimes returns when an event is announced, in Unix milliseconds, from first to last.
func announcementTimes(e store.Event) []int64 {
	minute := time.Minute.Milliseconds()
	times := []int64{e.Starts - 10*minute, e.Starts - minute, e.Starts, e.Ends - minute, e.Ends + finalSaveDelay.Milliseconds()}
	slices.Sort(times)
	return times
}

// announceDueEvents makes the announcements that are due, and returns how long to wait before looking again.
func (c *Console) announceDueEvents(ctx context.Context, at time.Time) (wait time.Duration, err error) {
	now := at.UnixMilli()
	wait = eventPollInterval
	events, err := c.Store.Events().EndingAfter(ctx, now-maxAnnouncementDelay.Milliseconds())
	for _, e := range events {
		latestDue := int64(0)
		for _, moment := range announcementTimes(e) {
			if moment > now {
				wait = min(wait, time.Duration(moment-now)*time.Millisecond)
				break
			}
			latestDue = moment
		}
		if latestDue > e.Announced && now-latestDue < maxAnnouncementDelay.Milliseconds() {
			if err := c.announceEvent(ctx, e, latestDue, now); err != nil {
				return wait, err
			}
		}
	}
	return wait, err
}

// announceEvent makes one announcement. In a cluster, only the first node to claim it in the database makes it.
func (c *Console) announceEvent(ctx context.Context, e store.Event, moment, now int64) error {
	if isFirst, err := c.Store.Events().ClaimAnnouncement(ctx, e.ID, moment); !isFirst || err != nil {
		return err
	}
	words := records.DescribeEvent(e, now)
	if moment > e.Starts && moment < e.Ends {
		words = records.ClosingWarning(e, now)
	}
	if records.StateOf(e, now) == records.Over {
		board, err := c.Store.ReadBoard(ctx, store.EventBoard(e), store.Page{Length: 3})
		if err != nil {
			return err
		}
		var leaders []string
		for _, entry := range board.Entries {
			leaders = append(leaders, fmt.Sprintf("%s (%s)", entry.Hero, board.Amount(entry.Score)))
		}
		if leaders != nil {
			words += " The best: " + text.List(leaders, "and") + "."
		}
	}
	return c.announce(ctx, words)
}
