package session

import (
	"fmt"

	"catacomb/internal/client/display"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/login/permit"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A screen is what one player is shown, as their settings would have it.
type screen struct {
	display  display.Display
	terminal *display.Terminal // the same, if it is one
	needs    display.Needs
	settings store.Settings
	borrowed bool // Reader is on only because it was for the last hero, until the next has come in
	learnt   bool // a lesson has been given since the settings were saved
	narrator narrator

	// question is the game's, held back so that it comes after any notice.
	question, lastQuestion *wire.Message
	asking                 bool // the session has a question of its own open
}

func (s *screen) show(m *wire.Message) {
	switch _, isQuestion := m.Event.(event.Question); {
	case isQuestion && s.asking:
	case isQuestion:
		s.question = m
		s.lastQuestion = m
	case s.settings.Reader:
		s.narrator.retell(m, s.display.Show)
	default:
		s.display.Show(m)
	}
}

func (s *screen) notify(words string)          { s.show(wire.ForActor(wire.Notice{Words: words})) }
func (s *screen) hint(words string)            { s.show(wire.ForActor(wire.Hint{Words: words})) }
func (s *screen) report(blocks ...event.Block) { s.show(wire.ForActor(wire.Report(blocks...))) }

// reject tells the player why a command goes no further, and gives errCancelled.
func (s *screen) reject(format string, args ...any) error {
	s.refuse(fmt.Sprintf(format, args...))
	return errCancelled
}

func (s *screen) refuse(reason string) { s.show(wire.ForActor(event.Refused{Reason: reason})) }

func (s *screen) sendQuestion() {
	if s.question != nil {
		s.display.Ask(s.question, false)
		s.question = nil
	}
}

func (s *screen) ignores(m *wire.Message) bool {
	if _, isChat := m.Event.(wire.Chatted); isChat && s.settings.NoChat {
		return true
	}
	if len(s.settings.Ignored) == 0 || m.View == event.Actor {
		return false
	}
	talk, isTalk := m.Event.(event.Talk)
	return isTalk && permit.Ignores(s.settings, talk.Speaker())
}

// teach gives the lesson if an event calls for it, and the hero has not had it.
func (s *screen) teach(lesson *game.Tip, e event.Event, standing *game.InputState) {
	if bit := uint32(1) << lesson.Bit; s.settings.HintsLearnt&bit == 0 && lesson.Due(e, *standing) {
		s.settings.HintsLearnt |= bit
		s.learnt = true
		s.hint(lesson.Words)
	}
}

func (s *screen) applySettings() {
	s.display.Prefer(display.Preferences{
		Reader: s.settings.Reader, Colour: s.settings.Colour, Width: s.settings.Width,
		ASCII: s.settings.ASCII, NoPanel: s.settings.NoPanel,
	})
	s.needs = s.display.Needs()
}

// noteNeeds follows what a client says of itself as it negotiates.
func (s *screen) noteNeeds() {
	before := s.needs
	s.needs = s.display.Needs()
	if s.needs.Reader && !before.Reader {
		s.settings.Reader = true
		s.applySettings()
	}
}

// greet starts the first screen. A pipe gets the question alone.
func (s *screen) greet(server string) {
	if _, isPlain := s.display.(*display.Plain); !isPlain && !s.settings.Reader {
		s.display.Show(wire.ForActor(wire.Greeting{Server: server}))
	}
}
