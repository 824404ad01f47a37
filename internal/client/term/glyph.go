package term

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// printable reports whether b is ASCII that fills one cell.
func printable(b byte) bool { return ' ' <= b && b < del }

// typeable reports whether r is safe to echo: it neither controls the terminal
// nor reorders or breaks the row.
func typeable(r rune) bool {
	return r != utf8.RuneError && !unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// simpleSize returns the bytes in the first character of s, if that is ASCII or
// one that panels are drawn with, and otherwise 0. These fill one cell and never
// join each other, which spares the Unicode tables.
func simpleSize(s string) int {
	if printable(s[0]) {
		return 1
	}
	if r, size := utf8.DecodeRuneInString(s); r == '·' || '─' <= r && r <= '□' {
		return size
	}
	return 0
}

// firstGlyph returns the grapheme or SGR sequence that s starts with, and the
// cells it fills. s must not be empty.
func firstGlyph(s string) (glyph string, cells int) {
	if n := simpleSize(s); n > 0 {
		nothingJoins := n == len(s) || s[n] < utf8.RuneSelf || simpleSize(s[n:]) > 0
		if nothingJoins {
			return s[:n], 1
		}
	}
	if s[0] == esc {
		if end := strings.IndexByte(s, 'm'); end >= 0 {
			return s[:end+1], 0
		}
	}
	glyph, _, cells, _ = uniseg.FirstGraphemeClusterInString(s, -1)
	return glyph, cells
}

// cellsOf returns the width of a row that may hold SGR.
func cellsOf(s string) int { return cellsBefore(s, len(s)) }

// cellsBefore returns the width of the glyphs that start before a byte offset.
func cellsBefore(s string, offset int) (total int) {
	for i := 0; i < offset; {
		glyph, cells := firstGlyph(s[i:])
		i += len(glyph)
		total += cells
	}
	return total
}

// Cut returns the leading glyphs of s that fit in width cells.
func Cut(s string, width int) string {
	for i := 0; i < len(s); {
		glyph, cells := firstGlyph(s[i:])
		if cells > width {
			return s[:i]
		}
		i += len(glyph)
		width -= cells
	}
	return s
}

// CutBytes is like Cut. It reads only a few bytes at a time, which Go can turn into a string without allocating.
func CutBytes(text []byte, width int) []byte {
	const window = 32
	for i := 0; i < len(text); {
		glyph, cells := firstGlyph(string(text[i:min(i+window, len(text))]))
		if len(glyph) > window-utf8.UTFMax {
			// The glyph may go on past the window.
			return text[:i+len(Cut(string(text[i:]), width))]
		}
		if cells > width {
			return text[:i]
		}
		i += len(glyph)
		width -= cells
	}
	return text
}

// sharedPrefix measures the whole glyphs that a and b both start with. style is
// the SGR in force at the end of them.
func sharedPrefix(a, b string) (size, cells int, style string) {
	for size < len(a) && size < len(b) {
		glyph, width := firstGlyph(a[size:])
		if other, _ := firstGlyph(b[size:]); glyph != other {
			break
		}
		if endsInReset(glyph) {
			style = ""
		} else if glyph[0] == esc {
			style += glyph
		}
		size += len(glyph)
		cells += width
	}
	return size, cells, style
}

func endsInReset(s string) bool {
	return strings.HasSuffix(s, resetStyle) || strings.HasSuffix(s, longResetStyle)
}
