package session

import (
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A schedule decides which typed line runs next.
//
// Lines that arrived together keep their order. A later line that only looks,
// talks or gives an order goes ahead of those that wait for a fight to end.
type schedule struct {
	*avatar
	words *vocabulary

	inHand    *command // that is running, if any
	voided    bool     // the run has ended since it began
	lastBurst uint32   // of the last line to run
	discarded int      // moves dropped, of which the player has not been told

	order      game.Input // that the hero is busy with, if any
	orderBurst uint32
}

// next returns the place in the typeahead of the line to run, or -1 if none can.
func (s *schedule) next() int {
	waiting := s.typed.all()
	switch {
	case len(waiting) == 0:
		return -1
	case !s.mustWait(waiting[0]):
		return 0
	case s.stopAt(func(in typed) bool { return s.words.commandOf(in).stops }, 0):
		return 0
	}
	for i := 1; i < len(waiting); i++ {
		if s.words.commandOf(waiting[i-1]).secretFollows {
			break
		}
		if waiting[i].burst == waiting[i-1].burst {
			continue
		}
		if c, rest := s.words.resolveTyped(waiting[i]); c.overtakes(rest) && !s.mustWait(waiting[i]) {
			return i
		}
	}
	return -1
}

func (s *schedule) mustWait(in typed) bool {
	if !s.at.Busy && !s.at.Fighting {
		return false
	}
	c, rest := s.words.resolveTyped(in)
	switch {
	case in.deferred && (c.verb == nil || s.at.Paused):
		return s.at.Busy
	case c.verb == nil, c.isExit && !s.words.mayBeExit(rest): // a slip of the finger holds nothing up
		return false
	}
	return s.at.Delays(c.verb.When) && !s.repeatsOrder(c, rest, in.burst)
}

// repeatsOrder reports whether a line adds nothing to the order that is being carried
// out: it is the same one again, and not from the same paste, or the order lasts.
func (s *schedule) repeatsOrder(c *command, rest string, burst uint32) bool {
	if s.order.Kind == "" || c.verb == nil || c.verb.When != game.NextRound || c.isExit && !s.words.mayBeExit(rest) {
		return false
	}
	return s.words.game.Verb(string(s.order.Kind)).Lasts || s.order == c.input(rest) && burst != s.orderBurst
}

func (s *schedule) begin(c *command, in typed) {
	s.inHand = c
	s.voided = false
	s.lastBurst = in.burst
}
func (s *schedule) end() { s.inHand = nil }

// putBack leaves a line to wait where it was, unless its run has ended meanwhile.
func (s *schedule) putBack(i int, in typed, c *command) {
	if s.voided && c.isMove() {
		s.discarded++
		return
	}
	in.deferred = true
	s.typed.insert(i, in)
}

// voidMoves drops the waiting moves that were meant for a run now over. It stops
// at a command that starts a game or asks a question, since what follows that was typed for it.
func (s *schedule) voidMoves() {
	s.voided = true
	s.withdrawn = true
	if s.asking || s.inHand != nil && s.inHand.startsAnew {
		return
	}
	reached := false
	s.discarded += s.typed.remove(func(in typed) bool {
		c := s.words.commandOf(in)
		reached = reached || c.startsAnew
		return c.isMove() && !reached
	})
}

// dropMovesBefore is for a line that has overtaken those before its place. It returns its new place.
func (s *schedule) dropMovesBefore(place int) int {
	seen := 0
	dropped := s.typed.remove(func(in typed) bool {
		seen++
		return seen <= place && s.words.commandOf(in).isMove()
	})
	s.discarded += dropped
	return place - dropped
}

func (s *schedule) reportDiscards() {
	if s.discarded > 0 {
		s.notify(text.Count(s.discarded, "waiting move was", "waiting moves were") + " discarded.")
		s.discarded = 0
	}
}

const maxWaitingShown, maxWaitingWidth = 5, 24

// waiting returns the first lines that wait, short of any that may be a secret, and whether any is news.
func (s *schedule) waiting() (shown wire.Waiting, isNews bool) {
	secret := false
	short := shorthand{s.words, s.settings.Aliases}
	for i := range s.typed.all() {
		in := &s.typed.all()[i]
		if in.Kind != text.Line || in.Line == "" || s.words.commandOf(*in).name == "quit" && in.deferred {
			continue
		}
		isNews = isNews || !in.announced
		in.announced = true
		if secret || len(shown.Lines) == maxWaitingShown {
			shown.More++
			continue
		}
		line := short.mask(in.Line)
		c := s.words.commandOf(*in)
		secret = c.secretFollows || short.leadsToSecret(in.Line)
		if c.secretFollows {
			line = c.name
		} else if letters := []rune(line); len(letters) > maxWaitingWidth {
			line = string(letters[:maxWaitingWidth-3]) + "..."
		}
		shown.Lines = append(shown.Lines, line)
	}
	return shown, isNews
}

// stop is run once what waited has been cleared.
func (s *schedule) stop() error {
	answered := s.stopped
	s.stopped = false
	if s.at.Ordered || s.at.Pending || s.at.Watching != "" {
		return s.actIfAble(game.Stop)
	}
	if !answered {
		s.notify("Nothing is waiting.")
	}
	return nil
}
