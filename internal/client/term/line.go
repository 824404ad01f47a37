package term

import (
	"slices"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"catacomb/internal/text"
)

const (
	// idleLineBytes is the largest buffer kept from one line to the next.
	idleLineBytes = 128

	// graphemeReach is how far a cursor key looks for a grapheme boundary, so
	// that its cost does not grow with the line. It is a multiple of a flag's
	// eight bytes, which keeps a run of flags in step.
	graphemeReach = 128
)

// line is the text being typed.
type line struct {
	// text is valid UTF-8 with no control characters, and has at most text.MaxLine bytes.
	text []byte
	// cursor is the byte offset of a rune in the text, or the length of the text.
	cursor int
	// scroll is how many cells are out of view to the left.
	scroll int

	// tooLong means that some input was dropped, so the rest must not run. It stays set until the line is emptied.
	tooLong bool
	// concealed means that some of the text is secret. It stays set until the line is emptied.
	concealed bool
}

func (l *line) empty() bool { return len(l.text) == 0 && !l.tooLong }

func (l *line) reset() {
	if cap(l.text) > idleLineBytes {
		l.text = nil
	}
	*l = line{text: l.text[:0]}
}

// set replaces the text and puts the cursor at its end.
func (l *line) set(s string) {
	l.reset()
	l.insert([]byte(s))
}

// insert adds as many of p's runes as fit, at the cursor.
func (l *line) insert(p []byte) {
	if room := text.MaxLine - len(l.text); len(p) > room {
		l.tooLong = true
		p = p[:runeStart(p, room)]
	}
	l.text = slices.Insert(l.text, l.cursor, p...)
	l.cursor += len(p)
}

// garbled stands in the line for bytes that are not UTF-8, so that they can be seen and erased.
const garbled = string(utf8.RuneError)

func (l *line) insertGarbled() { l.insert([]byte(garbled)) }

// transpose swaps the two graphemes around the cursor, or the last two.
func (l *line) transpose() {
	if l.cursor == len(l.text) {
		l.cursor = l.previousGrapheme()
	}
	start := l.previousGrapheme()
	middle := l.cursor
	end := l.nextGrapheme()
	copy(l.text[start:], slices.Concat(l.text[middle:end], l.text[start:middle]))
	l.cursor = end
}

// deleteTo removes the text between the cursor and an offset on either side.
func (l *line) deleteTo(offset int) {
	from := min(l.cursor, offset)
	to := max(l.cursor, offset)
	l.text = slices.Delete(l.text, from, to)
	l.cursor = from
	if len(l.text) == 0 {
		l.reset()
	}
}

func (l *line) previousGrapheme() int {
	if l.cursor == 0 {
		return 0
	}
	if i := l.cursor - 1; i == 0 || printable(l.text[i]) && printable(l.text[i-1]) {
		return i
	}
	start := runeStart(l.text, max(0, l.cursor-graphemeReach))
	for {
		grapheme, rest, _, _ := uniseg.FirstGraphemeCluster(l.text[start:l.cursor], -1)
		if len(rest) == 0 {
			return start
		}
		start += len(grapheme)
	}
}

func (l *line) nextGrapheme() int {
	end := runeStart(l.text, min(len(l.text), l.cursor+graphemeReach))
	grapheme, _, _, _ := uniseg.FirstGraphemeCluster(l.text[l.cursor:end], -1)
	return l.cursor + len(grapheme)
}

func (l *line) previousWord() int {
	i := l.cursor
	for i > 0 && l.text[i-1] == ' ' {
		i--
	}
	for i > 0 && l.text[i-1] != ' ' {
		i--
	}
	return i
}

func (l *line) nextWord() int {
	i := l.cursor
	for i < len(l.text) && l.text[i] == ' ' {
		i++
	}
	for i < len(l.text) && l.text[i] != ' ' {
		i++
	}
	return i
}

// runeStart moves an offset in p back to the nearest rune boundary.
func runeStart(p []byte, offset int) int {
	for 0 < offset && offset < len(p) && !utf8.RuneStart(p[offset]) {
		offset--
	}
	return offset
}

// view returns the graphemes around the cursor that fit in width cells, and the
// cursor's cell among them. It scrolls half a row at a time, so that most
// keystrokes leave the rest of the row as it was.
func (l *line) view(width int) (visible string, cursor int) {
	s := string(l.text)
	cursor = cellsBefore(s, l.cursor)
	if cursor < width && cellsOf(s) < width {
		l.scroll = 0
	} else if cursor <= l.scroll || cursor >= l.scroll+width {
		l.scroll = max(0, cursor-width/2)
	}

	for skipped := 0; skipped < l.scroll; {
		glyph, cells := firstGlyph(s)
		s = s[len(glyph):]
		skipped += cells
		cursor -= cells
	}
	return Cut(s, width), cursor
}
