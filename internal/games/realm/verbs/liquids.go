package verbs

import (
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

// cutPair reads the names of two things, which may have a preposition between them. The second is empty if there is only one.
func cutPair(r *actions.Realm, h *game.Hero, typed string, prepositions ...string) (first, second string) {
	first, second = cutAt(r, typed, prepositions...)
	last := strings.LastIndexByte(typed, ' ')
	if _, isOne := gear.Find(h, first, state.Held(h)); second != "" || isOne || last < 0 {
		return first, second
	}
	return typed[:last], typed[last+1:]
}

func fill(r *actions.Realm, h *game.Hero, typed string) error {
	name, from := cutPair(r, h, typed, "from", "at", "with", "in")
	vessel, isHeld := gear.FindOrRefuse(r.Zone, h, "fill", name, state.Held(h))
	if !isHeld {
		return nil
	}
	source, isHere := findToUseInPlace(r, h, from)
	if !isHere || !actions.IsFountain(h.Item(source)) {
		source, isHere = gear.Find(h, from, state.Held(h))
	}
	if !isHere {
		return refuse(r, "fill_no_source")
	}
	return actions.Pour(r, h, source, vessel)
}

func pour(r *actions.Realm, h *game.Hero, typed string) error {
	name, into := cutPair(r, h, withoutLeading(r, typed, "out"), "into", "in")
	source, isHeld := gear.FindOrRefuse(r.Zone, h, "pour", name, state.Held(h))
	switch {
	case !isHeld:
		return nil
	case into == "" || means(r, into, "out"):
		return actions.PourOut(r, h, source)
	}
	if vessel, isHeld := gear.FindOrRefuse(r.Zone, h, "fill", into, state.Held(h)); isHeld {
		return actions.Pour(r, h, source, vessel)
	}
	return nil
}
