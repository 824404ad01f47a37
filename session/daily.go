package session

import (
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

func (l *lobby) mayPlayDaily() error {
	if !l.hero.Lasting {
		return l.reject("The daily is for lasting heroes. Type password to keep this one.")
	}
	if own := l.at.Spec; own.Ranked() && own.Day == store.Day(time.Now()) {
		return l.reject("You are in today's ranked try now. Practice opens once it is over.")
	}
	return nil
}

// spendDailyTry returns today's ranked try, or else practice.
func (l *lobby) spendDailyTry(spec game.Spec) (wire.Entry, error) {
	day, ranked := store.Day(time.Now()), false
	seed, err := l.host.Store.DailySeed(l.ctx, day)
	if err == nil {
		ranked, err = l.host.Store.SpendTry(l.ctx, day, l.hero.ID, l.conn.Key)
	}
	if err != nil {
		return wire.Entry{}, l.storeFailed("The daily cannot start", err)
	}
	if ranked {
		l.notify("This is the daily for " + day + ", and your one ranked try. Everyone gets the same " + spec.Game().Noun + " and dice.")
	} else {
		l.notify("You, or your key, have had today's ranked try. This is practice, and banks nothing.")
	}
	spec.Day, spec.Practice = day, !ranked
	return wire.Entry{Spec: spec, Seed: &seed}, nil
}

// hideSpoilers gives errCancelled for a daily in which the hero's ranked try is not yet over.
func (a archive) hideSpoilers(spec game.Spec) error {
	if spec.Day == "" {
		return nil
	}
	over := spec.Day < store.Day(time.Now())
	if !over {
		var err error
		if over, err = a.host.Store.HasTried(a.ctx, spec.Day, a.hero.ID); err != nil {
			return a.storeFailed("That cannot be shown", err)
		}
	}
	if own := a.at.Spec; !over || own.Ranked() && own.Day == spec.Day {
		return a.reject("That daily stays hidden until you have had your own try. Type play daily.")
	}
	return nil
}
