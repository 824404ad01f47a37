package display

import (
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// drawFight shows every enemy, and above them as much else as there is room for.
func (p panel) drawFight(most int) {
	foes := p.aside()
	rest := p.aside()
	margin := 1
	defer foes.giveBack()
	defer rest.giveBack()
	if p.isCompact() {
		margin = 0
	}
	if p.isCompact() || len(p.Enemies) >= most {
		foes.drawBriefFoes(most - 1)
	} else {
		foes.drawFoes()
	}
	rest.drawVitals()
	if isRealm(p.Status) {
		rest.drawBriefProgress()
	}
	rest.drawStanding()
	rest.drawPack()
	rest.keep(max(1, most-len(foes.rows)))
	p.pasteAll(rest.page, margin)
	p.pasteAll(foes.page, 0)
}

// drawFoes lines them up in columns. The bars, and then the names, give way to the plans.
func (p panel) drawFoes() {
	const shortBar, shortName = 6, 8
	var names, healths, plans, barCells int
	for i := range p.Enemies {
		foe := &p.Enemies[i]
		names = max(names, text.Width(foe.Name))
		plans = max(plans, text.Width(foe.Plan))
		healths = max(healths, len(strconv.Itoa(foe.Health))+len("/")+len(strconv.Itoa(foe.MaxHealth)))
	}
	spare := p.width - len(" >1.   ! ") - names - healths - plans
	names = max(min(names, shortName), names+min(0, spare))
	if spare > shortBar {
		barCells = shortBar
		healths = shortBar + 1 + healths
	}
	for i := range p.Enemies {
		foe := &p.Enemies[i]
		p.gap(1)
		p.putFoeNumber(foe)
		column := p.open.cells + 1 + names + 1
		p.put(plain, " ", ansi.Truncate(foe.Name, names, p.more))
		p.padTo(column)
		p.putBar(foe.Health, foe.MaxHealth, barCells, harm)
		p.padTo(column + healths + 1)
		if foe.Dangerous {
			p.put(danger, "! ", foe.Plan)
		} else {
			p.put(plain, "  ", foe.Plan)
		}
		p.endRow()
	}
}

// drawBriefFoes gives each a word for its intent, and a name only if all can have a row.
func (p panel) drawBriefFoes(most int) {
	for i := range p.Enemies {
		foe := &p.Enemies[i]
		intent := string(foe.Intent)
		t := plain
		if foe.Stunned {
			intent = "stunned"
		} else if foe.Dangerous {
			intent = intent + "!"
			t = danger
		}
		if len(p.Enemies) <= most {
			p.finishRow()
			p.putFoeNumber(foe)
			p.put(plain, " ", ansi.Truncate(foe.Name, p.width/2-2, p.more), " ")
			p.putFraction(foe.Health, foe.MaxHealth)
			p.gap(1)
		} else {
			p.flow(len(" .")+len(strconv.Itoa(foe.Number))+len(intent), p.width)
			p.putFoeNumber(foe)
		}
		p.put(t, intent)
	}
	p.finishRow()
}

func (p panel) putFoeNumber(foe *game.FighterView) {
	if foe.Targeted {
		p.put(strong, ">", strconv.Itoa(foe.Number), ".")
	} else {
		p.put(plain, " ", strconv.Itoa(foe.Number), ".")
	}
}
