package lobby

import (
	"fmt"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/wire"
	"catacomb/session/internal/boards"
)

// eventName follows play to enter the current event, unless a world has that name.
const eventName = "event"

const eventTrySpent = "You, or your name or key, have had your one try at this event. Type event for its board."

// RankedCommand returns the line that starts a player's own try at an event or a daily. It is empty for other games.
func RankedCommand(spec game.Spec) string {
	switch {
	case spec.Event != 0:
		return "play " + eventName
	case spec.Day != "":
		return "play " + boards.DailyOf(spec.Game()).Name
	}
	return ""
}

func (l *Lobby) checkDaily(spec game.Spec) error {
	if !l.player.Hero.Registered {
		return l.conv.Reject("The daily is for lasting heroes. Type password to keep this one.")
	}
	current := l.player.At.Spec
	if current.Ranked() && current.Kind == spec.Kind && current.Day == store.Day(time.Now()) {
		return l.conv.Reject("You are in today's ranked try now. Practice opens once it is over.")
	}
	return nil
}

// spendDailyTry returns the entry to today's ranked try, or to a practice run if that try has been used.
func (l *Lobby) spendDailyTry(spec game.Spec) (wire.Entry, error) {
	p := l.player
	spec.Day = store.Day(time.Now())
	seed, err := p.Store.DailySeed(l.conv.Ctx, spec.Try())
	if err != nil {
		return wire.Entry{}, p.StoreFailed("The daily cannot start", err)
	}
	ranked, err := p.Store.SpendTry(l.conv.Ctx, spec.Try(), p.Entrant())
	if err != nil {
		return wire.Entry{}, p.StoreFailed("The daily cannot start", err)
	}
	if ranked {
		const welcome = "This is the daily for %s, and your one ranked try. Everyone gets the same %s and dice."
		l.conv.Notify(fmt.Sprintf(welcome, spec.Day, spec.Game().Wording.Noun))
	} else {
		l.conv.Notify("You, or your key, have had today's ranked try. This is practice, and banks nothing.")
	}
	spec.Practice = !ranked
	return wire.Entry{Spec: spec, Seed: &seed}, nil
}

// setWeek gives an entry this week's seed. A party that goes again after the week has turned gets the new one.
func (l *Lobby) setWeek(entry *wire.Entry) error {
	entry.Spec.Week = store.Week(time.Now())
	seed, err := l.player.Store.DailySeed(l.conv.Ctx, "week "+entry.Spec.Week+" "+entry.Spec.Policy().Series)
	if err != nil {
		return l.player.StoreFailed("That game cannot start", err)
	}
	entry.Seed = &seed
	return nil
}

func (l *Lobby) playEvent(args string) error {
	p := l.player
	if l.isVisiting() && p.HeldRun.Event != 0 {
		if returned, err := l.returnToHeldRun(); returned || err != nil {
			return err
		}
	}
	current, err := l.findOpenEvent()
	if err != nil {
		return err
	}
	tried, err := p.Store.Events().HasTried(l.conv.Ctx, current, p.Hero.ID)
	switch {
	case err != nil:
		return p.StoreFailed("The event cannot start", err)
	case p.At.Spec.Event == current.ID:
		return l.conv.Reject("You are in your try at the event now.")
	case tried:
		return l.conv.Reject(eventTrySpent)
	}
	loadout, err := l.parseLoadout(game.Start{Spec: current.Game, Daily: true}, strings.TrimSpace(args))
	if err != nil {
		return err
	}
	return l.switchGame(l.stakes, func() (wire.Entry, error) { return l.spendEventTry(loadout) })
}

// spendEventTry looks the event up again, because it may have closed while a question was open.
func (l *Lobby) spendEventTry(loadout *game.CallingChoice) (wire.Entry, error) {
	current, err := l.findOpenEvent()
	if err != nil {
		return wire.Entry{}, err
	}
	isFirstTry, err := l.player.Store.Events().SpendTry(l.conv.Ctx, current, l.player.Entrant())
	if err != nil {
		return wire.Entry{}, l.player.StoreFailed("The event cannot start", err)
	}
	if !isFirstTry {
		return wire.Entry{}, l.conv.Reject(eventTrySpent)
	}
	const welcome = "This is your one try at %s. Everyone gets the same dice. It counts if it ends by %s."
	l.conv.Notify(fmt.Sprintf(welcome, current.Title, current.FormatTime(current.Ends)))
	l.conv.Notify(records.TieRule(store.EventBoard(current)))
	return wire.Entry{Spec: current.Spec(), Seed: &current.Seed, CallingChoice: loadout}, nil
}

func (l *Lobby) findOpenEvent() (store.Event, error) {
	results, err := l.boards.ReadEvent("")
	if err == nil && results.State != records.Open {
		err = l.conv.Reject("%s", results.Words)
	}
	return results.Event, err
}
