package term

import "slices"

// idleStoryRows is the largest story queue kept from one frame to the next.
const idleStoryRows = 16

// Screen draws a scrolling story above a footer of pinned rows and an input
// row. It uses no alternate screen and no scroll region, so the story ends up
// in the terminal's own scrollback.
type Screen struct {
	cols, rows int
	pen        pen

	// story holds the rows that have not been drawn yet.
	story      []storyRow
	storyBytes int

	// pinned and input are the footer as the terminal shows it. Between frames the cursor is on the input row, and nothing is below
	// that row.
	pinned []string
	input  string

	// open means that the terminal's modes are set and the footer is drawn.
	open bool
	// stale means that the footer cannot be patched, and must be drawn afresh.
	stale bool
	// clearing means that the next frame starts by clearing the window.
	clearing bool
}

type storyRow struct{ style, text string }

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
func (s *Screen) Print(row string) { s.PrintStyled("", row) }

// PrintStyled queues one row of story, all of which is shown in the style of one SGR sequence.
func (s *Screen) PrintStyled(style, row string) {
	s.story = append(s.story, storyRow{style, row})
	s.storyBytes += len(style) + len(row) + len("\r\n")
	// The terminal will wrap an over-long row, onto more rows than were made
	// for it.
	if len(row) > s.cols && cellsOf(row) > s.cols {
		s.stale = true
	}
}

// Buffered returns the number of bytes of story waiting for Render.
func (s *Screen) Buffered() int { return s.storyBytes }

// Render returns the bytes that bring the terminal up to date: the queued story,
// the pinned rows, and the input row with the cursor at the given cell. They are
// empty if nothing changed, are in a scratch buffer for the caller to return, and must
// go out in one write.
//
// Pinned and input rows may hold SGR, and must fit in one cell less than the
// window's width. If the pinned rows would leave no room for story, the first of
// them are left out.
func (s *Screen) Render(pinned []string, input string, cursor int) []byte {
	pinned = pinned[max(0, len(pinned)-(s.rows-2)):]
	input = s.fit(input)

	if !s.open {
		s.pen.write(pasteModeOn)
	}
	if !s.open || s.stale || len(pinned) != len(s.pinned) {
		s.eraseFooter()
		s.writeStory(s.story)
		s.drawPinned(pinned)
	} else {
		s.insertStory()
		s.patchPinned(pinned)
	}
	s.patchInput(input)
	s.pen.moveTo(len(pinned), min(max(cursor, 0), s.cols-1))

	s.open = true
	s.stale = false
	s.dropStory()
	return s.pen.take()
}

// Close returns the bytes that hand the terminal back: they draw the queued
// story, erase the footer and restore the modes.
func (s *Screen) Close() []byte {
	if s.open {
		s.eraseFooter()
		s.pen.write(resetStyle + pasteModeOff)
	}
	s.writeStory(s.story)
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
	s.pinned = slices.Delete(s.pinned, 0, len(s.pinned))
	s.input = ""
}

// writeStory fills blank rows from the cursor down. The footer starts on the
// row after them.
func (s *Screen) writeStory(rows []storyRow) {
	for _, row := range rows {
		s.pen.write(row.style)
		s.pen.writeStyled(row.text)
		if row.style != "" {
			s.pen.write(resetStyle)
		}
		s.pen.newline()
	}
	s.pen.row = 0
}

// insertStory slips the queued story in above the footer without redrawing it.
// Newlines make room below the footer, scrolling old story away, and inserted
// rows push the footer down into that room. The footer must stay in the window
// meanwhile, so a long story goes in batches.
func (s *Screen) insertStory() {
	inputRow := len(s.pinned)
	for batch := range slices.Chunk(s.story, s.rows-inputRow-1) {
		s.pen.moveTo(inputRow, s.pen.column)
		for range batch {
			s.pen.newline()
		}
		s.pen.moveTo(0, 0)
		s.pen.repeat(insertRows, len(batch))
		s.writeStory(batch)
	}
}

func (s *Screen) dropStory() {
	clear(s.story)
	s.story = s.story[:0]
	s.storyBytes = 0
	if cap(s.story) > idleStoryRows {
		s.story = nil
	}
}

func (s *Screen) drawPinned(pinned []string) {
	for _, row := range pinned {
		s.pen.writeStyled(s.fit(row))
		s.pen.newline()
	}
	s.pinned = append(s.pinned, pinned...)
}

// patchPinned rewrites changed rows whole. They are rich in symbols whose width
// varies between terminals, so a column within one cannot be trusted.
func (s *Screen) patchPinned(pinned []string) {
	for i, row := range pinned {
		if row == s.pinned[i] {
			continue
		}
		s.pen.moveTo(i, 0)
		s.pen.writeStyled(s.fit(row))
		s.pen.write(eraseRowEnd)
		s.pen.newline()
		s.pinned[i] = row
	}
}

// patchInput rewrites the input row from its first changed glyph.
func (s *Screen) patchInput(input string) {
	if input == s.input {
		return
	}
	size, column, style := sharedPrefix(s.input, input)
	s.pen.moveTo(len(s.pinned), column)
	s.pen.writeStyled(style + input[size:])
	s.pen.column += cellsOf(input[size:])
	if cellsOf(s.input[size:]) > 0 {
		s.pen.write(eraseRowEnd)
	}
	s.input = input
}
