package display

import (
	"io"
	"strings"

	"catacomb/internal/telnet"
	"catacomb/internal/term"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Telnet is for line-mode clients, which echo and edit for themselves. It
// wraps and colours only for a peer that has said what it can show.
type Telnet struct {
	peer     *telnet.Session
	prompted bool // the cursor stands after a prompt
	owed     bool // a line has been taken, and no prompt has followed
}

// NewTelnet returns a display whose first flush opens the negotiation.
func NewTelnet() *Telnet { return &Telnet{peer: telnet.New()} }

func (d *Telnet) Feed(p []byte, emit func(text.Input)) { d.peer.Feed(p, emit) }
func (d *Telnet) Finish(emit func(text.Input))         { d.peer.Finish(emit) }
func (d *Telnet) Buffered() int                        { return d.peer.Buffered() }

func (d *Telnet) Accept(string) {
	d.peer.HideInput(false)
	d.owed = true
}

// Flush ends the answer to every line with a prompt, which MUD clients wait for.
func (d *Telnet) Flush(w io.Writer) error {
	if d.owed && d.peer.Negotiated() {
		d.leavePrompt()
		d.peer.Write(">")
		d.endPrompt()
	}
	return d.peer.Flush(w)
}

func (d *Telnet) Show(m *wire.Message) {
	d.write(m)
	d.peer.Write("\n")
}

func (d *Telnet) Ask(m *wire.Message, secret bool) {
	d.peer.HideInput(secret)
	d.write(m)
	d.endPrompt()
}

func (d *Telnet) endPrompt() {
	d.peer.Write(" ")
	d.peer.MarkPrompt()
	d.prompted, d.owed = true, false
}

func (d *Telnet) Close(w io.Writer) error {
	d.peer.HideInput(false)
	d.leavePrompt()
	return d.peer.Flush(w)
}

func (d *Telnet) write(m *wire.Message) {
	d.leavePrompt()
	width, colour := d.width(), d.colour()
	if width == 0 && !colour {
		d.peer.Write(m.Text())
		return
	}
	separator := ""
	for row := range rows(m, width, colour) {
		d.peer.Write(separator)
		d.peer.Write(row)
		separator = "\n"
	}
}

func (d *Telnet) leavePrompt() {
	if d.prompted {
		d.peer.Write("\n")
		d.prompted = false
	}
}

func (d *Telnet) width() int {
	cols, rows, known := d.peer.Size()
	if !known {
		return 0
	}
	cols, _ = term.ClampSize(cols, rows)
	return cols - 1
}

func (d *Telnet) colour() bool {
	terminals := d.peer.Terminals()
	return len(terminals) > 0 && showsColour(terminals[0])
}

func showsColour(terminal string) bool {
	switch strings.ToLower(terminal) {
	case "", "dumb", "unknown", "network":
		return false
	}
	return true
}
