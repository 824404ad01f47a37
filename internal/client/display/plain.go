package display

import (
	"io"

	"catacomb/internal/client/scratch"
	"catacomb/internal/content/wording"
	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Plain is for pipes and scripts: UTF-8 lines, and nothing else.
type Plain struct {
	text.Splitter
	margin
	out []byte
}

func (d *Plain) Show(m *wire.Message) {
	d.out = append(append(scratch.OrBorrow(d.out), d.indented(m)...), '\n')
}
func (d *Plain) Ask(m *wire.Message, _ bool) { d.Show(m) }
func (d *Plain) Accept(string)               {}
func (d *Plain) ShowStatus(*game.Status)     {}
func (d *Plain) SetWords(*wording.Catalog)   {}
func (d *Plain) Prefer(Preferences)          {}
func (d *Plain) Needs() Needs                { return Needs{} }
func (d *Plain) Buffered() int               { return len(d.out) }
func (d *Plain) Close(w io.Writer) error     { return d.Flush(w) }

func (d *Plain) Flush(w io.Writer) error {
	out := d.out
	d.out = nil
	return send(w, out)
}
