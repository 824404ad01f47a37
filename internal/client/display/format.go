package display

import (
	"cmp"
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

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
// The rows leave room for an indent of that many cells.
func (f textFormat) rows(m *wire.Message, indent int) iter.Seq2[string, string] {
	if f.width > 0 {
		f.width = max(1, f.width-indent)
	}
	return func(yield func(style, row string) bool) {
		base := m.Tone()
		blocks := m.Blocks()
		if blocks == nil {
			f.yieldRows(m.Text(), base, yield)
		}
		for i := range blocks {
			words := blocks[i].Text
			t := base
			switch kind := blocks[i].Kind; {
			case kind == event.HeadingBlock && base == plain:
				t = strong
			case kind == event.ProseBlock:
				words = f.reflow(words)
			}
			if !f.yieldRows(words, t, yield) {
				return
			}
		}
	}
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

// reflow joins the lines of prose that its builder broke for a wider window.
// Blank and indented lines are deliberate, and stay.
func (f textFormat) reflow(prose string) string {
	tooWide := false
	for line := range strings.SplitSeq(prose, "\n") {
		tooWide = tooWide || f.width > 0 && len(line) > f.width
	}
	if !tooWide {
		return prose
	}
	var joined strings.Builder
	joined.Grow(len(prose))
	isFirst := true
	previous := ""
	for line := range strings.SplitSeq(prose, "\n") {
		switch {
		case isFirst:
		case line == "" || previous == "" || line[0] == ' ':
			joined.WriteByte('\n')
		default:
			joined.WriteByte(' ')
		}
		joined.WriteString(line)
		isFirst = false
		previous = line
	}
	return joined.String()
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
