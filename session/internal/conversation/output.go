package conversation

import (
	"fmt"
	"unicode/utf8"

	"catacomb/internal/client/display"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Show shows a message in the way that the player's settings ask for. Nothing is sent until the next flush.
func (c *Conversation) Show(m *wire.Message) {
	m = m.In(c.Words)
	_, isQuestion := m.Event.(event.Question)
	switch {
	case isQuestion && c.asking:
		// The session's own question keeps the prompt.
	case isQuestion:
		c.gameQuestion = m
		c.lastGameQuestion = m
	case c.Settings.Reader:
		c.narrator.retell(m, c.Display.Show)
	default:
		c.Display.Show(m)
	}
}

// Notify shows a line of information.
func (c *Conversation) Notify(words string) { c.Show(wire.ForActor(wire.Notice{Words: words})) }

// Hint shows a line of advice.
func (c *Conversation) Hint(words string) { c.Show(wire.ForActor(wire.Hint{Words: words})) }

// Report shows headings, tables and buttons as one message.
func (c *Conversation) Report(blocks ...event.Block) { c.Show(wire.ForActor(wire.Report(blocks...))) }

// Refuse tells the player why something was not done.
func (c *Conversation) Refuse(reason string) { c.Show(wire.ForActor(event.Refused{Reason: reason})) }

// Reject tells the player why a command goes no further, and returns ErrCancelled.
func (c *Conversation) Reject(format string, args ...any) error {
	c.Refuse(fmt.Sprintf(format, args...))
	return ErrCancelled
}

// Inform is Notify for a phrase in the player's language. The arguments are those of wording.Catalog.Text.
func (c *Conversation) Inform(key string, args ...any) { c.Notify(c.Words.Text(key, args...)) }

// Decline is Reject for a phrase in the player's language.
func (c *Conversation) Decline(key string, args ...any) error {
	c.Refuse(c.Words.Text(key, args...))
	return ErrCancelled
}

// Suggest names the candidate that a word narrowly missed, if there is one.
func (c *Conversation) Suggest(word string, candidates []string) {
	length := utf8.RuneCountInString(word)
	if length < 3 || length > 40 {
		return
	}
	maxTypos := 1
	if length > 6 {
		maxTypos = 2
	}
	plain := text.WithoutAccents(word)
	best := ""
	for _, candidate := range candidates {
		if typos := text.EditDistance(plain, text.WithoutAccents(candidate)); typos > 0 && typos <= maxTypos {
			best = candidate
			maxTypos = typos - 1
		}
	}
	if best != "" {
		c.Hint(c.Words.Text("server_did_you_mean", "word", best))
	}
}

// Greet shows the first screen. A pipe and a screen reader get none.
func (c *Conversation) Greet(serverName string) {
	if !c.IsPipe() && !c.Settings.Reader {
		c.Display.Show(wire.ForActor(wire.Greeting{Server: serverName}))
	}
}

// IsPipe reports whether the client takes plain text, with no terminal, telnet or browser features.
func (c *Conversation) IsPipe() bool {
	_, isPlain := c.Display.(*display.Plain)
	return isPlain
}

// SendGameQuestion shows the game's question, if one has been held back.
func (c *Conversation) SendGameQuestion() {
	if c.gameQuestion != nil {
		c.Display.Ask(c.gameQuestion, false)
		c.gameQuestion = nil
	}
}

// RepeatGameQuestion asks the game's last question again, after a command that the game never saw.
func (c *Conversation) RepeatGameQuestion() { c.gameQuestion = c.lastGameQuestion }

// DropGameQuestion forgets a held question that the hero can no longer answer.
func (c *Conversation) DropGameQuestion() { c.gameQuestion = nil }

// EndRound tells a screen reader's user their health, which other players see in the panel.
func (c *Conversation) EndRound(clocked bool) { c.narrator.endRound(c.Words, clocked, c.Display.Show) }

// OfferTip shows a tip in some words, if there are any, the event calls for it, and the hero has not had it before.
func (c *Conversation) OfferTip(tip *game.Tip, words string, e event.Event, state *game.InputState) {
	bit := uint32(1) << tip.Bit
	if c.Settings.HintsShown&bit != 0 || words == "" || !tip.Due(e, *state) {
		return
	}
	c.Settings.HintsShown |= bit
	c.HasNewTips = true
	if words == tip.Words {
		c.Hint(c.Words.Translate(words))
	} else {
		// A builder may have written these words, so they must not look like the server's own.
		c.Show(wire.ForActor(game.Listing{Lines: []string{words}}))
	}
}

// ApplySettings makes the display follow Settings.
func (c *Conversation) ApplySettings() {
	c.Display.Prefer(display.Preferences{
		Reader:  c.Settings.Reader,
		Colour:  c.Settings.Colour,
		Width:   c.Settings.Width,
		ASCII:   c.Settings.ASCII,
		NoPanel: c.Settings.NoPanel,
	})
	c.Needs = c.Display.Needs()
}

// KeepReader records that the player has chosen the screen reader setting themselves.
func (c *Conversation) KeepReader() { c.readerInherited = false }

// DropInheritedReader keeps the previous hero's screen reader setting from becoming the next hero's.
func (c *Conversation) DropInheritedReader() {
	if c.readerInherited {
		c.Settings.Reader = false
		c.readerInherited = false
		c.ApplySettings()
	}
}

// updateNeeds follows what a client says about itself, which it may do at any time.
func (c *Conversation) updateNeeds() {
	hadReader := c.Needs.Reader
	c.Needs = c.Display.Needs()
	if c.Needs.Reader && !hadReader {
		c.Settings.Reader = true
		c.ApplySettings()
	}
}
