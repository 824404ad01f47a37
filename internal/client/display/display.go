// Package display turns a session's messages into the bytes that suit its client, and decodes what the client sends back. It has a
// Display for each kind of client: Terminal, Telnet, Browser and Plain. The server makes one for each connection, and the session
// calls it.
package display

import (
	"io"

	"catacomb/internal/client/scratch"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// A Display stands between one session and its client's bytes. It belongs to
// the session's goroutine, and writes only in Flush, Close and Suspend.
type Display interface {
	// Feed decodes bytes from the client. Finish marks their end.
	Feed(p []byte, emit func(text.Input))
	Finish(emit func(text.Input))

	// Show queues a message.
	Show(m *wire.Message)
	// Ask queues a question. A secret answer is hidden until Accept.
	Ask(m *wire.Message, secret bool)
	// Accept says that the session has taken up a line. Only now is it known
	// whether the line was a secret, so only now may it be echoed or remembered.
	Accept(line string)

	// SetIndent says which messages a text client must set apart, since anyone may have written them.
	SetIndent(Indent)

	// SetWords sets the language of all that the display itself says. A nil catalog is English.
	SetWords(*wording.Catalog)

	// ShowStatus replaces what the panel or gauges show; nil takes them away.
	ShowStatus(status *game.Status)

	// Prefer applies the player's settings.
	Prefer(Preferences)
	// Needs says what the client has a use for. Feed and Prefer can change it.
	Needs() Needs

	// Buffered returns roughly how many bytes wait for Flush.
	Buffered() int
	// Flush sends what is queued, in at most one write.
	Flush(w io.Writer) error
	// Close flushes, and leaves the client as it was found.
	Close(w io.Writer) error
	// Suspend flushes, and returns the state from which Resume can go on in another process.
	Suspend(w io.Writer) (Snapshot, error)
}

// Needs are what a client wants beyond the story.
type Needs struct {
	Status bool
	// Hints means that a person is reading, and not a script.
	Hints bool
	// Reader means that the client has reported a screen reader.
	Reader bool
}

// A Size is the size of a window, in cells.
type Size struct{ Cols, Rows int }

// send writes a scratch buffer unless it is empty, and then gives it back to the pool.
func send(w io.Writer, out []byte) (err error) {
	if len(out) > 0 {
		_, err = w.Write(out)
	}
	scratch.Return(out)
	return err
}
