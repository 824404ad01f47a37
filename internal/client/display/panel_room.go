package display

import (
	"cmp"
	"strconv"

	"catacomb/internal/game"
)

// A roomView draws who and what is in the hero's room, and the exits from it.
type roomView struct {
	painter
	status *game.Status
}

func (v roomView) putOtherHeroes() {
	others := v.status.OtherHeroes
	if len(others.Heroes) == 0 {
		v.put(quiet, v.words.onlyYou)
	}
	v.putList(omen, others.Heroes)
	if others.More > 0 {
		v.put(omen, " +")
		v.putNumber(omen, others.More)
	}
}

func (v roomView) drawContents() {
	s := v.status
	looksEmpty := !s.Dark && len(s.NPCs) == 0 && len(s.Items) == 0
	if len(s.OtherHeroes.Heroes) > 0 || looksEmpty {
		v.putLabel(v.words.here)
		v.putOtherHeroes()
	}
	v.putItems(v.words.here, strong, s.NPCs)
	v.putItems(v.words.here, treasure, s.Items)
	if s.Dark {
		v.putListEntry(v.words.here, quiet, v.words.tooDark)
	}
	v.endRow()
}

func (v roomView) drawExits() {
	for _, exit := range v.status.Exits {
		v.putListEntry(v.words.exits, plain, cmp.Or(v.words.shortDirections[exit.Direction], exit.Direction))
		if exit.Door != "" {
			v.put(plain, " (", exit.Door, ")")
		}
	}
	if len(v.status.Exits) == 0 {
		v.putListEntry(v.words.exits, plain, v.words.noExits)
	}
	v.endRow()
}

func (v roomView) drawWares() {
	v.putItems(v.words.shop, treasure, v.status.Wares)
	v.endRowIfStarted()
}

func (v roomView) drawAreaName() {
	if v.status.Area != "" {
		v.putListEntry(v.words.area, quiet, v.status.Area)
		v.endRow()
	}
}

func (v roomView) putItems(label string, t tone, items []game.ItemView) {
	for i := range items {
		v.putListEntry(label, t, items[i].Name)
		if items[i].Count > 1 {
			v.put(t, " (", strconv.Itoa(items[i].Count), ")")
		}
	}
}
