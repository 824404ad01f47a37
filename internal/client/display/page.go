package display

import (
	"slices"
	"strconv"
	"sync"

	"catacomb/internal/client/term"
	"catacomb/internal/text"
)

// A page is rows of painted text, end to end in one buffer. Pages are borrowed,
// so that drawing a panel makes no garbage but the rows that have changed.
type page struct {
	colours *palette
	text    []byte
	rows    []span
	open    span // the row being drawn, which has no end yet
	tone    tone // in force there
}

// A span is where a row lies in its page's text, and how wide it is.
type span struct{ from, to, cells int }

var pages = sync.Pool{New: func() any { return new(page) }}

func borrowPage(colours *palette) *page {
	p := pages.Get().(*page)
	*p = page{colours: colours, text: p.text[:0], rows: p.rows[:0]}
	return p
}

func (p *page) giveBack() { pages.Put(p) }

func (p *page) dip(t tone) {
	if t == p.tone || p.colours == nil {
		return
	}
	if p.tone != plain {
		p.text = append(p.text, reset...)
	}
	p.text = append(p.text, p.colours[t]...)
	p.tone = t
}

func (p *page) put(t tone, words ...string) {
	for _, word := range words {
		if word != "" {
			p.dip(t)
			p.text = append(p.text, word...)
			p.open.cells += text.Width(word)
		}
	}
}

func (p *page) putNumber(t tone, n int) {
	p.dip(t)
	before := len(p.text)
	p.text = strconv.AppendInt(p.text, int64(n), 10)
	p.open.cells += len(p.text) - before
}

// repeat is put, for a glyph that fills one cell.
func (p *page) repeat(t tone, glyph string, times int) {
	for range times {
		p.dip(t)
		p.text = append(p.text, glyph...)
		p.open.cells++
	}
}

// gap needs no colour of its own, unless the last one had a background.
func (p *page) gap(cells int) {
	if p.tone == self {
		p.dip(plain)
	}
	p.repeat(p.tone, " ", cells)
}

func (p *page) padTo(cells int) { p.gap(cells - p.open.cells) }

// endRow is always followed by the next row, in no tone.
func (p *page) endRow() {
	p.dip(plain)
	p.open.to = len(p.text)
	p.rows = append(p.rows, p.open)
	p.open = span{from: len(p.text)}
}

// finishRow is endRow, unless the row is empty.
func (p *page) finishRow() {
	if p.open.cells > 0 {
		p.endRow()
	}
}

// flow makes way for an item so many cells wide: after a gap, or else on a row of its own, which it reports.
func (p *page) flow(cells, width int) (startsRow bool) {
	const gap = 2
	if p.open.cells > 0 && p.open.cells+gap+cells <= width {
		p.gap(gap)
		return false
	}
	p.finishRow()
	return true
}

// keep drops every row after so many.
func (p *page) keep(rows int) { p.rows = p.rows[:min(rows, len(p.rows))] }

// paste adds one of another page's rows, if it has that many, to the row being drawn.
func (p *page) paste(from *page, row int) {
	if row < len(from.rows) {
		s := from.rows[row]
		p.dip(plain)
		p.text = append(p.text, from.text[s.from:s.to]...)
		p.open.cells += s.cells
	}
}

// pasteAll adds all of another page's rows, each after a margin.
func (p *page) pasteAll(from *page, margin int) {
	for i := range from.rows {
		p.gap(margin)
		p.paste(from, i)
		p.endRow()
	}
}

// clip cuts a row short, and marks where. It leaves any colour for the screen to end.
func (p *page) clip(row, width int, mark string) {
	if s := p.rows[row]; s.cells > width {
		p.text = append(append(p.text, term.Cut(string(p.text[s.from:s.to]), width-1)...), mark...)
		p.rows[row] = span{p.open.from, len(p.text), width}
		p.open.from = len(p.text)
	}
}

// strings returns the rows in place of some earlier ones, of which it keeps any that are the same.
func (p *page) strings(earlier []string) []string {
	rows := slices.Grow(earlier, max(0, len(p.rows)-len(earlier)))[:len(p.rows)]
	for i, s := range p.rows {
		if row := p.text[s.from:s.to]; rows[i] != string(row) {
			rows[i] = string(row)
		}
	}
	return rows
}
