package display

import (
	"cmp"
	"iter"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"catacomb/internal/game"
	"catacomb/internal/text"
	"catacomb/internal/wire"
)

// Preferences are a player's choices, which outrank what their client says of itself.
type Preferences struct {
	Reader  bool
	Colour  string // on or off; empty follows the client
	Width   int    // 0 follows the client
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
	if p.Width != 0 {
		client.width = min(p.Width, cmp.Or(client.width, p.Width))
	} else if p.Reader {
		client.width = 0 // a reader pauses at each line's end
	}
	client.ascii = client.ascii || p.ASCII
	return client
}

// rows yields a message wrapped and painted.
func (l look) rows(m *wire.Message) iter.Seq[string] {
	return func(yield func(string) bool) {
		words, base, headings := m.Text(), toneOf(m.Event, m.View), 0
		switch e := m.Event.(type) {
		case game.RoomView:
			words, headings = l.reflow(words, e.Description), 1
			if e.Familiar {
				headings = 2
			}
		case game.Turn:
			base, headings = plain, 1
		case game.Passage:
			words = l.reflow(words, e.Description)
		}
		if l.ascii {
			words = toASCII(words)
		}
		for line := range strings.SplitSeq(words, "\n") {
			t := base
			if headings--; headings == 0 {
				t = strong
			}
			if l.width == 0 || len(line) <= l.width { // no character has more cells than bytes
				if !yield(l.paint(t, line)) {
					return
				}
				continue
			}
			for row := range text.Wrap(line, l.width) {
				if !yield(l.paint(t, row)) {
					return
				}
			}
		}
	}
}

// reflow joins the lines of prose that its builder broke for a wider window.
// Blank and indented lines are deliberate, and stay.
func (l look) reflow(words, prose string) string {
	tooWide := false
	for line := range strings.SplitSeq(prose, "\n") {
		tooWide = tooWide || l.width > 0 && len(line) > l.width
	}
	if !tooWide {
		return words
	}
	var joined strings.Builder
	joined.WriteString(strings.TrimSuffix(words, prose))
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
