package verbs

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

func wear(r *actions.Realm, h *game.Hero, typed string) error {
	if !gear.MeansAll(h, typed) {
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
		return refuse(r, "wear_all_nothing")
	}
	return nil
}

func remove(r *actions.Realm, h *game.Hero, typed string) error {
	things := slices.Clone(gear.Match(h, typed, h.Worn))
	if len(things) == 0 {
		return refuse(r, "remove_not_worn")
	}
	return forEach(r, h, things, func(t game.Thing) error { return actions.Remove(r, h, t) })
}

func use(r *actions.Realm, h *game.Hero, typed string) error {
	name, whom := cutAt(r, withoutLeading(r, typed, "from"), "on", "at")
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
	if i >= 0 && (name == "" || means(r, name, "water")) {
		return floor[i], true
	}
	return gear.Find(h, name, floor)
}

// useInPlace uses a thing that lies on the floor.
func useInPlace(r *actions.Realm, h *game.Hero, thing game.Thing) error {
	item := h.Item(thing)
	switch {
	case actions.UseByScript(r, h, thing):
		return nil
	case isFountain(item):
		r.ShowAll(h, view.NewAct(r.Words, "act_drink", "who", h.Noun(), "item", item.Noun(), "usual", r.Catalog.Rules.ExtendsDefault))
		return nil
	case item.Fixed:
		return refuse(r, "use_fixed", "item", item.Noun())
	}
	return refuse(r, "use_take_first", "item", item.Noun())
}
