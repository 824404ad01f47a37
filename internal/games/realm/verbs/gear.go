package verbs

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/town"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

func wear(r *actions.Realm, h *game.Hero, typed string) error {
	if !gear.MeansAll(h, typed) {
		if gear.Match(h, typed, r.InReach(h)) == nil {
			typed = withoutPronoun(r, h, typed)
		}
		if gear.Match(h, typed, r.InReach(h)) == nil && answerForScenery(r, h, "wear", typed) {
			return nil
		}
		if err := checkWear(r, h, typed); err != nil {
			return err
		}
		gear.Wear(r.Zone, h, typed)
		return nil
	}
	hasWorn := false
	for _, thing := range slices.Clone(gear.Match(h, typed, h.Pack)) {
		if _, isPacked := state.Find(h.Pack, thing.ID); !isPacked {
			continue
		}
		if item := h.Item(thing); len(h.WornIn(item.Slot)) < h.SlotCapacity(item.Slot) && item.Level <= state.Level(h) {
			if err := actions.CheckWear(r, h, thing); err != nil {
				report(r, h, err)
				continue
			}
			thing, _ = state.Find(h.Pack, thing.ID)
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

// checkWear asks the rules about the thing in the pack that some words name, if that can be worn at all.
func checkWear(r *actions.Realm, h *game.Hero, typed string) error {
	thing, isPacked := gear.Find(h, typed, h.Pack)
	if item := h.Item(thing); !isPacked || item.Slot == "" || item.Level > state.Level(h) || state.IsFighting(h) {
		return nil
	}
	return actions.CheckWear(r, h, thing)
}

func remove(r *actions.Realm, h *game.Hero, typed string) error {
	if number, isNote := noteMeant(r, h, typed); isNote {
		return town.RemoveNote(r, h, number)
	}
	things := slices.Clone(gear.Match(h, typed, h.Worn))
	if len(things) == 0 {
		return refuse(r, "remove_not_worn")
	}
	return forEach(r, h, things, func(t game.Thing) error { return actions.Remove(r, h, t) })
}

func use(r *actions.Realm, h *game.Hero, typed string) error {
	if err := actions.CheckHands(r, h); err != nil {
		return err
	}
	name, whom := cutAt(r, withoutLeading(r, typed, "from"), "on", "at")
	thing, isHeld := gear.Find(h, name, state.Held(h))
	if first, rest := text.CutWord(name); !isHeld && whom == "" && rest != "" && r.Catalog.Rules.HasAutomaticFights() {
		// Players of classic MUDs name a target with no word between, as in "recite scroll rat".
		thing, isHeld = gear.Find(h, first, state.Held(h))
		whom = rest
	}
	switch item := h.Item(thing); {
	case isHeld && item.Use != nil && (item.Keeps || slices.Contains(h.Pack, thing)):
		return useHeld(r, h, thing, whom)
	case isHeld && actions.UseByScript(r, h, thing):
		return nil
	case isHeld && showAnswer(r, h, "use", name):
		return nil
	case !isHeld && !state.IsFighting(h):
		if thing, isHere := findToUseInPlace(r, h, name); isHere {
			return useInPlace(r, h, thing)
		}
		if isScenery(r, h, name) && answerAbout(r, h, "use", name) {
			return nil
		}
	}
	if err := checkWear(r, h, name); err != nil {
		return err
	}
	orders.Use(r.Zone, h, typed)
	return nil
}

// useHeld uses a thing that has an effect. In an automatic fight's rules, one that harms can start the fight.
func useHeld(r *actions.Realm, h *game.Hero, thing game.Thing, whom string) error {
	item := h.Item(thing)
	order := game.Order{Kind: game.UseItem, With: item.ID, Thing: thing.ID}
	if _, isUsable := h.Usable(order); !isUsable {
		return actions.UseUp(r, h, thing, whom)
	}
	if !actions.MayConsume(r, h, thing) {
		return actions.ErrStopped
	}
	// A trigger may have changed the thing, or have taken it away.
	thing, isUsable := h.Usable(order)
	if !isUsable {
		return actions.ErrStopped
	}
	switch isAimed, err := aimOutsideFight(r, h, item.Skill, &order, whom); {
	case err != nil:
		return err
	case isAimed:
		return actions.UseAimed(r, h, order)
	case item.Skill.Harms && !state.IsFighting(h) && r.Catalog.Rules.HasAutomaticFights():
		if err := provoke(r, h, whom); err != nil {
			return err
		}
		whom = ""
	}
	return actions.UseUp(r, h, thing, whom)
}

func findToUseInPlace(r *actions.Realm, h *game.Hero, name string) (game.Thing, bool) {
	floor := r.InSight(h)
	i := slices.IndexFunc(floor, func(t game.Thing) bool { return actions.IsFountain(h.Item(t)) })
	if i >= 0 && (name == "" || means(r, name, "water")) {
		return floor[i], true
	}
	return gear.Find(h, name, floor)
}

// useInPlace uses a thing that lies on the floor.
func useInPlace(r *actions.Realm, h *game.Hero, thing game.Thing) error {
	item := h.Item(thing)
	switch {
	case actions.UseByScript(r, h, thing), item.Fixed && !actions.MayConsume(r, h, thing):
		return nil
	case item.Fixed && item.Keeps && item.Skill != nil:
		r.MarkStepChanged()
		combat.UseInPlace(r.Zone, h, thing)
		return nil
	case actions.IsFountain(item):
		r.ShowAll(h, view.NewAct(r.Words, "act_drink", "who", h.Noun(), "item", item.Noun(), "usual", r.Catalog.Rules.ExtendsDefault))
		return nil
	case item.Fixed:
		return refuse(r, "use_fixed", "item", item.Noun())
	}
	return refuse(r, "use_take_first", "item", item.Noun())
}
