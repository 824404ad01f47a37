package display

import (
	"catacomb/internal/game"
)

// A heroView draws the hero's own numbers, their gear and their party.
type heroView struct {
	painter
	status *game.Status
}

// drawHealth draws nothing for a hero who has no health to show.
func (v heroView) drawHealth(barCells int) {
	if v.status.HasHealth() {
		v.putLabel(v.words.health)
		v.putHealth(barCells)
		v.endRow()
	}
}

func (v heroView) putHealth(barCells int) {
	health := v.status.Health
	maxHealth := v.status.MaxHealth
	t := gain
	if health*4 <= maxHealth {
		t = harm
	} else if health*2 <= maxHealth {
		t = treasure
	}
	v.putBar(health, maxHealth, barCells, t)
}

// drawLevel draws nothing for a hero who gains no experience.
func (v heroView) drawLevel(barCells int) {
	if !v.status.HasExperience() {
		return
	}
	v.put(quiet, v.words.level, " ")
	v.putNumber(quiet, v.status.Sheet.Level)
	v.gap(1)
	v.padTo(labelWidth)
	v.putExperience(barCells)
	v.endRow()
}

// putExperience shows the progress from the last level to the next. At the highest level, it shows the total instead.
func (v heroView) putExperience(barCells int) {
	sheet := v.status.Sheet
	if sheet.NextLevel == 0 {
		v.putNumber(plain, sheet.Experience)
	} else {
		gained := max(0, sheet.Experience-sheet.LastLevel)
		v.putBar(gained, sheet.NextLevel-sheet.LastLevel, barCells, triumph)
	}
	v.put(quiet, " ", v.words.xp)
}

// drawOwnRowFacts draws the facts that ask for a row of their own.
func (v heroView) drawOwnRowFacts() {
	for i := range v.status.Facts {
		if fact := &v.status.Facts[i]; fact.Apart {
			v.putFact(fact)
			v.endRow()
		}
	}
}

func (v heroView) drawParty() {
	for _, friend := range v.status.Friends {
		v.putListEntry(v.words.party, omen, friend.Name)
		switch {
		case !v.status.HasHealth():
		case friend.Health == 0:
			v.put(omen, " ", v.words.fallen)
		default:
			v.put(omen, " ")
			v.putNumber(omen, friend.Health)
		}
		if !friend.IsHere {
			v.put(omen, " ", friend.Place)
		}
		if friend.Away {
			v.put(omen, " (", v.words.away, ")")
		}
	}
	v.endRowIfStarted()
}

// drawPack mentions an empty pack only in a game that has gear to wear.
func (v heroView) drawPack() {
	v.putGear(v.words.pack, false)
	if v.current.cells == 0 && v.status.Sheet.HasSlots {
		v.putListEntry(v.words.pack, quiet, v.words.packEmpty)
	}
	v.endRowIfStarted()
}

func (v heroView) drawWorn() {
	v.putGear(v.words.wears, true)
	v.endRowIfStarted()
}

func (v heroView) putGear(label string, worn bool) {
	gear := v.status.Sheet.Gear
	for i := range gear {
		if gear[i].Worn == worn {
			v.putListEntry(label, plain, gear[i].Name)
		}
	}
}
