package display

import (
	"strconv"

	"catacomb/internal/game"
)

// A heroView draws the hero's own numbers, their gear and their party.
type heroView struct {
	painter
	status *game.Status
}

func (v heroView) drawHealth(barCells int) {
	v.putLabel("Health")
	v.putHealth(barCells)
	v.endRow()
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

// drawVitals sums up a hero who has a sheet in one row, or in two if they also have experience to show.
func (v heroView) drawVitals(isCompact bool) {
	if isCompact {
		v.putHealth(4)
		v.put(quiet, " Breath ")
		v.putBreathPips()
	} else {
		v.putLabel("Health")
		v.putHealth(fullBarCells)
		v.put(quiet, "   Breath ")
		v.putBreath()
	}
	if !v.status.HasExperience() {
		v.putSharedRowFacts()
		v.endRow()
		return
	}
	v.endRow()
	v.put(quiet, "Level ")
	v.putNumber(plain, v.status.Sheet.Level)
	v.gap(1)
	v.putExperience(0)
	v.putMoney()
	v.endRow()
}

func (v heroView) putBreathPips() {
	sheet := v.status.Sheet
	v.repeat(omen, v.glyphs.pipFull, sheet.Breath)
	v.repeat(quiet, v.glyphs.pipEmpty, sheet.MaxBreath-sheet.Breath)
}

func (v heroView) putBreath() {
	v.putBreathPips()
	v.gap(1)
	v.putFraction(v.status.Sheet.Breath, v.status.Sheet.MaxBreath)
	v.gap(2)
}

func (v heroView) putMoney() {
	v.put(quiet, " ")
	v.putCapitalized(quiet, v.status.Money)
	v.put(quiet, " ")
	v.putNumber(treasure, v.status.Gold)
}

// drawLevel draws nothing for a hero who gains no experience.
func (v heroView) drawLevel(barCells int) {
	if !v.status.HasExperience() {
		return
	}
	v.put(quiet, "Level ", strconv.Itoa(v.status.Sheet.Level), " ")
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
	v.put(quiet, " XP")
}

// putSharedRowFacts adds the facts that do not ask for a row of their own.
func (v heroView) putSharedRowFacts() {
	for _, fact := range v.status.Facts {
		if !fact.Apart {
			v.put(quiet, " ", fact.Label, " ")
			v.put(fact.Tone, fact.Value)
		}
	}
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
		v.putListEntry("Party", omen, friend.Name, " ")
		if friend.Health == 0 {
			v.put(omen, "fallen")
		} else {
			v.putNumber(omen, friend.Health)
		}
		if friend.Place != "here" {
			v.put(omen, " ", friend.Place)
		}
		if friend.Away {
			v.put(omen, " (away)")
		}
	}
	v.endRowIfStarted()
}

func (v heroView) drawPack() {
	v.putGear("Pack", false)
	if v.current.cells == 0 {
		v.putListEntry("Pack", quiet, "empty")
	}
	v.endRow()
}

func (v heroView) drawWorn() {
	v.putGear("Wears", true)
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
