package commands

import (
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/player"
)

// These limit the list of waiting lines that the player is shown.
const (
	maxWaitingShown = 5
	maxWaitingWidth = 24
)

// A Queue decides which line of the typeahead runs next.
//
// Lines that arrived together keep their order. A later line that only looks, talks or gives an order in a fight goes
// ahead of the lines that are waiting for that fight to end.
type Queue struct {
	player    *player.Player
	conv      *conversation.Conversation
	typeahead *conversation.Typeahead
	words     *Vocabulary
	shorthand *Shorthand

	// running is the command between Begin and End, or nil.
	running *Command
	// runEnded means that the hero's run has ended since that command began.
	runEnded bool
	// lastBurst is the burst of the last line to run.
	lastBurst uint32
	// discarded counts the dropped moves that the player has not been told about.
	discarded int

	// order is the fight order that the hero is busy with, if any, and orderBurst is the burst of its line.
	order      game.Input
	orderBurst uint32
}

// NewQueue returns the queue of a player.
func NewQueue(p *player.Player, words *Vocabulary, shorthand *Shorthand) *Queue {
	return &Queue{player: p, conv: p.Conv, typeahead: &p.Conv.Typeahead, words: words, shorthand: shorthand}
}

// Next returns the index in the typeahead of the line to run, or -1 if no line can run yet.
func (q *Queue) Next() int {
	waiting := q.typeahead.All()
	if len(waiting) == 0 {
		return -1
	}
	if !q.mustWait(waiting[0]) {
		return 0
	}
	if q.conv.ClearBeforeStop(q.isStop, 0) {
		return 0
	}
	for i := 1; i < len(waiting); i++ {
		previous, in := waiting[i-1], waiting[i]
		if q.words.commandOf(previous).asksPassword {
			// The following lines may be a password, which must never run as a command.
			break
		}
		if in.Burst == previous.Burst {
			continue
		}
		if c, args := q.words.Resolve(in); (c.mayOvertake(args) || q.words.mayBeForStaff(in)) && !q.mustWait(in) {
			return i
		}
	}
	return -1
}

func (q *Queue) isStop(in conversation.Input) bool { return q.words.commandOf(in).clearsQueue }

func (q *Queue) mustWait(in conversation.Input) bool {
	at := &q.player.At
	if !at.Busy && !at.Fighting || q.words.mayBeForStaff(in) {
		return false
	}
	c, args := q.words.Resolve(in)
	switch {
	case in.Deferred && (c.Verb == nil || at.Paused):
		return at.Busy
	case c.Verb == nil, q.isUnknownWord(c, args):
		// A typing mistake is refused at once, so that it holds nothing up.
		return false
	}
	return at.Delays(c.Verb.When) && !q.RepeatsOrder(c, args, in.Burst)
}

func (q *Queue) isUnknownWord(c *Command, args string) bool {
	return c.IsExit && !q.words.MayBeExit(args)
}

// RepeatsOrder reports whether a line adds nothing to the order that the hero is carrying out. That is so if the order
// lasts, or if the line is the same order typed again. The same order twice in one paste is meant twice.
func (q *Queue) RepeatsOrder(c *Command, args string, burst uint32) bool {
	isOrder := c.Verb != nil && c.Verb.When == game.NextRound
	if q.order.Kind == "" || !isOrder || q.isUnknownWord(c, args) {
		return false
	}
	if verb := q.words.table.verb(q.order.Kind); verb != nil && verb.StaysInForce {
		return true
	}
	return q.order == c.Input(args) && burst != q.orderBurst
}

// SetOrder records the order that the hero has become busy with.
func (q *Queue) SetOrder(order game.Input, burst uint32) {
	q.order = order
	q.orderBurst = burst
}

// ClearOrder records that the hero is no longer carrying out an order.
func (q *Queue) ClearOrder() { q.order = game.Input{} }

// Begin is called before a command runs, with the index that its line had. If the command supersedes the moves that it
// has overtaken, they are dropped. Begin returns the line's index after that.
func (q *Queue) Begin(index int, in conversation.Input, c *Command) int {
	q.running = c
	q.runEnded = false
	q.lastBurst = in.Burst
	if c.Verb == nil || !c.Verb.Supersedes {
		return index
	}
	seen := 0
	dropped := q.typeahead.RemoveFunc(func(other conversation.Input) bool {
		seen++
		return seen <= index && q.words.commandOf(other).isMove()
	})
	q.discarded += dropped
	return index - dropped
}

// End is called after a command has run.
func (q *Queue) End() { q.running = nil }

// PutBack leaves the running command's line to wait where it was. A move is dropped instead if its run has ended.
func (q *Queue) PutBack(index int, in conversation.Input) {
	if q.runEnded && q.running.isMove() {
		q.discarded++
		return
	}
	in.Deferred = true
	q.typeahead.Insert(index, in)
}

// DropMoves drops the waiting moves that were meant for a run which has ended.
// It stops at a command that starts a game or asks a question, because the lines after that were typed for it.
func (q *Queue) DropMoves() {
	q.runEnded = true
	if q.conv.IsAsking() || q.running != nil && q.running.ownsNextLines {
		return
	}
	owned := false
	q.discarded += q.typeahead.RemoveFunc(func(in conversation.Input) bool {
		c := q.words.commandOf(in)
		owned = owned || c.ownsNextLines
		return c.isMove() && !owned
	})
}

// ReportDiscards tells the player how many moves have been dropped since the last report.
func (q *Queue) ReportDiscards() {
	if q.discarded > 0 {
		q.conv.Notify(q.conv.Words.Text("server_discarded", "n", q.discarded))
		q.discarded = 0
	}
}

// Waiting returns the first few waiting lines, up to any that may be a password, and whether to announce them.
// A script hears nothing, unless it has sent more lines since its hero became busy.
func (q *Queue) Waiting() (shown wire.Waiting, announce bool) {
	inputs := q.typeahead.All()
	hasNewLine := false
	mayBePassword := false
	for i := range inputs {
		in := &inputs[i]
		if in.Kind != text.Line || in.Line == "" {
			continue
		}
		c := q.words.commandOf(*in)
		if c.Name == "quit" && in.Deferred {
			// The quit command has already said that it is waiting.
			continue
		}
		hasNewLine = hasNewLine || !in.Announced
		in.Announced = true
		if mayBePassword || len(shown.Lines) == maxWaitingShown {
			shown.More++
			continue
		}
		shown.Lines = append(shown.Lines, q.summarize(in.Line, c))
		mayBePassword = c.asksPassword || q.shorthand.asksPassword(in.Line)
	}
	return shown, hasNewLine && (q.conv.Needs.Hints || q.typeahead.Burst() != q.lastBurst)
}

func (q *Queue) summarize(line string, c *Command) string {
	if c.asksPassword {
		return c.shown
	}
	line = q.shorthand.Mask(line)
	if letters := []rune(line); len(letters) > maxWaitingWidth {
		return string(letters[:maxWaitingWidth-3]) + "..."
	}
	return line
}
