package display

import (
	"io"

	"catacomb/internal/client/telnet"
	"catacomb/internal/client/term"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Telnet is for line-mode clients, which echo and edit for themselves. It
// wraps and colours only for a peer that has said what it can show.
type Telnet struct {
	margin
	peer        *telnet.Session
	gmcp        gmcp
	preferences Preferences
	set         look // from the peer and the preferences
	prompted    bool // the cursor stands after a prompt
	owed        bool // a line has been taken, and no prompt has followed
}

// NewTelnet returns a display whose first flush opens the negotiation. The
// report is for MSSP.
func NewTelnet(report func() [][2]string) *Telnet {
	d := &Telnet{peer: telnet.New()}
	d.peer.Report = report
	return d
}

func (d *Telnet) Feed(p []byte, emit func(text.Input)) {
	d.peer.Feed(p, emit)
	d.gmcp.answer(d.peer)
	d.Prefer(d.preferences)
}

func (d *Telnet) Prefer(p Preferences) { d.preferences, d.set = p, p.apply(d.look()) }

func (d *Telnet) Needs() Needs {
	abilities, _ := d.peer.Abilities()
	return Needs{Status: d.peer.SpeaksGMCP(), Hints: d.peer.Negotiated(), Reader: abilities.Has(telnet.ScreenReader)}
}

func (d *Telnet) ShowStatus(status *game.Status) {
	if status != nil {
		d.gmcp.status(d.peer, status)
	}
}

func (d *Telnet) Finish(emit func(text.Input)) { d.peer.Finish(emit) }
func (d *Telnet) Buffered() int                { return d.peer.Buffered() }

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
	d.prompted = true
	d.owed = false
}

func (d *Telnet) Close(w io.Writer) error {
	d.peer.HideInput(false)
	d.leavePrompt()
	return d.peer.Close(w)
}

func (d *Telnet) write(m *wire.Message) {
	d.leavePrompt()
	d.gmcp.message(d.peer, m)
	if d.set == (look{}) {
		d.peer.Write(d.indented(m))
		return
	}
	separator := ""
	for style, row := range d.set.rows(m, d.before(m)) {
		d.peer.Write(separator)
		d.peer.Write(style)
		d.peer.Write(row)
		if style != "" {
			d.peer.Write(reset)
		}
		separator = "\n"
	}
}

func (d *Telnet) leavePrompt() {
	if d.prompted {
		d.peer.Write("\n")
		d.prompted = false
	}
}

func (d *Telnet) look() (l look) {
	if cols, rows, known := d.peer.Size(); known {
		cols, _ = term.ClampSize(cols, rows)
		l.width = cols - 1
	}
	switch abilities, known := d.peer.Abilities(); {
	case abilities.Has(telnet.Colours256):
		l.palette = rich
	case abilities.Has(telnet.ANSI):
		l.palette = basic
	case !known && len(d.peer.Terminals()) > 0:
		l.palette = paletteFor(d.peer.Terminals()[0])
	}
	_, described := d.peer.Abilities()
	names := d.peer.Terminals()
	l.ascii = d.peer.ASCIIOnly() || !described && !d.peer.AgreedUTF8() && len(names) > 0 && lacksUTF8(names[0])
	return l
}
