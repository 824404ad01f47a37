package display

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/event"
	"catacomb/internal/text"
)

// drawSheet goes under the heading, for a hero with a calling. With that and
// the input line, it keeps to half of the window.
func (p panel) drawSheet() {
	first := len(p.rows)
	most := max(2, p.height/2-2)
	switch {
	case len(p.Enemies) > 0: // nobody walks in a fight, so the intents have the map's room
		p.drawFight(most)
	case isRealm(p.Status) && p.isCompact():
		p.drawCompactRealm(most)
	case isRealm(p.Status):
		p.drawRealm(most)
	case p.isCompact():
		p.drawVitals()
		p.drawStanding()
		p.drawNotes(p.width, 1)
		p.drawPack()
	default:
		p.drawDelving(most)
	}
	p.keep(first + most)
	for row := first; row < len(p.rows); row++ {
		p.clip(row, p.width, p.more)
	}
}

func (p panel) drawDelving(most int) {
	chart := p.aside()
	facts := p.aside()
	defer chart.giveBack()
	defer facts.giveBack()
	if p.Map == nil || p.height < mapHeight {
		facts.drawDelvingFacts(p.width-1, most)
		p.pasteAll(facts.page, 1)
		return
	}
	chart.drawNumberedMap(most)
	facts.drawDelvingFacts(p.width-chart.rows[0].cells-len(" | "), most)
	p.drawSideBySide(chart.page, facts.page)
}

// drawDelvingFacts puts last what can best be spared.
func (p panel) drawDelvingFacts(width, most int) {
	p.drawHealth(fullBar)
	p.putLabel("Breath")
	p.putBreath()
	p.putFigures()
	p.endRow()
	p.drawStanding()

	last := p.aside()
	defer last.giveBack()
	last.drawPack()
	last.drawGear("Wears", true)
	last.drawLegend(width)
	p.drawNotes(width, min(3, max(1, most-len(p.rows)-len(last.rows))))
	p.pasteAll(last.page, 0)
	p.drawKeys()
}

// drawVitals is health, breath and gold in one row. A realm's coins go with its level, in another.
func (p panel) drawVitals() {
	if p.isCompact() {
		p.putHealth(4)
		p.put(quiet, " Breath ")
		p.putPips()
	} else {
		p.putLabel("Health")
		p.putHealth(fullBar)
		p.put(quiet, "   Breath ")
		p.putBreath()
	}
	if !isRealm(p.Status) {
		p.putFigures()
	}
	p.endRow()
}

func (p panel) putPips() {
	p.repeat(omen, p.pip, p.Sheet.Breath)
	p.repeat(quiet, p.spent, p.Sheet.MaxBreath-p.Sheet.Breath)
}

func (p panel) putBreath() {
	p.putPips()
	p.gap(1)
	p.putFraction(p.Sheet.Breath, p.Sheet.MaxBreath)
	p.gap(2)
}

// putFigures shows the facts that share a row.
func (p panel) putFigures() {
	for _, fact := range p.Facts {
		if !fact.Apart {
			p.put(quiet, " ", fact.Label, " ")
			p.put(fact.Tone, fact.Value)
		}
	}
}

// drawStanding gives a row to each other fact, and one to the party.
func (p panel) drawStanding() {
	p.drawFactsApart()
	for _, friend := range p.Friends {
		p.putItem("Party", omen, friend.Name, " ")
		if friend.Health == 0 {
			p.put(omen, "fallen")
		} else {
			p.putNumber(omen, friend.Health)
		}
		if friend.Place != "here" {
			p.put(omen, " ", friend.Place)
		}
		if friend.Away {
			p.put(omen, " (away)")
		}
	}
	p.finishRow()
}

func (p panel) drawPack() {
	if !p.drawGear("Pack", false) {
		p.putItem("Pack", quiet, "empty")
		p.endRow()
	}
}

// drawGear is one row, or none if there is nothing to list.
func (p panel) drawGear(label string, worn bool) (drawn bool) {
	for i := range p.Sheet.Gear {
		if item := &p.Sheet.Gear[i]; item.Worn == worn {
			p.putItem(label, plain, item.Name)
			drawn = true
		}
	}
	p.finishRow()
	return drawn
}

// drawNotes shows what was smelt in other rooms, the nearest first, in at most so many rows.
func (p panel) drawNotes(width, most int) {
	if p.Map == nil {
		return
	}
	cells := p.Map.Cells
	cols := p.Map.Cols
	here := p.here()
	steps := func(i int) int {
		down := i/cols - here/cols
		right := i%cols - here%cols
		return max(down, -down) + max(right, -right)
	}
	rooms := make([]int, 0, 16)
	for i := range cells {
		if p.Map.Label(i) != "" && i != here {
			rooms = append(rooms, i)
		}
	}
	slices.SortStableFunc(rooms, func(a, b int) int { return cmp.Compare(steps(a), steps(b)) })
	first := len(p.rows)
	label := "Noted"
	for _, i := range rooms {
		row := strconv.Itoa(i / cols)
		col := strconv.Itoa(i % cols)
		if p.flow(len(row)+len(col)+len(", ")+text.Width(p.Map.Label(i)), width) {
			p.putLabel(label)
			label = ""
		}
		p.put(quiet, row, ",", col)
		p.put(plain, " ", p.Map.Label(i))
	}
	p.finishRow()
	p.keep(first + most)
}

// drawLegend explains the marks that are on the map.
func (p panel) drawLegend(width int) {
	if p.Map == nil || p.height < mapHeight {
		return
	}
	for _, mark := range event.Marks {
		if slices.ContainsFunc(p.Map.Cells, func(c event.Cell) bool { return c.Mark == mark }) {
			p.flow(len("+ ")+len(mark.String()), width)
			p.put(markTones[mark], mark.Glyph())
			p.put(quiet, " ", mark.String())
		}
	}
	p.finishRow()
}
