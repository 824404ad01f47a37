package conversation

import (
	"fmt"
	"time"

	"catacomb/internal/text"
)

// NotUTF8 is what a player is told about a line in another encoding.
const NotUTF8 = "That line is not UTF-8, and was ignored. Set your client's encoding to UTF-8, or use plain letters."

var errUnreadable = fmt.Errorf("the line cannot be read: %w", ErrCancelled)

// Take removes the input at an index of the typeahead, and echoes it. It refuses a line that is too long or not UTF-8.
func (c *Conversation) Take(index int) (Input, error) { return c.take(index, false) }

func (c *Conversation) take(index int, allowGarbled bool) (Input, error) {
	c.SendGameQuestion()
	in := c.Typeahead.removeAt(index)
	c.idle.restart()
	if in.Kind == text.End {
		c.Typeahead = Typeahead{ended: true}
		return in, ErrEndOfInput
	}
	if !in.Echoed {
		c.Display.Accept(c.Mask(in.Line))
		in.Echoed = true
	}
	c.LastLineGarbled = in.Kind == text.Garbled
	switch {
	case c.LastLineGarbled && !allowGarbled:
		c.Refuse(c.Words.Translate(NotUTF8))
		return in, errUnreadable
	case in.Kind == text.TooLong:
		c.Refuse(c.Words.Text("server_line_too_long", "n", text.MaxLine))
		return in, errUnreadable
	}
	return in, nil
}

// ClearBeforeStop drops every input ahead of the first stop, and tells the player. The stop stays, and runs next.
// The player's count includes the running commands that the stop also ends. It reports whether anything was stopped.
func (c *Conversation) ClearBeforeStop(isStop func(Input) bool, running int) bool {
	if c.asking || c.stopAnswered {
		return false
	}
	cleared, found := c.Typeahead.removeBefore(isStop)
	c.stopAnswered = found && cleared+running > 0
	if c.stopAnswered {
		c.Inform("server_stopped", "n", cleared+running)
	}
	return c.stopAnswered
}

// FinishStop is called when a stop runs. It reports whether ClearBeforeStop has already replied to that stop.
func (c *Conversation) FinishStop() (answered bool) {
	answered = c.stopAnswered
	c.stopAnswered = false
	return answered
}

// DiscardTypeahead drops what was sent before the player could see a refusal. Those lines answer a question that was
// never asked, and one of them may be a password.
func (c *Conversation) DiscardTypeahead() {
	// A client may send its login in pieces, so the rest gets a moment to arrive.
	// The deadline is read first. If the timer could fire before the deadline, the next wait would never end.
	deadline := time.Now().Add(BurstGap)
	timer := time.NewTimer(BurstGap)
	defer timer.Stop()
	for time.Now().Before(deadline) {
		if err := c.Wait(timer.C); err != nil {
			break
		}
	}
	discarded := c.Typeahead.RemoveFunc(func(in Input) bool { return in.Kind != text.End })
	if discarded > 0 {
		c.Hint(c.Words.Text("server_typeahead_ignored"))
	}
}
