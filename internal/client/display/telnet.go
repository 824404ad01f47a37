package display

import (
	"io"

	"catacomb/internal/client/telnet"
	"catacomb/internal/client/term"
	"catacomb/internal/content/wording"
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
	// format combines what the client can show with the preferences.
	format textFormat
	// afterPrompt means that the client's cursor is on the same line as a prompt.
	afterPrompt bool
	// promptDue means that a line has been accepted, and that no prompt has followed it yet.
	promptDue bool
}

// NewTelnet returns a display whose first flush starts the telnet negotiation. It calls report to describe the server over MSSP.
func NewTelnet(report func() [][2]string) *Telnet {
	d := &Telnet{peer: telnet.New()}
	d.peer.Report = report
	return d
}

func (d *Telnet) Feed(p []byte, emit func(text.Input)) {
	d.peer.Feed(p, emit)
	d.gmcp.answerItemRequests(d.peer)
	d.Prefer(d.preferences)
}

func (d *Telnet) Prefer(p Preferences) {
	d.preferences = p
	d.format = p.apply(d.peerFormat())
}

func (d *Telnet) Needs() Needs {
	abilities, _ := d.peer.Abilities()
	return Needs{Status: d.peer.SpeaksGMCP(), Hints: d.peer.Negotiated(), Reader: abilities.Has(telnet.ScreenReader)}
}

// SetWords matters only to GMCP, since a line-mode client is sent only the session's words.
func (d *Telnet) SetWords(words *wording.Catalog) { d.gmcp.words = words }

func (d *Telnet) ShowStatus(status *game.Status) {
	if status != nil {
		d.gmcp.sendStatus(d.peer, status)
	}
}

func (d *Telnet) Finish(emit func(text.Input)) { d.peer.Finish(emit) }
func (d *Telnet) Buffered() int                { return d.peer.Buffered() }

func (d *Telnet) Accept(string) {
	d.peer.HideInput(false)
	d.promptDue = true
}

// Flush ends the answer to every line with a prompt, which MUD clients wait for.
func (d *Telnet) Flush(w io.Writer) error {
	if d.promptDue && d.peer.Negotiated() {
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
	d.afterPrompt = true
	d.promptDue = false
}

func (d *Telnet) Close(w io.Writer) error {
	d.peer.HideInput(false)
	d.leavePrompt()
	return d.peer.Close(w)
}

func (d *Telnet) write(m *wire.Message) {
	d.leavePrompt()
	d.gmcp.sendMessage(d.peer, m)
	indent := d.indentFor(m)
	separator := ""
	for style, row := range d.format.rows(m, len(indent)) {
		d.peer.Write(separator)
		d.peer.Write(style)
		d.peer.Write(indent)
		d.peer.Write(row)
		if style != "" {
			d.peer.Write(reset)
		}
		separator = "\n"
	}
}

func (d *Telnet) leavePrompt() {
	if d.afterPrompt {
		d.peer.Write("\n")
		d.afterPrompt = false
	}
}

// peerFormat returns the format that suits what the client has said about itself.
func (d *Telnet) peerFormat() textFormat {
	var format textFormat
	if cols, rows, known := d.peer.Size(); known {
		cols, _ = term.ClampSize(cols, rows)
		format.width = cols - 1
	}
	abilities, hasMTTS := d.peer.Abilities()
	terminals := d.peer.Terminals()
	onlyNameKnown := !hasMTTS && len(terminals) > 0
	switch {
	case abilities.Has(telnet.Colours256):
		format.palette = richPalette
	case abilities.Has(telnet.ANSI):
		format.palette = basicPalette
	case onlyNameKnown:
		format.palette = paletteFor(terminals[0])
	}
	isOldTerminal := onlyNameKnown && !d.peer.AgreedUTF8() && lacksUTF8(terminals[0])
	format.ascii = d.peer.ASCIIOnly() || isOldTerminal
	return format
}
