package display

import (
	"strconv"

	"catacomb/internal/game"
)

// wideWidth leaves room for the whole of a realm's chart beside the facts.
const wideWidth = 76

// drawRealm is for a hero who is not fighting.
func (p panel) drawRealm(most int) {
	cols := p.Map.Cols
	barCells := fullBar
	if p.width < wideWidth {
		cols = 3
		barCells = fullBar / 2
	}
	chart := p.aside()
	facts := p.aside()
	defer chart.giveBack()
	defer facts.giveBack()
	chart.drawPassages(most, cols)
	facts.drawRealmFacts(barCells)
	facts.keep(most)
	p.drawSideBySide(chart.page, facts.page)
}

// drawCompactRealm has its map last, if there are rows for it.
func (p panel) drawCompactRealm(most int) {
	const leastMap = 5
	first := len(p.rows)
	p.drawVitals()
	p.drawBriefProgress()
	p.drawSurroundings()
	p.drawStanding()
	if spare := most - (len(p.rows) - first); spare >= leastMap {
		p.drawPassages(spare, p.Map.Cols)
	}
}

func (p panel) drawRealmFacts(barCells int) {
	p.drawHealth(barCells)
	p.putLabel("Breath")
	p.putBreath()
	p.putCoins()
	p.endRow()
	p.put(quiet, "Level ", strconv.Itoa(p.Sheet.Level), " ")
	p.padTo(labelWidth)
	p.putExperience(barCells)
	p.endRow()
	p.drawSurroundings()
	p.drawStanding()
	p.putCounted("Shop", treasure, p.Wares)
	p.finishRow()
	p.drawPack()
	p.putItem("Area", quiet, p.Area)
	p.endRow()
	p.drawKeys()
}

func (p panel) putCoins() {
	p.put(quiet, " Coins ")
	p.putNumber(treasure, p.Gold)
}

// putExperience shows what has been gained since the last level, of all that the next takes.
func (p panel) putExperience(barCells int) {
	if sheet := p.Sheet; sheet.NextLevel == 0 {
		p.putNumber(plain, sheet.Experience)
	} else {
		p.putBar(max(0, sheet.Experience-sheet.LastLevel), sheet.NextLevel-sheet.LastLevel, barCells, triumph)
	}
	p.put(quiet, " XP")
}

func (p panel) drawBriefProgress() {
	p.put(quiet, "Level ")
	p.putNumber(plain, p.Sheet.Level)
	p.gap(1)
	p.putExperience(0)
	p.putCoins()
	p.endRow()
}

// drawSurroundings shows who and what is here, and the ways out.
func (p panel) drawSurroundings() {
	if len(p.OtherHeroes.Heroes) > 0 || !p.Dark && len(p.NPCs)+len(p.Items) == 0 {
		p.putLabel("Here")
		p.putCompany()
	}
	p.putCounted("Here", strong, p.NPCs)
	p.putCounted("Here", treasure, p.Items)
	if p.Dark {
		p.putItem("Here", quiet, "too dark to see")
	}
	p.endRow()
	for _, way := range p.Exits {
		p.putItem("Exits", plain, shortWay(way))
		if way.Door != "" {
			p.put(plain, " (", way.Door, ")")
		}
	}
	if len(p.Exits) == 0 {
		p.putItem("Exits", plain, "none")
	}
	p.endRow()
}

func (p panel) putCounted(label string, t tone, items []game.ItemView) {
	for i := range items {
		p.putItem(label, t, items[i].Name)
		if items[i].Count > 1 {
			p.put(t, " (", strconv.Itoa(items[i].Count), ")")
		}
	}
}
