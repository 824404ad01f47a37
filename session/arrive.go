package session

import (
	"errors"
	"slices"
	"strings"

	"catacomb/internal/client/display"
	"catacomb/internal/game"
	"catacomb/internal/store/records"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

const newsItems = 3

// arrive stands a hero who has just logged in where they left off, or else in
// the shared catacomb.
func (s *session) arrive() error {
	s.Log.Info("login", "hero", s.hero.Name, "transport", s.Transport, "address", s.Address, "lasting", s.hero.Lasting)
	s.arrived = true
	s.Metrics.AddPlayers(s.Transport, 1)
	s.limitSilence(s.IdleTimeout, wire.IdledOut)
	if s.LoggedIn != nil {
		s.LoggedIn()
	}
	if terminal, ok := s.Display.(*display.Terminal); ok {
		terminal.CompleteWith(s.complete)
	}
	if err := s.update(); err != nil {
		return err
	}
	if s.Solo != nil {
		return s.startSolo()
	}
	if s.returning {
		s.notify("Welcome back, " + s.hero.Name + ". Type login to play as another hero.")
	} else {
		s.notify("Welcome, " + s.hero.Name + ". Find gold, and get out alive by the south-east corner. Type help for more.")
	}
	if err := s.offerKey(); err != nil && !errors.Is(err, errCancelled) {
		return err
	}
	if s.returning {
		s.tellEndings()
	}
	s.tellNews()
	if s.place.Zone != 0 {
		return s.act(game.Input{Kind: game.Back})
	}
	return s.enter(wire.Entry{Spec: game.Spec{Kind: game.Shared}})
}

// offerKey asks to link the key of someone who has just given a password. A
// line that is no answer is a command, typed ahead, and keeps its turn.
func (s *session) offerKey() error {
	if !s.keyToOffer {
		return nil
	}
	_, isTerminal := s.Display.(*display.Terminal)
	nMeansNo := isTerminal && s.queue.len() == 0 // and otherwise north
	answer, err := s.ask("Link this SSH key to " + s.hero.Name + ", so that next time you are asked nothing (yes, no)?")
	switch word := strings.ToLower(strings.TrimSpace(answer)); {
	case s.inputEnded && answer == "":
		return nil
	case err != nil:
		return err
	case word == "yes", word == "y":
		return s.linkKey()
	case word != "no" && word != "" && (word != "n" || !nMeansNo):
		s.queue.pushFront(text.Input{Line: answer})
	}
	s.hint("The key is not linked. Type keys add if you change your mind.")
	return nil
}

// tellEndings sums up the runs that ended without their hero.
func (s *session) tellEndings() {
	runs, err := s.Store.Unseen(s.ctx, s.hero.ID)
	if err != nil {
		s.Log.Error("cannot read the runs that a hero missed", "hero", s.hero.Name, "error", err)
	}
	for _, run := range runs {
		s.notify("While you were away, your run in " + run.Spec.String() + " came to an end.")
		s.show(wire.Say(wire.Summary{Run: run}))
	}
}

// tellNews is a courtesy, so a failure to read it is only logged.
func (s *session) tellNews() {
	feats, err := s.Store.Feats(s.ctx, 3*newsItems)
	if err != nil {
		s.Log.Error("cannot read the news", "error", err)
		return
	}
	var news []string
	for _, run := range slices.DeleteFunc(feats, func(run game.Run) bool { return run.Hero == s.hero.ID }) {
		if len(news) < newsItems {
			news = append(news, records.Feat(run)+".")
		}
	}
	if news != nil {
		s.notify("News: " + strings.Join(news, " "))
	}
}
