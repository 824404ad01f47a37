package display

import (
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// Glyphs are what a panel is drawn with.
type glyphs struct {
	rule, full, empty, dot                  string
	unseen, floor, across, upright, divider string
	pip, spent, more                        string
	falling, rising, crossing, up, down     string
}

var (
	unicodeGlyphs = &glyphs{"─", "█", "░", "·", "·", "□", "─", "│", "│", "●", "○", "…", "╲", "╱", "╳", "↑", "↓"}
	asciiGlyphs   = &glyphs{"-", "#", ".", "-", ".", "o", "-", "|", "|", "*", "-", "~", `\`, "/", "X", "^", "v"}
)

// A panel draws the rows that are pinned above the input line. Every colour in it
// repeats something that a word, a number or a shape also says.
//
// A method whose name starts with put adds to the row being drawn. One that starts with draw adds whole rows.
type panel struct {
	*game.Status
	*page
	*glyphs
	width, height int // of the window, less its last column
	walking       bool
}

// The smallest window with a label for everything, and with a map beside that.
const (
	roomyWidth, roomyHeight = 55, 16
	mapHeight               = 20
)

func (p panel) isCompact() bool { return p.width < roomyWidth || p.height < roomyHeight }

// aside returns the same panel on a page of its own, which the caller gives back.
func (p panel) aside() panel {
	p.page = borrowPage(p.colours)
	return p
}

func (p panel) draw() {
	p.drawHeading()
	switch {
	case p.Sheet != nil:
		p.drawSheet()
	case p.isCompact():
		p.drawCompact()
	default:
		p.drawRoomy()
	}
	if len(p.Waiting) > 0 {
		p.put(quiet, " Waiting (stop forgets): ")
		p.putList(plain, p.Waiting)
		p.endRow()
	}
}

// ruleWidth ends the heading where the facts end. A terminal that rewraps would
// keep a scrap of a longer one each time that its window narrowed.
const ruleWidth = 66

func (p panel) drawHeading() {
	p.repeat(quiet, p.rule, 2)
	p.gap(1)
	p.put(strong, p.Hero)
	p.putSpaced(p.dot)
	p.put(quiet, p.Game.String())
	if p.RoomName != "" {
		p.putSpaced(p.dot)
		p.put(quiet, p.RoomName)
	}
	p.gap(1)
	p.repeat(quiet, p.rule, min(p.width, ruleWidth)-p.open.cells)
	p.endRow()
}

func (p panel) drawRoomy() {
	chart := p.aside()
	facts := p.aside()
	defer chart.giveBack()
	defer facts.giveBack()
	facts.drawFacts()
	if p.Map == nil || p.height < mapHeight {
		p.pasteAll(facts.page, 1)
		return
	}
	chart.drawMap((p.height-10)/2, false)
	for len(facts.rows) < len(chart.rows)-1 {
		facts.endRow()
	}
	if len(facts.rows) < len(chart.rows) {
		facts.drawKeys()
	}
	p.drawSideBySide(chart.page, facts.page)
}

// drawSideBySide takes a chart whose rows are of equal width.
func (p panel) drawSideBySide(chart, facts *page) {
	for i := range max(len(chart.rows), len(facts.rows)) {
		p.paste(chart, i)
		p.padTo(chart.rows[0].cells)
		p.putSpaced(p.divider)
		p.paste(facts, i)
		p.endRow()
	}
}

const fullBar = 16 // cells

// drawFacts gives a row to health, one to most facts together, and one each to the rest.
func (p panel) drawFacts() {
	const figureCells = 6
	if !p.Safe {
		p.drawHealth(fullBar)
	}
	next := 0
	for i := range p.Facts {
		if fact := &p.Facts[i]; !fact.Apart {
			p.padTo(next)
			start := p.open.cells + max(labelWidth, text.Width(fact.Label))
			p.putFact(fact)
			next = max(p.open.cells+1, start+figureCells)
		}
	}
	p.finishRow()
	p.drawFactsApart()
	p.putLabel("Here")
	p.putCompany()
	p.endRow()
	for i := range p.Enemies {
		p.putLabel("Enemy")
		p.drawEnemy(&p.Enemies[i], fullBar, 2)
	}
}

func (p panel) drawFactsApart() {
	for i := range p.Facts {
		if p.Facts[i].Apart {
			p.putFact(&p.Facts[i])
			p.endRow()
		}
	}
}

func (p panel) drawCompact() {
	const barCells = 6
	if !p.Safe {
		p.putHealth(barCells)
	}
	for _, fact := range p.Facts {
		if fact.Figure && !fact.Apart {
			p.put(quiet, " ", fact.Label, " ")
			p.put(fact.Tone, fact.Value)
		}
	}
	p.finishRow()
	for _, fact := range p.Facts {
		if fact.Figure && fact.Apart {
			p.put(quiet, fact.Label, " ")
			p.put(fact.Tone, fact.Value, " ")
		}
	}
	p.put(quiet, "Here ")
	p.putCompany()
	p.endRow()
	if len(p.Enemies) > 0 {
		p.drawEnemy(&p.Enemies[0], barCells, 1)
	}
}

func (p panel) drawEnemy(enemy *game.FighterView, barCells, gap int) {
	p.putBar(enemy.Health, enemy.MaxHealth, barCells, harm)
	p.gap(gap)
	if enemy.Number > 0 {
		p.putNumber(plain, enemy.Number)
		p.put(plain, ". ")
	}
	p.put(plain, enemy.Name)
	p.endRow()
}

func (p panel) drawHealth(barCells int) {
	p.putLabel("Health")
	p.putHealth(barCells)
	p.endRow()
}

func (p panel) drawKeys() {
	keys := "Shift+arrows walk"
	tab := "Tab: arrows alone"
	if p.walking {
		keys = "Arrows walk"
		tab = "Tab: back to typing"
	}
	p.put(quiet, keys)
	p.putSpaced(p.dot)
	p.put(quiet, tab)
	p.endRow()
}
