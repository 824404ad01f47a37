package session

import (
	"cmp"

	"catacomb/internal/client/display"

	"catacomb/internal/wire"
)

// catchUp takes a delivery from the world without waiting, and reports whether there was one.
func (s *session) catchUp() bool {
	select {
	case delivery := <-s.player.Deliveries():
		s.receive(delivery)
		delivery.Release()
		return true
	default:
		return false
	}
}

// receive moves the hero to where a delivery says that they are, and shows its messages.
func (s *session) receive(d *wire.Delivery) {
	if d.DropQueuedMoves {
		// This comes before the move, because the waiting lines mean what they meant where they were typed.
		s.conv.NoteRunEnded()
		s.queue.DropMoves()
	}
	indentBefore := s.indent()
	s.updateLocation(d)

	// The delivery that ends a visit to a realm still holds that realm's last text.
	s.conv.Display.SetIndent(max(indentBefore, s.indent()))
	for _, m := range wire.SumUpCrowds(d.Messages) {
		s.showMessage(m)
	}
	s.conv.Display.SetIndent(s.indent())

	at := &s.player.At
	s.conv.EndRound(at.Timed)
	s.panel.Update(d.Status, d.OtherHeroes)
	if at.Busy || at.Zone == 0 {
		s.conv.DropGameQuestion()
	}
	if !at.Busy || at.Zone == 0 || d.Ended != "" {
		s.queue.ClearOrder()
	}
	s.player.NoteReply(d)
}

func (s *session) indent() display.Indent {
	switch {
	case s.conv.Words.IsReworded():
		return display.IndentAllButTalk
	case s.words.Policy().BuilderText:
		return display.IndentBuilt
	}
	return display.IndentNothing
}

func (s *session) updateLocation(d *wire.Delivery) {
	s.lobby.NoteMove(d)
	s.player.At = d.Location
	s.vocabulary = cmp.Or(d.Vocabulary, s.vocabulary)
	s.words.Update(&s.player.At.InputState, s.vocabulary, s.host.Worlds.Get(d.Location.Spec.World))
	if d.Location.Zone != 0 {
		// A hero who is between zones goes on reading the language of the one that they have left.
		s.conv.SetWords(s.words.Language())
	}
	s.group.NoteMove()
}

func (s *session) showMessage(m *wire.Message) {
	if !s.group.Receive(m) {
		return
	}
	if !s.chat.Receive(m) {
		return
	}
	s.conv.Show(m)
	s.afterMessage(m.Event)
}

// showWaiting shows the lines that are waiting for the hero to be free.
func (s *session) showWaiting() {
	waiting, announce := s.queue.Waiting()
	s.panel.ShowWaiting(waiting.Lines)
	if announce {
		s.conv.Show(wire.ForActor(waiting))
	}
}
