package display

import (
	"strconv"
	"sync"
	"unicode"
	"unicode/utf8"

	"catacomb/internal/client/term"
	"catacomb/internal/text"
)

// A rowBuffer holds rows of coloured text, end to end in one slice. Buffers are pooled, so that drawing a panel allocates nothing.
type rowBuffer struct {
	colours *palette
	text    []byte
	rows    []span
	// current is the row that is being drawn. Its end is not set yet.
	current span
	// tone is the colour that is in force at the end of the text.
	tone tone
	// finished is the list of rows that finish returns. It is kept so that the next panel need not allocate one.
	finished []term.Row
}

// A span is where a row lies in the text of its buffer, and how many cells wide it is.
type span struct{ from, to, cells int }

var rowBuffers = sync.Pool{New: func() any { return new(rowBuffer) }}

func borrowRowBuffer(colours *palette) *rowBuffer {
	b := rowBuffers.Get().(*rowBuffer)
	*b = rowBuffer{colours: colours, text: b.text[:0], rows: b.rows[:0], finished: b.finished[:0]}
	return b
}

func (b *rowBuffer) release() { rowBuffers.Put(b) }

func (b *rowBuffer) setTone(t tone) {
	if t == b.tone || b.colours == nil {
		return
	}
	if b.tone != plain {
		b.text = append(b.text, reset...)
	}
	b.text = append(b.text, b.colours[t]...)
	b.tone = t
}

func (b *rowBuffer) put(t tone, words ...string) {
	for _, word := range words {
		if word != "" {
			b.setTone(t)
			b.text = append(b.text, word...)
			b.current.cells += text.Width(word)
		}
	}
}

// putCapitalized puts a word with its first letter in upper case. Unlike text.Capitalize, it allocates nothing.
func (b *rowBuffer) putCapitalized(t tone, word string) {
	if word == "" {
		return
	}
	first, size := utf8.DecodeRuneInString(word)
	b.setTone(t)
	b.text = utf8.AppendRune(b.text, unicode.ToUpper(first))
	b.text = append(b.text, word[size:]...)
	b.current.cells += text.Width(word)
}

func (b *rowBuffer) putNumber(t tone, n int) {
	b.setTone(t)
	before := len(b.text)
	b.text = strconv.AppendInt(b.text, int64(n), 10)
	b.current.cells += len(b.text) - before
}

// repeat puts a glyph several times. The glyph must fill exactly one cell.
func (b *rowBuffer) repeat(t tone, glyph string, times int) {
	for range times {
		b.setTone(t)
		b.text = append(b.text, glyph...)
		b.current.cells++
	}
}

// gap puts spaces. They can keep the current colour, unless it has a background.
func (b *rowBuffer) gap(cells int) {
	if b.tone == self {
		b.setTone(plain)
	}
	b.repeat(b.tone, " ", cells)
}

func (b *rowBuffer) padTo(cells int) { b.gap(cells - b.current.cells) }

// endRow ends the current row, and starts the next in the plain tone.
func (b *rowBuffer) endRow() {
	b.setTone(plain)
	b.current.to = len(b.text)
	b.rows = append(b.rows, b.current)
	b.current = span{from: len(b.text)}
}

func (b *rowBuffer) endRowIfStarted() {
	if b.current.cells > 0 {
		b.endRow()
	}
}

// makeRoom prepares for an entry of that many cells. It puts a gap if the entry fits on the current row, and otherwise starts a new
// row.
func (b *rowBuffer) makeRoom(cells, width int) (startsRow bool) {
	const gap = 2
	if b.current.cells > 0 && b.current.cells+gap+cells <= width {
		b.gap(gap)
		return false
	}
	b.endRowIfStarted()
	return true
}

// keepRows drops all but the first rows.
func (b *rowBuffer) keepRows(rows int) { b.rows = b.rows[:min(rows, len(b.rows))] }

// paste adds a row of another buffer to the current row. It does nothing if the other buffer has no such row.
func (b *rowBuffer) paste(from *rowBuffer, row int) {
	if row < len(from.rows) {
		s := from.rows[row]
		b.setTone(plain)
		b.text = append(b.text, from.text[s.from:s.to]...)
		b.current.cells += s.cells
	}
}

// pasteAll adds all the rows of another buffer, each after a margin.
func (b *rowBuffer) pasteAll(from *rowBuffer, margin int) {
	for i := range from.rows {
		b.gap(margin)
		b.paste(from, i)
		b.endRow()
	}
}

// clip shortens a row that is too wide, and ends it with the mark. It leaves any colour in force, since term.Screen resets it.
func (b *rowBuffer) clip(row, width int, mark string) {
	if s := b.rows[row]; s.cells > width {
		kept := term.CutBytes(b.text[s.from:s.to], width-1)
		b.text = append(b.text, kept...)
		b.text = append(b.text, mark...)
		b.rows[row] = span{b.current.from, len(b.text), width}
		b.current.from = len(b.text)
	}
}

// finish returns the rows, which are valid until the buffer is released.
func (b *rowBuffer) finish() []term.Row {
	for _, s := range b.rows {
		b.finished = append(b.finished, term.Row{Text: b.text[s.from:s.to], Cells: s.cells})
	}
	return b.finished
}
