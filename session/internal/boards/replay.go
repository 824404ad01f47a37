package boards

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// replayDelay is the time that a person gets to read each step of a replay.
const replayDelay = 400 * time.Millisecond

// Replay runs the replay command.
func (b *Boards) Replay(number string) error {
	replay, err := records.ReadReplay(b.conv.Ctx, b.player.Store, number)
	if missing, ok := errors.AsType[records.NoReplayError](err); ok {
		return b.conv.Reject("%s.", text.Capitalize(missing.Error()))
	}
	if err != nil {
		return b.player.StoreFailed("That run cannot be read", err)
	}
	if err := b.CheckSpoilers(replay.Run.Spec); err != nil {
		return err
	}
	b.conv.Notify(replay.Title())
	for _, seen := range replay.Events {
		isCommand := strings.HasPrefix(seen.Words, "> ")
		if isCommand && b.wantsSlowReplay() {
			if err := b.conv.Pause(replayDelay); err != nil {
				return err
			}
		}
		b.conv.Show(wire.ForActor(seen))
	}
	b.conv.Notify("The replay is over.")
	return nil
}

// wantsSlowReplay reports whether a person is watching the screen. Typing anything skips to the end.
func (b *Boards) wantsSlowReplay() bool {
	_, inBrowser := b.conv.Display.(*display.Browser)
	hasScreen := b.conv.Terminal != nil || inBrowser
	return hasScreen && !b.conv.Settings.Reader && b.conv.Typeahead.Len() == 0
}

// CheckSpoilers rejects a look at a daily or an event in which the hero's own try is still to come, or still going on.
func (b *Boards) CheckSpoilers(spec game.Spec) error {
	switch {
	case spec.Event != 0:
		return b.checkEventSpoilers(spec)
	case spec.Day != "":
		return b.checkDailySpoilers(spec)
	}
	return nil
}

func (b *Boards) checkDailySpoilers(spec game.Spec) error {
	tryIsGone := spec.Day < store.Day(time.Now())
	if !tryIsGone {
		var err error
		tryIsGone, err = b.player.Store.HasTried(b.conv.Ctx, spec.Try(), b.player.Hero.ID)
		if err != nil {
			return b.player.StoreFailed("That cannot be shown", err)
		}
	}
	own := b.ownRun()
	isPlayingIt := own.Ranked() && own.Try() == spec.Try()
	if !tryIsGone || isPlayingIt {
		return b.conv.Reject("That daily stays hidden until you have had your own try. Type play %s.", DailyOf(spec.Game()).Name)
	}
	return nil
}

func (b *Boards) checkEventSpoilers(spec game.Spec) error {
	ends := int64(spec.Deadline)
	if ends <= time.Now().UnixMilli() {
		return nil
	}
	tried, err := b.player.Store.Events().HasTried(b.conv.Ctx, store.Event{ID: spec.Event, Ends: ends}, b.player.Hero.ID)
	if err != nil {
		return b.player.StoreFailed("That cannot be shown", err)
	}
	if !tried || b.ownRun().Event == spec.Event {
		return b.conv.Reject("That stays hidden until you have had your own try, or the event has closed. Type play event.")
	}
	return nil
}

// ownRun returns the run that the hero is playing, or has put on hold to visit a realm.
func (b *Boards) ownRun() game.Spec { return cmp.Or(b.player.HeldRun, b.player.At.Spec) }

// DailyOf returns the start that leads to a game's daily. The game must have one.
func DailyOf(g *game.Game) game.Start {
	return g.Starts[slices.IndexFunc(g.Starts, func(start game.Start) bool { return start.Daily })]
}
