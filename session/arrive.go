package session

import (
	"errors"
	"slices"
	"strings"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/games"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// arrive stands a hero who has just logged in where they left off, or else in the default game.
func (s *session) arrive(how admission) error {
	s.host.Log.Info("login", "hero", s.hero.Name, "transport", s.conn.Transport, "address", s.conn.Address, "lasting", s.hero.Lasting)
	s.arrived = true
	s.chat.mute = how.mute
	s.host.Metrics.AddPlayers(s.conn.Transport, 1)
	s.idle.set(s.host.IdleTimeout, s.drop, wire.IdledOut)
	s.mask = func(line string) string { return shorthand{&s.words, s.settings.Aliases}.mask(line) }
	s.help = func(topic string) { _ = s.guide().help(topic) } // it has told the player of any failure
	if s.conn.LoggedIn != nil {
		s.conn.LoggedIn()
	}
	if s.terminal != nil {
		s.terminal.CompleteWith(s.complete)
	}
	if err := s.update(); err != nil {
		return err
	}
	if s.host.Solo != nil {
		return s.lobby.startSolo()
	}
	if s.host.Name != "" {
		s.notify("This is " + s.host.Name + ".")
	}
	if how.returning {
		s.notify("Welcome back, " + s.hero.Name + ". Type login to play as another hero.")
	} else if s.host.Start != "" {
		s.notify("Welcome, " + s.hero.Name + ". Type help for the commands.")
	} else {
		s.notify("Welcome, " + s.hero.Name + ". " + games.Default.Game().Help.Goal + " Type help for more.")
	}
	if s.settings.ChangingPassword {
		if err := (account{&s.avatar}).abandonPassword(); err != nil {
			return err
		}
	}
	if how.keyToOffer {
		if err := (account{&s.avatar}).offerKey(); err != nil && !errors.Is(err, errCancelled) {
			return err
		}
	}
	if how.returning {
		archive{&s.avatar}.tellEndings()
		s.chat.tellOfMail()
	}
	archive{&s.avatar}.tellNotices()
	archive{&s.avatar}.tellFeats(newsItems)
	wasResting := time.Now().UnixMilli() < s.settings.RestingUntil
	if s.settings.RestingUntil != 0 {
		s.settings.RestingUntil = 0
		_ = account{&s.avatar}.storeSettings() // it lapses anyway
	}
	switch {
	case s.settings.Visiting != "" && !s.lobby.isVisiting():
		return s.lobby.resumeVisit()
	case s.at.Zone != 0:
		return s.actIfAble(game.Back)
	case wasResting:
		return s.enter(wire.Entry{Spec: games.Lobby})
	case s.host.Start != "" && slices.Contains(s.lobby.gameNames(), strings.ToLower(s.host.Start)): // unless a reload has taken it away
		return s.lobby.play(s.host.Start)
	}
	return s.enter(wire.Entry{Spec: games.Default})
}

// offerKey asks to link the key of someone who has just given a password. A
// line that is no answer is a command, typed ahead, and keeps its turn.
func (a account) offerKey() error {
	nMeansNo := a.terminal != nil && a.typed.len() == 0 // and otherwise north
	answer, err := a.prompt(openQuestion("Link this SSH key to "+a.hero.Name+", so that next time you are asked nothing (yes, no)?", yesOrNo...))
	switch word := strings.ToLower(strings.TrimSpace(answer)); {
	case errors.Is(err, errNoMore):
		return nil
	case err != nil:
		return err
	case word == "yes", word == "y":
		return a.linkKey()
	case word != "no" && word != "cancel" && word != "" && (word != "n" || !nMeansNo):
		a.typed.insert(0, typed{Input: text.Input{Line: answer}, burst: a.typed.burst})
	}
	a.hint("The key is not linked. Type keys add if you change your mind.")
	return nil
}
