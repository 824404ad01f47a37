package verbs

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

func wear(r *actions.Realm, h *game.Hero, typed string) error {
	if !noun.Parse(typed).IsAll() {
		gear.Wear(r.Zone, h, typed)
		return nil
	}
	hasWorn := false
	for _, thing := range slices.Clone(gear.Match(h, typed, h.Pack)) {
		if item := h.Item(thing); len(h.WornIn(item.Slot)) < h.SlotCapacity(item.Slot) && item.Level <= state.Level(h) {
			r.MarkStepChanged()
			h.Lose(thing)
			gear.PutOn(r.Zone, h, thing)
			hasWorn = true
		}
	}
	if !hasWorn {
		return refuse("You have nothing for any empty place. Name one thing, to swap it for what you have on.")
	}
	return nil
}

func remove(r *actions.Realm, h *game.Hero, typed string) error {
	things := slices.Clone(gear.Match(h, typed, h.Worn))
	if len(things) == 0 {
		return refuse("You have nothing like that on. Type equipment to see what you do.")
	}
	return forEach(r, h, things, func(t game.Thing) error { return actions.Remove(r, h, t) })
}

func use(r *actions.Realm, h *game.Hero, typed string) error {
	name, whom := noun.CutPhrase(strings.TrimPrefix(typed, "from "), "on", "at")
	thing, isHeld := gear.Find(h, name, state.Held(h))
	switch {
	case isHeld && h.Item(thing).Use != nil && slices.Contains(h.Pack, thing):
		return actions.UseUp(r, h, thing, whom)
	case isHeld && actions.UseByScript(r, h, thing):
		return nil
	case !isHeld && !state.IsFighting(h):
		if thing, isHere := findToUseInPlace(r, h, name); isHere {
			return useInPlace(r, h, thing)
		}
	}
	orders.Use(r.Zone, h, typed)
	return nil
}

func isFountain(item *content.Item) bool { return item.Sort == "fountain" }

func findToUseInPlace(r *actions.Realm, h *game.Hero, name string) (game.Thing, bool) {
	floor := r.InSight(r.Peek(h.Room))
	i := slices.IndexFunc(floor, func(t game.Thing) bool { return isFountain(h.Item(t)) })
	if i >= 0 && (name == "" || name == "water") {
		return floor[i], true
	}
	return gear.Find(h, name, floor)
}

// useInPlace uses a thing that lies on the floor.
func useInPlace(r *actions.Realm, h *game.Hero, thing game.Thing) error {
	item := h.Item(thing)
	it := content.WithDefiniteArticle(item.Name)
	switch {
	case actions.UseByScript(r, h, thing):
		return nil
	case isFountain(item):
		own := "You drink from " + it + ". Nobody goes thirsty here, but it is pleasant."
		r.ShowAll(h, view.Act{Hero: h.Name, ForActor: own, ForOthers: "drinks from " + it + "."})
		return nil
	case item.Fixed:
		return refuse(view.The(item.Name) + " has no use by itself.")
	}
	return refuse("Take " + it + " first.")
}
