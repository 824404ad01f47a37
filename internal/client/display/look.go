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
	Reader  bool
	Colour  string // on or off; empty follows the client
	Width   int    // 0 follows the client, and less leaves lines whole
	ASCII   bool
	NoPanel bool
}

// A look is how text is set for one client.
type look struct {
	*palette
	width int  // 0 leaves lines whole
	ascii bool // letters beyond it are folded
}

func (p Preferences) apply(client look) look {
	switch {
	case p.Colour == "on":
		client.palette = cmp.Or(client.palette, basic)
	case p.Colour == "off", p.Reader:
		client.palette = nil
	}
	if p.Width > 0 {
		client.width = min(p.Width, cmp.Or(client.width, p.Width))
	} else if p.Reader || p.Width < 0 {
		client.width = 0 // a reader pauses at each line's end
	}
	client.ascii = client.ascii || p.ASCII
	return client
}

// rows yields a message wrapped, each row after the SGR sequence that it is to be shown in, if any.
func (l look) rows(m *wire.Message, indent string) iter.Seq2[string, string] {
	if l.width > 0 {
		l.width = max(1, l.width-len(indent))
	}
	return func(yield func(style, row string) bool) {
		base := m.Tone()
		blocks := m.Blocks()
		if blocks == nil {
			l.set(m.Text(), indent, base, yield)
		}
		for i := range blocks {
			words := blocks[i].Text
			t := base
			switch kind := blocks[i].Kind; {
			case kind == event.HeadingBlock && base == plain:
				t = strong
			case kind == event.ProseBlock:
				words = l.reflow(words)
			}
			if !l.set(words, indent, t, yield) {
				return
			}
		}
	}
}

// set yields the rows of some text, and reports whether more are wanted.
func (l look) set(words, indent string, t tone, yield func(style, row string) bool) bool {
	if l.ascii {
		words = toASCII(words)
	}
	for line := range strings.SplitSeq(words, "\n") {
		if l.width == 0 || len(line) <= l.width { // no character has more cells than bytes
			if !yield(l.style(t, line), indent+line) {
				return false
			}
			continue
		}
		for row := range text.Wrap(line, l.width) {
			if !yield(l.style(t, row), indent+row) {
				return false
			}
		}
	}
	return true
}

// reflow joins the lines of prose that its builder broke for a wider window.
// Blank and indented lines are deliberate, and stay.
func (l look) reflow(prose string) string {
	tooWide := false
	for line := range strings.SplitSeq(prose, "\n") {
		tooWide = tooWide || l.width > 0 && len(line) > l.width
	}
	if !tooWide {
		return prose
	}
	var joined strings.Builder
	joined.Grow(len(prose))
	lines := strings.Split(prose, "\n")
	for i, line := range lines {
		switch {
		case i == 0:
		case line == "" || lines[i-1] == "" || line[0] == ' ':
			joined.WriteByte('\n')
		default:
			joined.WriteByte(' ')
		}
		joined.WriteString(line)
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
