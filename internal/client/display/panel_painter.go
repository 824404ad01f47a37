package display

import "catacomb/internal/game"

// A glyphSet holds the characters that a panel is drawn with. Each fills one cell.
type glyphSet struct {
	rule, dot, divider, ellipsis           string
	barFull, barEmpty, pipFull, pipEmpty   string
	unseenRoom, seenRoom, up, down         string
	eastWest, northSouth                   string
	southEast, southWest, crossedDiagonals string
}

var (
	unicodeGlyphs = &glyphSet{
		rule: "─", dot: "·", divider: "│", ellipsis: "…",
		barFull: "█", barEmpty: "░", pipFull: "●", pipEmpty: "○",
		unseenRoom: "·", seenRoom: "□", up: "↑", down: "↓",
		eastWest: "─", northSouth: "│", southEast: "╲", southWest: "╱", crossedDiagonals: "╳",
	}
	asciiGlyphs = &glyphSet{
		rule: "-", dot: "-", divider: "|", ellipsis: "~",
		barFull: "#", barEmpty: ".", pipFull: "*", pipEmpty: "-",
		unseenRoom: ".", seenRoom: "o", up: "^", down: "v",
		eastWest: "-", northSouth: "|", southEast: `\`, southWest: "/", crossedDiagonals: "X",
	}
)

// A painter draws the small pieces that all parts of a panel share, such as labels, lists and bars.
//
// Here and in the types that embed a painter, a method whose name starts with put adds to the current row.
// A method whose name starts with draw adds whole rows.
type painter struct {
	*rowBuffer
	glyphs *glyphSet
	words  *panelWords
}

const labelWidth = 8

func (p painter) putLabel(word string) {
	start := p.current.cells
	p.put(quiet, word)
	p.gap(1)
	p.padTo(start + labelWidth)
}

func (p painter) putSpaced(glyph string) {
	p.gap(1)
	p.repeat(quiet, glyph, 1)
	p.gap(1)
}

func (p painter) putFact(fact *game.Fact) {
	p.putLabel(fact.Label)
	p.put(fact.Tone, fact.Value)
	if fact.Value != "" && fact.Note != "" {
		p.gap(1)
	}
	p.put(fact.Tone, fact.Note)
}

func (p painter) putList(t tone, items []string) {
	for i, item := range items {
		if i > 0 {
			p.put(t, ", ")
		}
		p.put(t, item)
	}
}

// putListEntry adds to a list that has a row to itself. The first entry follows the label, and the others follow a comma.
func (p painter) putListEntry(label string, t tone, words ...string) {
	if p.current.cells == 0 {
		p.putLabel(label)
	} else {
		p.put(plain, ", ")
	}
	p.put(t, words...)
}

// putBar adds a bar and its fraction, or the fraction alone if cells is 0.
// It rounds up, so that the bar of a fighter who is alive is never empty.
func (p painter) putBar(part, whole, cells int, t tone) {
	if cells > 0 {
		full := min(cells, max(0, part*cells+whole-1)/max(1, whole))
		p.repeat(t, p.glyphs.barFull, full)
		p.repeat(quiet, p.glyphs.barEmpty, cells-full)
		p.gap(1)
	}
	p.putFraction(part, whole)
}

func (p painter) putFraction(part, whole int) {
	p.putNumber(plain, part)
	p.put(plain, "/")
	p.putNumber(plain, whole)
}

// A tile is one cell of a drawing. The zero tile is blank.
type tile struct {
	tone  tone
	glyph string
}

func (p painter) putTile(t tile) {
	if t.glyph == "" {
		p.gap(1)
	} else {
		p.repeat(t.tone, t.glyph, 1)
	}
}

// drawSideBySide joins two buffers with a divider. All rows of the left one must have the same width.
func (p painter) drawSideBySide(left, right *rowBuffer) {
	for i := range max(len(left.rows), len(right.rows)) {
		p.paste(left, i)
		p.padTo(left.rows[0].cells)
		p.putSpaced(p.glyphs.divider)
		p.paste(right, i)
		p.endRow()
	}
}
