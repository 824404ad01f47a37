package display

import (
	"catacomb/internal/game"
	"catacomb/internal/text"
)

// A panel lays out the rows that are pinned above the input line. It decides what fits in the window, and leaves the
// drawing of each part to heroView, roomView, enemyView, gridMap and areaMap.
//
// Every colour in a panel repeats something that a word, a number or a shape also says.
type panel struct {
	painter
	status *game.Status
	// width does not count the window's last column, which stays empty.
	width      int
	height     int
	arrowsWalk bool
}

const (
	// A window that is smaller than this gets the compact layout, which drops most labels.
	minFullWidth  = 55
	minFullHeight = 16
	// minMapHeight is the height of the shortest window that has a grid map beside the facts.
	minMapHeight = 20
	// maxHeadingWidth ends the heading where the facts end. A terminal that rewraps its lines would
	// keep a piece of a longer heading each time that its window narrowed.
	maxHeadingWidth = 66
	// fullBarCells is the width of a bar where there is plenty of room.
	fullBarCells = 16
)

func (p panel) isCompact() bool    { return p.width < minFullWidth || p.height < minFullHeight }
func (p panel) showsMap() bool     { return p.status.Map != nil && p.height >= minMapHeight }
func (p panel) hero() heroView     { return heroView{p.painter, p.status} }
func (p panel) room() roomView     { return roomView{p.painter, p.status} }
func (p panel) gridMap() gridMap   { return gridMap{p.painter, p.status.Map} }
func (p panel) areaMap() areaMap   { return areaMap{p.painter, p.status.Map} }
func (p panel) enemies() enemyView { return enemyView{p.painter, p.status.Enemies, p.width} }

// values returns a flow of that width, which may add that many rows.
func (p panel) values(width, spareRows int) valueFlow { return valueFlow{p.painter, width, spareRows} }

// offscreen returns a copy of the panel that draws into a buffer of its own. The caller must release it.
func (p panel) offscreen() panel {
	p.rowBuffer = borrowRowBuffer(p.colours)
	return p
}

func (p panel) draw() {
	p.drawHeading()
	switch {
	case p.status.Sheet != nil:
		p.drawWithSheet()
	case p.isCompact():
		p.drawCompact()
	default:
		p.drawFull()
	}
	if len(p.status.Waiting) > 0 {
		p.put(quiet, " ", p.words.waiting, " ")
		p.putList(plain, p.status.Waiting)
		p.endRow()
	}
}

func (p panel) drawHeading() {
	p.repeat(quiet, p.glyphs.rule, 2)
	p.gap(1)
	p.put(strong, p.status.Hero)
	p.putSpaced(p.glyphs.dot)
	p.put(quiet, p.status.Game.String())
	if p.status.RoomName != "" {
		p.putSpaced(p.glyphs.dot)
		p.put(quiet, p.status.RoomName)
	}
	p.gap(1)
	p.repeat(quiet, p.glyphs.rule, min(p.width, maxHeadingWidth)-p.current.cells)
	p.endRow()
}

// drawFull is the layout for a hero who has no character sheet, in a window with room for every label.
func (p panel) drawFull() {
	facts := p.offscreen()
	defer facts.release()
	facts.drawFacts()
	if !p.showsMap() {
		p.pasteAll(facts.rowBuffer, 1)
		return
	}
	grid := p.offscreen()
	defer grid.release()
	grid.gridMap().draw((p.height - 10) / 2)
	for len(facts.rows) < len(grid.rows)-1 {
		facts.endRow()
	}
	if len(facts.rows) < len(grid.rows) {
		facts.drawKeyHelp()
	}
	p.drawSideBySide(grid.rowBuffer, facts.rowBuffer)
}

// drawFacts draws everything in the full layout but the map.
func (p panel) drawFacts() {
	const minValueCells = 6
	if p.status.HasHealth() {
		p.hero().drawHealth(fullBarCells)
	}
	nextColumn := 0
	for i := range p.status.Facts {
		fact := &p.status.Facts[i]
		if fact.Apart {
			continue
		}
		p.padTo(nextColumn)
		valueColumn := p.current.cells + max(labelWidth, text.Width(fact.Label))
		p.putFact(fact)
		nextColumn = max(p.current.cells+1, valueColumn+minValueCells)
	}
	p.endRowIfStarted()
	p.hero().drawOwnRowFacts()
	p.putLabel(p.words.here)
	p.room().putOtherHeroes()
	p.endRow()
	for i := range p.status.Enemies {
		p.putLabel(p.words.enemy)
		p.enemies().drawBarAndName(i, fullBarCells, 2)
	}
}

// drawCompact is the layout for a hero who has no character sheet, in a small window.
func (p panel) drawCompact() {
	const barCells = 6
	if p.status.HasHealth() {
		p.hero().putHealth(barCells)
	}
	for _, fact := range p.status.Facts {
		if fact.Figure && !fact.Apart {
			p.put(quiet, " ", fact.Label, " ")
			p.put(fact.Tone, fact.Value)
		}
	}
	p.endRowIfStarted()
	for _, fact := range p.status.Facts {
		if fact.Figure && fact.Apart {
			p.put(quiet, fact.Label, " ")
			p.put(fact.Tone, fact.Value, " ")
		}
	}
	p.put(quiet, p.words.here, " ")
	p.room().putOtherHeroes()
	p.endRow()
	if len(p.status.Enemies) > 0 {
		p.enemies().drawBarAndName(0, barCells, 1)
	}
}

func (p panel) drawKeyHelp() {
	arrows := p.words.shiftArrowsWalk
	tab := p.words.tabToWalk
	if p.arrowsWalk {
		arrows = p.words.arrowsWalk
		tab = p.words.tabToType
	}
	p.put(quiet, arrows)
	p.putSpaced(p.glyphs.dot)
	p.put(quiet, tab)
	p.endRow()
}
