package session

import (
	"errors"
	"strings"

	"catacomb/internal/display"
	"catacomb/internal/game"
	"catacomb/internal/names"
	"catacomb/internal/wire"
)

const (
	nameQuestion = "What is your name, heroic adventurer?"
	// maxLoginTries keeps a connection from staying nameless for ever.
	maxLoginTries = 30
)

// login asks the one question, and stands the hero in a game.
func (s *session) login() error {
	if err := s.identify(); err != nil {
		return err
	}
	s.Log.Info("login", "hero", s.hero.Name, "transport", s.Transport, "address", s.Address)
	s.limitSilence(s.IdleTimeout, idledOut)
	if terminal, ok := s.Display.(*display.Terminal); ok {
		terminal.CompleteWith(s.complete)
	}
	if s.Solo != nil {
		return s.startSolo()
	}
	s.notify("Welcome, " + s.hero.Name + ". Find gold, and get out alive by the south-east corner. Type help for more.")
	return s.enter(wire.Entry{Spec: game.Spec{Kind: game.Shared}})
}

func (s *session) identify() error {
	if s.Solo != nil && s.Solo.Name != "" {
		return s.claim(s.Solo.Name)
	}
	for range maxLoginTries {
		typed, err := s.ask(nameQuestion)
		if err == nil {
			err = s.claim(typed)
		}
		if !errors.Is(err, errCancelled) {
			return err
		}
	}
	return wire.Farewell("That is too many tries. Connect again when you are ready.")
}

// claim takes a name, or says why not and gives errCancelled.
func (s *session) claim(typed string) error {
	name, err := names.Parse(typed)
	if err != nil {
		s.refuse("%s.", capitalize(err.Error()))
		return errCancelled
	}
	return s.attach(wire.Hero{ID: game.HeroID(wire.NewID()), Name: name})
}

// attach asks the world to let this connection speak for a hero.
func (s *session) attach(hero wire.Hero) error {
	hero.Transport, hero.Address, hero.Key = s.Transport, s.Address, s.Key
	s.hero, s.link = hero, wire.NewLink(hero.ID, s.drop)
	reply, err := s.call(wire.Request{Op: wire.Attach, Hero: &hero})
	if err == nil && reply.Reply == wire.Refused {
		s.hero, s.link = wire.Hero{}, nil
		s.refuse("%s", reply.Refusal)
		return errCancelled
	}
	return err
}

// capitalize starts a sentence with one of our own, ASCII, error messages.
func capitalize(words string) string { return strings.ToUpper(words[:1]) + words[1:] }
