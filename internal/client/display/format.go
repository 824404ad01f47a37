package display

import (
	"cmp"
	"iter"
	"strings"
	"unicode"
	"unsafe"

	"golang.org/x/text/unicode/norm"

	"catacomb/internal/client/scratch"
	"catacomb/internal/event"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Preferences are a player's choices, which outrank what their client says of itself.
type Preferences struct {
	Reader bool
	// Colour is "on" or "off", or empty to follow the client.
	Colour string
	// Width is where lines wrap. Zero follows the client, and a negative width turns wrapping off.
	Width   int
	ASCII   bool
	NoPanel bool
}

// A textFormat says how text is coloured, wrapped and encoded for one client.
type textFormat struct {
	*palette
	// width is where lines wrap, or 0 if they do not.
	width int
	// ascii replaces every character that is not ASCII.
	ascii bool
}

func (p Preferences) apply(client textFormat) textFormat {
	switch {
	case p.Colour == "on":
		client.palette = cmp.Or(client.palette, basicPalette)
	case p.Colour == "off", p.Reader:
		client.palette = nil
	}
	if p.Width > 0 {
		client.width = min(p.Width, cmp.Or(client.width, p.Width))
	} else if p.Reader || p.Width < 0 {
		// A screen reader pauses at the end of each line, so its lines are not wrapped.
		client.width = 0
	}
	client.ascii = client.ascii || p.ASCII
	return client
}

// rows yields the wrapped rows of a message. With each comes the SGR escape sequence that colours it, which may be empty.
// The rows leave room for an indent of that many cells. Each row is valid only until the next is yielded.
func (f textFormat) rows(m *wire.Message, indent int) iter.Seq2[string, string] {
	if f.width > 0 {
		f.width = max(1, f.width-indent)
	}
	return func(yield func(style, row string) bool) {
		base := m.Tone()
		blocks := m.BlocksIn(make([]event.Block, 0, 2))
		if blocks == nil {
			f.yieldRows(m.Text(), base, yield)
		}
		for i := range blocks {
			if !f.yieldBlock(&blocks[i], base, yield) {
				return
			}
		}
	}
}

func (f textFormat) yieldBlock(block *event.Block, base tone, yield func(style, row string) bool) bool {
	switch {
	case block.Kind == event.HeadingBlock && base == plain:
		return f.yieldRows(block.Text, strong, yield)
	case block.Kind == event.ProseBlock && f.isTooNarrowFor(block.Text):
		joined := appendReflowed(scratch.OrBorrow(nil), block.Text)
		defer scratch.Return(joined)
		//nolint:gosec // Nothing writes to the buffer while its rows are read, and a copy of each description is a lot of garbage.
		return f.yieldRows(unsafe.String(unsafe.SliceData(joined), len(joined)), base, yield)
	}
	return f.yieldRows(block.Text, base, yield)
}

// yieldRows yields the wrapped rows of some text, and reports whether the caller wants more.
func (f textFormat) yieldRows(words string, t tone, yield func(style, row string) bool) bool {
	if f.ascii {
		words = toASCII(words)
	}
	for line := range strings.SplitSeq(words, "\n") {
		// No character has more cells than bytes, so a line with few bytes needs no measuring.
		if f.width == 0 || len(line) <= f.width {
			if !yield(f.style(t, line), line) {
				return false
			}
			continue
		}
		for row := range text.Wrap(line, f.width) {
			if !yield(f.style(t, row), row) {
				return false
			}
		}
	}
	return true
}

func (f textFormat) isTooNarrowFor(prose string) bool {
	if f.width == 0 {
		return false
	}
	for line := range strings.SplitSeq(prose, "\n") {
		if len(line) > f.width {
			return true
		}
	}
	return false
}

// appendReflowed joins the lines of prose that its builder broke for a wider window. Blank and indented lines are deliberate, and stay.
func appendReflowed(joined []byte, prose string) []byte {
	isFirst := true
	previous := ""
	for line := range strings.SplitSeq(prose, "\n") {
		switch {
		case isFirst:
		case line == "" || previous == "" || line[0] == ' ':
			joined = append(joined, '\n')
		default:
			joined = append(joined, ' ')
		}
		joined = append(joined, line...)
		isFirst = false
		previous = line
	}
	return joined
}

// toASCII keeps the letter under an accent, and shows anything else as a question mark.
func toASCII(words string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r <= unicode.MaxASCII:
			return r
		case unicode.Is(unicode.Mn, r):
			return -1
		case unicode.Is(unicode.Quotation_Mark, r):
			return '\''
		case unicode.Is(unicode.Pd, r):
			return '-'
		}
		return '?'
	}, norm.NFKD.String(words))
}
