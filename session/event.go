package session

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// eventStart is what follows play, unless a world has that name.
const eventStart = "event"

func (a archive) readEvent(number string) (records.Results, error) {
	results, err := records.ReadResults(a.ctx, a.host.Store, number, store.Page{Length: 10, Reader: a.hero.ID, Name: a.hero.Name})
	if unknown, ok := errors.AsType[records.UnknownBoardError](err); ok {
		return results, a.reject("%s.", text.Capitalize(unknown.Error()))
	} else if err != nil {
		return results, a.storeFailed("That cannot be read", err)
	}
	return results, nil
}

func (a archive) event(number string) error {
	results, err := a.readEvent(number)
	if err != nil {
		return err
	}
	results, err = results.For(a.ctx, a.host.Store, a.trier())
	if err != nil {
		return a.storeFailed("That cannot be read", err)
	}
	a.report(results.Blocks()...)
	return nil
}

// openEvent is asked twice, since an event may close during a question.
func (l *lobby) openEvent() (store.Event, error) {
	results, err := archive{l.avatar}.readEvent("")
	if err == nil && results.State != records.Open {
		err = l.reject("%s", results.Words)
	}
	return results.Event, err
}

func (l *lobby) playEvent(args string) error {
	if l.isVisiting() && l.held.Event != 0 {
		if back, err := l.goBack(); back || err != nil {
			return err
		}
	}
	e, err := l.openEvent()
	if err != nil {
		return err
	}
	const spent = "You, or your name or key, have had your one try at this event. Type event for its board."
	switch tried, err := l.host.Store.Events().HasTried(l.ctx, e, l.hero.ID); {
	case err != nil:
		return l.storeFailed("The event cannot start", err)
	case l.at.Spec.Event == e.ID:
		return l.reject("You are in your try at the event now.")
	case tried:
		return l.reject(spent)
	}
	loadout, err := l.loadoutFor(game.Start{Spec: e.Game, Daily: true}, strings.TrimSpace(args))
	if err != nil {
		return err
	}
	return l.switchGame(l.stakes, func() (wire.Entry, error) {
		e, err := l.openEvent()
		if err != nil {
			return wire.Entry{}, err
		}
		if isFirst, err := l.host.Store.Events().SpendTry(l.ctx, e, l.trier()); err != nil {
			return wire.Entry{}, l.storeFailed("The event cannot start", err)
		} else if !isFirst {
			return wire.Entry{}, l.reject(spent)
		}
		l.notify("This is your one try at " + e.Title + ". Everyone gets the same dice. It counts if it ends by " + e.Clock(e.Ends) + ".")
		l.notify(records.TieRule(store.EventBoard(e)))
		return wire.Entry{Spec: e.Spec(), Seed: &e.Seed, Loadout: loadout}, nil
	})
}

// hideEvent gives errCancelled for a try at an event that is still open, until the hero's own is over.
func (a archive) hideEvent(spec game.Spec) error {
	if int64(spec.Deadline) <= time.Now().UnixMilli() {
		return nil
	}
	tried, err := a.host.Store.Events().HasTried(a.ctx, store.Event{ID: spec.Event, Ends: int64(spec.Deadline)}, a.hero.ID)
	if err != nil {
		return a.storeFailed("That cannot be shown", err)
	} else if !tried || cmp.Or(a.held, a.at.Spec).Event == spec.Event {
		return a.reject("That stays hidden until you have had your own try, or the event has closed. Type play event.")
	}
	return nil
}
