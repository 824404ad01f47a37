package session

import (
	"fmt"
	"slices"

	"catacomb/internal/client/display"
	"catacomb/internal/game"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// flushAt is how much output may gather while a paste is worked through.
const flushAt = 16 << 10

// output is what the session has yet to show.
type output struct {
	// question is the game's, held back so that it comes after any notice.
	question *wire.Message
	needs    display.Needs
	upset    bool // a run has ended since the command in hand was sent
}

// receive takes in one delivery from the world.
func (s *session) receive(d wire.Delivery) {
	if d.Upset {
		s.upset = true
		s.discardMoves() // before the place changes, since words mean what they did when typed
	}
	s.place = d.Place
	if layout := s.Worlds.Get(d.Place.Spec.World); layout != nil || d.Place.Spec.World == "" {
		s.layout = layout // a world that has left the shelf keeps the words it had
	}
	if d.Place.Zone != 0 && d.Place.Spec.Kind != game.Camp {
		s.lastGame = wire.Entry{Spec: d.Place.Spec}
		if d.Place.Spec.Kind.IsOpen() {
			s.lastGame.Zone = d.Place.Zone // back among the same friends, if they are still there
		}
	}
	for _, m := range d.Messages {
		s.show(m)
	}
	if d.Status != nil {
		s.Display.ShowStatus(d.Status)
	}
	if d.Place.Busy || d.Place.Zone == 0 {
		s.question = nil
	}
	if d.Reply != wire.NoReply {
		s.reply = reply{d.Reply, d.Refusal}
	}
}

// catchUp takes in what the world has sent, without waiting for more.
func (s *session) catchUp() {
	select {
	case d := <-s.link.Deliveries():
		s.receive(d)
	default:
	}
}

func (s *session) show(m *wire.Message) {
	if len(s.settings.Ignored) > 0 && m.View != game.Actor {
		if talker, isTalk := wire.Talker(m.Event); isTalk && slices.Contains(s.settings.Ignored, names.Key(talker)) {
			return
		}
	}
	switch e := m.Event.(type) {
	case game.Question:
		if !s.answering {
			s.question = m
		}
		return
	case wire.Told:
		if m.View != game.Actor {
			s.lastTeller = e.Talker
		}
	case game.AdventureOver:
		s.startOver = s.startOver || m.View == game.Actor
	case wire.Muted:
		s.mute = e
	}
	if s.settings.Reader {
		s.narrator.retell(m, s.Display.Show)
	} else {
		s.Display.Show(m)
	}
	if s.needs.Hints {
		s.teach(m)
	}
}

func (s *session) notify(words string) { s.show(wire.Say(wire.Notice{Words: words})) }
func (s *session) hint(words string)   { s.show(wire.Say(wire.Hint{Words: words})) }

// refuse tells the player why a command did nothing.
func (s *session) refuse(format string, args ...any) {
	s.show(wire.Say(game.Refused{Reason: fmt.Sprintf(format, args...)}))
}

// reject is refuse, for a command that goes no further.
func (s *session) reject(format string, args ...any) error {
	s.refuse(format, args...)
	return errCancelled
}

func (s *session) sendQuestion() {
	if s.question != nil {
		s.Display.Ask(s.question, false)
		s.question = nil
	}
}

func (s *session) flush() error {
	s.sendQuestion()
	return s.watchWrite(s.Display.Flush)
}
