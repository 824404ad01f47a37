package display

// drawWithSheet chooses a layout for a hero who has a character sheet.
// Together with the heading and the input line, it keeps to half of the window.
func (p panel) drawWithSheet() {
	firstRow := len(p.rows)
	maxRows := max(2, p.height/2-2)
	switch {
	case len(p.status.Enemies) > 0:
		p.drawFight(maxRows)
	case p.hasPassages() && p.isCompact():
		p.drawCompactArea(maxRows)
	case p.hasPassages():
		p.drawArea(maxRows)
	case p.isCompact():
		p.drawCompactGrid()
	default:
		p.drawGrid(maxRows)
	}
	p.keepRows(firstRow + maxRows)
	for row := firstRow; row < len(p.rows); row++ {
		p.clip(row, p.width, p.glyphs.ellipsis)
	}
}

// drawFight shows every enemy, and above them as much else as fits. It has no map, since nobody walks in a fight.
func (p panel) drawFight(maxRows int) {
	below := p.offscreen()
	defer below.release()
	if p.isCompact() || len(p.status.Enemies) >= maxRows {
		below.enemies().drawBrief(maxRows - 1)
	} else {
		below.enemies().drawTable()
	}

	above := p.offscreen()
	defer above.release()
	hero := above.hero()
	above.drawVitals(maxRows - len(below.rows))
	hero.drawOwnRowFacts()
	hero.drawParty()
	hero.drawPack()
	above.keepRows(max(1, maxRows-len(below.rows)))

	margin := 1
	if p.isCompact() {
		margin = 0
	}
	p.pasteAll(above.rowBuffer, margin)
	p.pasteAll(below.rowBuffer, 0)
}

// drawVitals sums up the hero in one row, or in two if they have experience. It goes on up to maxRows if their values need that.
func (p panel) drawVitals(maxRows int) {
	s := p.status
	hero := p.hero()
	width := p.width - 1
	gap := 3
	switch {
	case p.isCompact():
		width = p.width
		gap = 1
		if s.HasHealth() {
			hero.putHealth(4)
		}
	case s.HasHealth():
		p.putLabel(p.words.health)
		hero.putHealth(fullBarCells)
	}
	values := p.values(width, maxRows-1)
	if s.HasExperience() {
		values.spareRows--
	}
	values.putGauges(s.Sheet.Gauges, p.isCompact())
	if s.HasExperience() {
		gap = 1
		p.endRowIfStarted()
		p.put(quiet, p.words.level, " ")
		p.putNumber(plain, s.Sheet.Level)
		p.gap(1)
		hero.putExperience(0)
	}
	if p.hasPassages() {
		values.putMoney(s, gap)
		values.putFacts(s, gap)
	} else {
		p.putGridFacts(gap)
	}
	p.endRowIfStarted()
}

// putGridFacts adds the facts that do not ask for a row of their own, in a game whose facts are few.
func (p panel) putGridFacts(gap int) {
	for i := range p.status.Facts {
		if fact := &p.status.Facts[i]; !fact.Apart {
			p.gap(gap)
			p.put(quiet, fact.Label, " ")
			p.put(fact.Tone, fact.Value)
			gap = 1
		}
	}
}

func (p panel) hasPassages() bool { return p.status.Map != nil && p.status.Map.Passages }

// drawArea puts a map of the passages nearby beside the facts.
func (p panel) drawArea(maxRows int) {
	const minWidthForWholeMap = 76
	mapCols := p.status.Map.Cols
	barCells := fullBarCells
	if p.width < minWidthForWholeMap {
		mapCols = 3
		barCells = fullBarCells / 2
	}
	passages := p.offscreen()
	defer passages.release()
	passages.areaMap().draw(maxRows, mapCols)

	facts := p.offscreen()
	defer facts.release()
	facts.drawAreaFacts(p.width-passages.rows[0].cells-len(" | "), maxRows, barCells)
	facts.keepRows(maxRows)
	p.drawSideBySide(passages.rowBuffer, facts.rowBuffer)
}

// drawAreaFacts always keeps two rows for what is in the room and for its exits. The gauges and the facts share the others.
func (p panel) drawAreaFacts(width, maxRows, barCells int) {
	const gap = 3
	s := p.status
	hero := p.hero()
	room := p.room()
	lastRow := maxRows - 2
	hero.drawHealth(barCells)
	gauges := p.values(width, (lastRow-len(p.rows)-2)/2)
	gauges.putGauges(s.Sheet.Gauges, false)
	gauges.putMoney(s, gap)
	p.endRowIfStarted()
	hero.drawLevel(barCells)
	facts := p.values(width, lastRow-len(p.rows)-1)
	facts.putFacts(s, gap)
	p.endRowIfStarted()
	room.drawContents()
	room.drawExits()
	hero.drawOwnRowFacts()
	hero.drawParty()
	room.drawWares()
	hero.drawPack()
	room.drawAreaName()
	p.drawKeyHelp()
}

// drawCompactArea puts the map last, and only if there are rows left for it.
func (p panel) drawCompactArea(maxRows int) {
	const minMapRows = 5
	firstRow := len(p.rows)
	hero := p.hero()
	p.drawVitals(maxRows - 2)
	p.room().drawContents()
	p.room().drawExits()
	hero.drawOwnRowFacts()
	hero.drawParty()
	spareRows := maxRows - (len(p.rows) - firstRow)
	if spareRows >= minMapRows {
		p.areaMap().draw(spareRows, p.status.Map.Cols)
	}
}

// drawGrid puts a numbered grid beside the facts, if the window is tall enough for one.
func (p panel) drawGrid(maxRows int) {
	facts := p.offscreen()
	defer facts.release()
	if !p.showsMap() {
		facts.drawGridFacts(p.width-1, maxRows)
		p.pasteAll(facts.rowBuffer, 1)
		return
	}
	grid := p.offscreen()
	defer grid.release()
	grid.gridMap().drawNumbered(maxRows)
	facts.drawGridFacts(p.width-grid.rows[0].cells-len(" | "), maxRows)
	p.drawSideBySide(grid.rowBuffer, facts.rowBuffer)
}

// drawGridFacts puts the least important rows last, since a short window cuts those off.
func (p panel) drawGridFacts(width, maxRows int) {
	const maxNoteRows = 3
	hero := p.hero()
	hero.drawHealth(fullBarCells)
	values := p.values(width, 0)
	values.putGauges(p.status.Sheet.Gauges, false)
	p.putGridFacts(3)
	p.endRow()
	hero.drawOwnRowFacts()
	hero.drawParty()

	// The rows below the notes are drawn first, so that the notes know how many rows are left.
	below := p.offscreen()
	defer below.release()
	below.hero().drawPack()
	below.hero().drawWorn()
	if p.showsMap() {
		below.gridMap().drawLegend(width)
	}
	spareRows := maxRows - len(p.rows) - len(below.rows)
	p.gridMap().drawNotes(width, min(maxNoteRows, max(1, spareRows)))
	p.pasteAll(below.rowBuffer, 0)
	p.drawKeyHelp()
}

func (p panel) drawCompactGrid() {
	hero := p.hero()
	p.drawVitals(1)
	hero.drawOwnRowFacts()
	hero.drawParty()
	p.gridMap().drawNotes(p.width, 1)
	hero.drawPack()
}
