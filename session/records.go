package session

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"catacomb/internal/display"
	"catacomb/internal/game"
	"catacomb/internal/records"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// report shows what was read from the store, or why it was not.
func (s *session) report(report fmt.Stringer, err error) error {
	if unknown, ok := errors.AsType[records.UnknownBoardError](err); ok {
		return s.reject("%s.", capitalize(unknown.Error()))
	} else if err != nil {
		return s.storeFailed("That cannot be read", err)
	}
	s.notify(report.String())
	return nil
}

func (s *session) top(board string) error { return s.report(records.ReadTop(s.ctx, s.Store, board)) }

func (s *session) history(string) error {
	return s.report(records.ReadHistory(s.ctx, s.Store, s.hero.ID, s.hero.Name))
}

func (s *session) score(string) (err error) {
	score := records.Score{Hero: s.hero.Name}
	if s.Store != nil {
		score, err = records.ReadScore(s.ctx, s.Store, s.hero.ID, s.hero.Name)
	}
	if err = s.report(score, err); err != nil {
		return err
	}
	s.notify(fmt.Sprintf("Carried gold: %d, in %s", s.place.Gold, s.place.Spec))
	if !s.hero.Lasting && s.Store != nil {
		s.hint("You are a guest. Type password to keep this hero.")
	}
	return nil
}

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

func (s *session) watch(name string) error {
	if name == "" {
		return s.reject("Whom? Type watch NAME, or who to see who is online.")
	}
	spot := func() (wire.Entry, error) {
		star, answer, err := s.query(wire.Query{Op: wire.Spot, Name: name})
		switch {
		case err != nil:
			return wire.Entry{}, err
		case star.ID == s.hero.ID:
			return wire.Entry{}, s.reject("You can't watch yourself.")
		case answer.Refusal != "":
			return wire.Entry{}, s.reject("%s", answer.Refusal)
		}
		return wire.Entry{Spec: game.Spec{Kind: game.Camp}, Watch: star.ID, Beside: star.Zone}, s.hideSpoilers(star.Spec)
	}
	if _, err := spot(); err != nil {
		return err
	}
	return s.switchGame(spot)
}

// replayBeat is the time that a person gets for each of the hero's commands.
const replayBeat = 400 * time.Millisecond

func (s *session) replay(number string) error {
	replay, err := records.ReadReplay(s.ctx, s.Store, number)
	if none, ok := errors.AsType[records.NoReplayError](err); ok {
		return s.reject("%s.", capitalize(none.Error()))
	} else if err != nil {
		return s.storeFailed("That run cannot be read", err)
	}
	if err := s.hideSpoilers(replay.Run.Spec); err != nil {
		return err
	}
	s.notify(replay.Title())
	_, isTerminal := s.Display.(*display.Terminal)
	for _, event := range replay.Events {
		// Typing anything skips to the end.
		if isTerminal && !s.settings.Reader && s.queue.len() == 0 && strings.HasPrefix(event.Words, "> ") {
			if err := s.pause(replayBeat); err != nil {
				return err
			}
		}
		s.show(wire.Say(event))
	}
	s.notify("The replay is over.")
	return nil
}
