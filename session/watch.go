package session

import (
	"errors"
	"strings"
	"time"

	"catacomb/internal/client/display"
	"catacomb/internal/game"
	"catacomb/internal/store/records"
	"catacomb/internal/wire"
)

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
