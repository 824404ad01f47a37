package term

import (
	"bytes"
	"slices"

	"catacomb/internal/client/scratch"
)

// Screen draws a scrolling story above a footer of pinned rows and an input
// row. It uses no alternate screen and no scroll region, so the story ends up
// in the terminal's own scrollback.
type Screen struct {
	cols, rows int
	pen        pen

	// story holds the rows that have not been drawn yet. Each ends with a newline.
	story pen
	// echo is a row that goes ahead of any more story. It is kept apart so that a player who waits for a reply holds no buffer.
	echo string

	pinned []pinnedRow
	// shownRows counts the pinned rows that are now drawn on the terminal.
	shownRows int
	// input is the input row as it is now drawn, below the pinned rows. Between frames the cursor is on it, and nothing is below it.
	input string

	// open means that the terminal's modes are set and the footer is drawn.
	open bool
	// stale means that the footer cannot be patched, and must be drawn afresh.
	stale bool
	// clearing means that the next frame starts by clearing the window.
	clearing bool
}

// A Row is a line of text that may hold SGR, with its width.
type Row struct {
	Text  []byte
	Cells int
}

// RowOf returns the Row for a line of text, with its width in cells.
func RowOf(text string) Row { return Row{[]byte(text), cellsOf(text)} }

type pinnedRow struct {
	Row
	isShown bool
}

// NewScreen returns a screen of the given size, clamped by [ClampSize].
func NewScreen(cols, rows int) *Screen {
	s := new(Screen)
	s.Resize(cols, rows)
	return s
}

// Size returns the clamped size of the window.
func (s *Screen) Size() (cols, rows int) { return s.cols, s.rows }

// Resize records a new window size, clamped by [ClampSize].
//
// Some terminals rewrap the footer when they narrow and others cut it, and they
// do not say which. The next frame erases only the rows that are footer either
// way: a rewrapping terminal may keep a scrap of it, but no story is lost.
func (s *Screen) Resize(cols, rows int) {
	cols, rows = ClampSize(cols, rows)
	if cols != s.cols || rows != s.rows {
		s.cols = cols
		s.rows = rows
		s.stale = true
	}
}

// Repaint makes the next Render clear the window and draw the footer afresh.
func (s *Screen) Repaint() {
	s.clearing = true
	s.stale = true
}

// Print queues one row of story, which is already wrapped and may hold SGR.
func (s *Screen) Print(row string) { s.PrintStyled("", "", row) }

// Echo is like Print, for a row that repeats what the player has typed.
func (s *Screen) Echo(row string) {
	s.queueEcho()
	s.echo = row
}

func (s *Screen) queueEcho() {
	if row := s.echo; row != "" {
		s.echo = ""
		s.Print(row)
	}
}

// PrintStyled queues one row of story, all of which is shown in the style of one SGR sequence. The indent must be spaces.
func (s *Screen) PrintStyled(style, indent, row string) {
	s.queueEcho()
	s.story.write(style)
	s.story.write(indent)
	s.story.writeStyled(row)
	if style != "" {
		s.story.write(resetStyle)
	}
	s.story.newline()
	// The terminal will wrap an over-long row, onto more rows than were made
	// for it.
	if room := s.cols - len(indent); len(row) > room && cellsOf(row) > room {
		s.stale = true
	}
}

// Buffered returns the number of bytes of story waiting for Render.
func (s *Screen) Buffered() int { return len(s.story.out) + len(s.echo) }

// Pin replaces the rows above the input row with a copy of these. If they would leave no room for story, the first of them are
// left out. It must be called again after a Resize.
func (s *Screen) Pin(rows []Row) {
	rows = rows[max(0, len(rows)-(s.rows-2)):]
	s.pinned = slices.Grow(s.pinned, max(0, len(rows)-len(s.pinned)))[:len(rows)]
	for i, row := range rows {
		if old := &s.pinned[i]; !bytes.Equal(old.Text, row.Text) {
			*old = pinnedRow{Row: Row{append(old.Text[:0], row.Text...), row.Cells}}
		}
	}
}

// Render returns the bytes that bring the terminal up to date: the queued story,
// the pinned rows, and the input row with the cursor at the given cell. They are
// empty if nothing changed, are in a scratch buffer for the caller to return, and must
// go out in one write.
//
// The input row may hold SGR. The footer's rows are cut to one cell less than the window's width.
func (s *Screen) Render(input string, cursor int) []byte {
	s.queueEcho()
	input = s.fit(input)

	if !s.open {
		s.pen.write(pasteModeOn)
	}
	if !s.open || s.stale || len(s.pinned) != s.shownRows {
		s.eraseFooter()
		s.writeStory(s.story.out)
		s.drawPinned()
	} else {
		s.insertStory()
		s.patchPinned()
	}
	s.patchInput(input)
	s.pen.moveTo(s.shownRows, min(max(cursor, 0), s.cols-1))

	s.open = true
	s.stale = false
	s.dropStory()
	return s.pen.take()
}

// Close returns the bytes that hand the terminal back: they draw the queued
// story, erase the footer and restore the modes.
func (s *Screen) Close() []byte {
	s.queueEcho()
	if s.open {
		s.eraseFooter()
		s.pen.write(resetStyle + pasteModeOff)
	}
	s.writeStory(s.story.out)
	s.open = false
	s.dropStory()
	return s.pen.take()
}

// fit keeps a footer row out of the last column, where terminals disagree about
// what becomes of the cursor.
func (s *Screen) fit(row string) string {
	if len(row) < s.cols {
		return row
	}
	return Cut(row, s.cols-1)
}

// eraseFooter leaves the cursor at the start of the row after the story.
func (s *Screen) eraseFooter() {
	s.pen.carriageReturn()
	if s.clearing {
		s.pen.write(clearWindow)
		s.pen.row = 0
		s.clearing = false
	} else {
		s.pen.moveTo(0, 0)
		s.pen.write(eraseBelow)
	}
	s.shownRows = 0
	s.input = ""
}

// writeStory fills blank rows from the cursor down. The footer starts on the
// row after them.
func (s *Screen) writeStory(rows []byte) {
	if len(rows) > 0 {
		s.pen.writeBytes(rows)
		s.pen.column = 0
	}
	s.pen.row = 0
}

// insertStory slips the queued story in above the footer without redrawing it.
// Newlines make room below the footer, scrolling old story away, and inserted
// rows push the footer down into that room. The footer must stay in the window
// meanwhile, so a long story goes in batches.
func (s *Screen) insertStory() {
	inputRow := s.shownRows
	for rest := s.story.out; len(rest) > 0; {
		s.pen.moveTo(inputRow, s.pen.column)
		count := 0
		end := 0
		for end < len(rest) && count < s.rows-inputRow-1 {
			end += bytes.IndexByte(rest[end:], '\n') + 1
			count++
			s.pen.newline()
		}
		s.pen.moveTo(0, 0)
		s.pen.repeat(insertRows, count)
		s.writeStory(rest[:end])
		rest = rest[end:]
	}
}

func (s *Screen) dropStory() { scratch.Return(s.story.take()) }

func (s *Screen) drawPinned() {
	for i := range s.pinned {
		s.writePinned(&s.pinned[i])
		s.pen.newline()
	}
	s.shownRows = len(s.pinned)
}

func (s *Screen) writePinned(row *pinnedRow) {
	text := row.Text
	if row.Cells >= s.cols {
		text = CutBytes(text, s.cols-1)
	}
	s.pen.writeStyledBytes(text)
	row.isShown = true
}

// patchPinned rewrites changed rows whole. They are rich in symbols whose width
// varies between terminals, so a column within one cannot be trusted.
func (s *Screen) patchPinned() {
	for i := range s.pinned {
		if row := &s.pinned[i]; !row.isShown {
			s.pen.moveTo(i, 0)
			s.writePinned(row)
			s.pen.write(eraseRowEnd)
			s.pen.newline()
		}
	}
}

// patchInput rewrites the input row from its first changed glyph.
func (s *Screen) patchInput(input string) {
	if input == s.input {
		return
	}
	size, column, style := sharedPrefix(s.input, input)
	s.pen.moveTo(s.shownRows, column)
	s.pen.writeStyled(style + input[size:])
	s.pen.column += cellsOf(input[size:])
	if cellsOf(s.input[size:]) > 0 {
		s.pen.write(eraseRowEnd)
	}
	s.input = input
}
