package session

import (
	"cmp"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

func (l *lobby) mayPlayDaily(spec game.Spec) error {
	if !l.hero.Lasting {
		return l.reject("The daily is for lasting heroes. Type password to keep this one.")
	}
	if own := l.at.Spec; own.Ranked() && own.Kind == spec.Kind && own.Day == store.Day(time.Now()) {
		return l.reject("You are in today's ranked try now. Practice opens once it is over.")
	}
	return nil
}

func (a *avatar) trier() store.Trier {
	return store.Trier{ID: a.hero.ID, Name: a.hero.Name, Key: a.conn.Key}
}

// spendDailyTry returns today's ranked try, or else practice.
func (l *lobby) spendDailyTry(spec game.Spec) (wire.Entry, error) {
	day := store.Day(time.Now())
	ranked := false
	spec.Day = day
	seed, err := l.host.Store.DailySeed(l.ctx, spec.Try())
	if err == nil {
		ranked, err = l.host.Store.SpendTry(l.ctx, spec.Try(), l.trier())
	}
	if err != nil {
		return wire.Entry{}, l.storeFailed("The daily cannot start", err)
	}
	if ranked {
		l.notify("This is the daily for " + day + ", and your one ranked try. Everyone gets the same " + spec.Game().Wording.Noun + " and dice.")
	} else {
		l.notify("You, or your key, have had today's ranked try. This is practice, and banks nothing.")
	}
	spec.Practice = !ranked
	return wire.Entry{Spec: spec, Seed: &seed}, nil
}

// hideSpoilers gives errCancelled for a daily in which the hero's ranked try is not yet over.
func (a archive) hideSpoilers(spec game.Spec) error {
	if spec.Event != 0 {
		return a.hideEvent(spec)
	} else if spec.Day == "" {
		return nil
	}
	over := spec.Day < store.Day(time.Now())
	if !over {
		var err error
		over, err = a.host.Store.HasTried(a.ctx, spec.Try(), a.hero.ID)
		if err != nil {
			return a.storeFailed("That cannot be shown", err)
		}
	}
	if own := cmp.Or(a.held, a.at.Spec); !over || own.Ranked() && own.Try() == spec.Try() {
		return a.reject("That daily stays hidden until you have had your own try. Type play %s.", dailyOf(spec.Game()).Name)
	}
	return nil
}

// dailyOf returns the start of a game that has a daily.
func dailyOf(g *game.Game) game.Start {
	return g.Starts[slices.IndexFunc(g.Starts, func(start game.Start) bool { return start.Daily })]
}
