package term

import (
	"bytes"
	"strconv"
	"strings"

	"catacomb/internal/client/scratch"
)

const (
	resetStyle     = "\x1b[m"
	longResetStyle = "\x1b[0m"
	eraseRowEnd    = "\x1b[K"
	eraseBelow     = "\x1b[J"
	clearWindow    = "\x1b[H\x1b[2J"
	pasteModeOn    = "\x1b[?2004h"
	pasteModeOff   = "\x1b[?2004l"
	cursorUp       = 'A'
	cursorDown     = 'B'
	cursorForward  = 'C'
	cursorBackward = 'D'
	insertRows     = 'L'
)

// pen builds terminal output and tracks where that leaves the cursor. All its
// moves are relative, since nothing says which row of the window it started on.
type pen struct {
	out []byte
	// row is counted from the first pinned row.
	row    int
	column int
}

func (p *pen) write(s string) { p.out = append(scratch.OrBorrow(p.out), s...) }

func (p *pen) writeBytes(text []byte) { p.out = append(scratch.OrBorrow(p.out), text...) }

// writeStyled writes s, and keeps its colours from leaking into what follows.
func (p *pen) writeStyled(s string) {
	p.write(s)
	if strings.IndexByte(s, esc) >= 0 && !endsInReset(s) {
		p.write(resetStyle)
	}
}

func (p *pen) writeStyledBytes(text []byte) {
	p.writeBytes(text)
	ending := text[max(0, len(text)-len(longResetStyle)):]
	if bytes.IndexByte(text, esc) >= 0 && !endsInReset(string(ending)) {
		p.write(resetStyle)
	}
}

// repeat writes a control sequence that takes a count.
func (p *pen) repeat(command byte, count int) {
	p.write("\x1b[")
	if count > 1 {
		p.out = strconv.AppendInt(p.out, int64(count), 10)
	}
	p.out = append(p.out, command)
}

// newline goes to the start of the next row. Unlike moveTo, it scrolls the
// window when it has to.
func (p *pen) newline() {
	p.write("\r\n")
	p.row++
	p.column = 0
}

func (p *pen) carriageReturn() {
	p.write("\r")
	p.column = 0
}

func (p *pen) moveTo(row, column int) {
	switch {
	case row < p.row:
		p.repeat(cursorUp, p.row-row)
	case row > p.row:
		p.repeat(cursorDown, row-p.row)
	}
	switch {
	case column == p.column:
	case column == 0:
		p.carriageReturn()
	case column < p.column:
		p.repeat(cursorBackward, p.column-column)
	default:
		p.repeat(cursorForward, column-p.column)
	}
	p.row = row
	p.column = column
}

// take returns the output so far, in a scratch buffer that is now the caller's.
func (p *pen) take() []byte {
	out := p.out
	p.out = nil
	return out
}
