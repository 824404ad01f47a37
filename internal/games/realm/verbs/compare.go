package verbs

import (
	"slices"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/text"
)

// compare shows what each of two things does. With one, the other is what the hero has on in its place.
func compare(r *actions.Realm, h *game.Hero, typed string) error {
	const maxWords = 12
	among := r.InReach(h)
	for _, ware := range r.Wares(h, r.Peek(h.Room), state.MaxWares) {
		among = append(among, ware.Thing)
	}
	find := func(words []string) (game.Thing, bool) {
		r.Charge(state.MatchWork * len(among))
		return gear.Find(h, strings.Join(words, " "), among)
	}
	words := strings.Fields(typed)
	if len(words) == 0 || len(words) > maxWords {
		return refuse(r, "compare_what")
	}
	if thing, found := find(words); found {
		// Of two that fit, the one to compare is the one that the hero does not have on.
		spares := slices.DeleteFunc(slices.Clone(among), func(t game.Thing) bool { return slices.Contains(h.Worn, t) })
		if spare, isSpare := gear.Find(h, typed, spares); isSpare {
			thing = spare
		}
		isRival := func(t game.Thing) bool { return t.ID != thing.ID && h.Item(t).Slot == h.Item(thing).Slot }
		if i := slices.IndexFunc(h.Worn, isRival); i >= 0 {
			showSideBySide(r, h, thing, h.Worn[i])
		} else {
			showSideBySide(r, h, thing)
		}
		return nil
	}
	for i := 1; i < len(words) && !r.OverBudget(); i++ {
		first, hasFirst := find(words[:i])
		second, hasSecond := find(strings.Fields(withoutLeading(r, strings.Join(words[i:], " "), "with", "to", "and")))
		if hasFirst && hasSecond {
			showSideBySide(r, h, first, second)
			return nil
		}
	}
	return refuse(r, "compare_what")
}

func showSideBySide(r *actions.Realm, h *game.Hero, things ...game.Thing) {
	var lines []string
	for _, thing := range things {
		shown := r.ThingView(h.Item(thing), thing)
		lines = append(lines, "  "+text.Capitalize(shown.Line()))
	}
	r.Show(h, game.Listing{Lines: lines})
}
