package display

import (
	"slices"
	"strconv"

	"catacomb/internal/game"
	"catacomb/internal/text"
)

// fightRows show every enemy, and then as much else as there is room for.
func (p panel) fightRows(most int) []string {
	foes := p.foeRows()
	if p.isCompact() || len(foes) >= most {
		foes = p.briefFoes(most - 1)
	}
	own := []string{p.vitals()}
	if isRealm(p.Status) {
		own = append(own, p.briefProgress())
	}
	rest := slices.Concat(own, p.standing(), p.pack())
	if rest = rest[:min(len(rest), max(1, most-len(foes)))]; !p.isCompact() {
		rest = indent(rest)
	}
	return append(rest, foes...)
}

// foeRows line up in columns. The bars, and then the names, give way to the plans.
func (p panel) foeRows() []string {
	const barCells, shortName = 6, 8
	var names, healths, plans int
	for _, foe := range p.Enemies {
		names, healths, plans = max(names, text.Width(foe.Name)), max(healths, len(fraction(foe))), max(plans, text.Width(foe.Plan))
	}
	spare := p.width - len(" >1.   ! ") - names - healths - plans
	names = max(min(names, shortName), names+min(0, spare))
	rows := make([]string, len(p.Enemies))
	for i, foe := range p.Enemies {
		health := pad(fraction(foe), healths)
		if spare > barCells {
			health = pad(p.bar(foe.Health, foe.MaxHealth, barCells, harm), barCells+1+healths)
		}
		plan := "  " + foe.Plan
		if foe.Dangerous {
			plan = p.paint(danger, "! "+foe.Plan)
		}
		rows[i] = " " + p.foeNumber(foe) + " " + pad(p.clip(foe.Name, names), names) + " " + health + " " + plan
	}
	return rows
}

// briefFoes give each a word for its intent, and a name only if all can have a row.
func (p panel) briefFoes(most int) []string {
	briefs, named := make([]string, len(p.Enemies)), len(p.Enemies) <= most
	for i, foe := range p.Enemies {
		intent := string(foe.Intent)
		if foe.Stunned {
			intent = "stunned"
		} else if foe.Dangerous {
			intent = p.paint(danger, intent+"!")
		}
		if named {
			briefs[i] = p.foeNumber(foe) + " " + p.clip(foe.Name, p.width/2-2) + " " + fraction(foe) + " " + intent
		} else {
			briefs[i] = p.foeNumber(foe) + intent
		}
	}
	if named {
		return briefs
	}
	return flow(briefs, p.width)
}

func (p panel) foeNumber(foe game.Stats) string {
	if foe.Targeted {
		return p.paint(strong, ">"+strconv.Itoa(foe.Number)+".")
	}
	return " " + strconv.Itoa(foe.Number) + "."
}

func fraction(foe game.Stats) string {
	return strconv.Itoa(foe.Health) + "/" + strconv.Itoa(foe.MaxHealth)
}
