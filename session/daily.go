package session

import (
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

const dailySize = 7

// chooseDaily spends the day's ranked try, or else offers practice.
func (s *session) chooseDaily(string) (wire.Entry, error) {
	if !s.hero.Lasting {
		return wire.Entry{}, s.reject("The daily is for lasting heroes. Type password to keep this one.")
	}
	day, ranked := store.Day(time.Now()), false
	if own := s.place.Spec; own.Day == day && !own.Practice {
		return wire.Entry{}, s.reject("You are in today's ranked try now. Practice opens once it is over.")
	}
	seed, err := s.Store.DailySeed(s.ctx, day)
	if err == nil {
		ranked, err = s.Store.SpendTry(s.ctx, day, s.hero.ID, s.Key)
	}
	if err != nil {
		return wire.Entry{}, s.storeFailed("The daily cannot start", err)
	}
	if ranked {
		s.notify("This is the daily for " + day + ", and your one ranked try. Everyone gets the same catacomb and dice.")
	} else {
		s.notify("You, or your key, have had today's ranked try. This is practice, and banks nothing.")
	}
	return wire.Entry{Spec: game.Spec{Kind: game.Daily, Size: dailySize, Day: day, Practice: !ranked}, Seed: &seed}, nil
}

// hideSpoilers gives errCancelled for a daily in which the hero's ranked try is not yet over.
func (s *session) hideSpoilers(spec game.Spec) error {
	if spec.Kind != game.Daily {
		return nil
	}
	over := spec.Day < store.Day(time.Now())
	if !over {
		var err error
		if over, err = s.Store.HasTried(s.ctx, spec.Day, s.hero.ID); err != nil {
			return s.storeFailed("That cannot be shown", err)
		}
	}
	if own := s.place.Spec; !over || own.Day == spec.Day && !own.Practice {
		return s.reject("That daily stays hidden until you have had your own try. Type play daily.")
	}
	return nil
}
