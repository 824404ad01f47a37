package orders

import (
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
)

// Use runs the use verb. It does not ask any script.
func Use(z *game.Zone, h *game.Hero, typed string) {
	name, whom := noun.CutPhrase(typed, z.Words.Synonyms("on", "at")...)
	thing, found := gear.FindOrRefuse(z, h, "use", name, slices.Concat(h.Pack, h.Worn))
	switch {
	case !found:
	case h.Item(thing).Skill == nil && h.Item(thing).Slot == "":
		z.Refuse(h, z.Words.Text("use_nothing", "item", h.Item(thing).Noun()))
	case h.Item(thing).Skill == nil || !slices.Contains(h.Pack, thing):
		gear.Wear(z, h, name)
	default:
		order, isPossible := CheckUse(z, h, thing, whom)
		if isPossible {
			OrderUse(z, h, order)
		}
	}
}

// CheckUse returns the order to use a thing from the pack, or tells the hero why they cannot use it.
func CheckUse(z *game.Zone, h *game.Hero, thing game.Thing, whom string) (order game.Order, isPossible bool) {
	if thing.Parcel {
		i := slices.IndexFunc(h.Pack, func(t game.Thing) bool { return t.Kind == thing.Kind && !t.Parcel })
		if i >= 0 {
			thing = h.Pack[i]
		}
	}
	item := h.Item(thing)
	order = game.Order{Kind: game.UseItem, With: item.ID, Thing: thing.ID}
	if item.Skill.TakesWords {
		order.Words = whom
	}
	switch skill := item.Skill; {
	case thing.Parcel:
		z.Refuse(h, z.Words.Text("use_parcel", "item", item.Noun()))
	case thing.IsSpent(item):
		z.Refuse(h, z.Words.Text("use_spent", "item", item.Noun()))
	case thing.Bag != nil && len(thing.Bag.Things) > 0:
		z.Refuse(h, z.Words.Text("use_empty_first", "item", item.Noun()))
	case z.Fights.Of(h) == nil && skill.When == ruleset.InFight:
		z.Refuse(h, z.Words.Text("use_keep_for_fight", "item", item.Noun(), "does", item.Summary))
	case UsesAtOnce(z, h) && !mayAct(z, h, z.Words.Text("order_use", "item", item.Noun())),
		skill.Flees && !mayFlee(z, h), !aimSkill(z, h, &order, skill, whom):
		// The hero has been told why.
	case IsWasted(z, h, skill, z.Hero(order.Friend)):
		z.Refuse(h, z.Words.Text("use_wasted", "item", item.Noun()))
	default:
		return order, true
	}
	return order, false
}

// UsesAtOnce reports whether a hero can use an item without spending a round.
func UsesAtOnce(z *game.Zone, h *game.Hero) bool {
	return z.Fights.Of(h) == nil || actsAtOnce(z, h) || z.Eval(z.Catalog.Rules.Heroes.QuickUse, z.Context(h, nil)) != 0
}

// OrderUse carries out an order from CheckUse, or keeps it for the next round.
func OrderUse(z *game.Zone, h *game.Hero, order game.Order) {
	if UsesAtOnce(z, h) {
		carryOutNow(z, h, order)
	} else {
		setOrder(z, h, order)
	}
}

// IsWasted reports whether an item would do nothing for the friend whom it is aimed at, who may be nil.
func IsWasted(z *game.Zone, h *game.Hero, skill *ruleset.Skill, friend *game.Hero) bool {
	if friend == nil {
		return false
	}
	c := z.Context(h, friend)
	c.Skill = skill
	onlyFills := len(skill.Steps) > 0
	for _, step := range skill.Steps {
		if z.Eval(step.Action.Wasted, c) != 0 {
			return true
		}
		v := z.Catalog.Rules.Values.Get(step.Action.ID)
		onlyFills = onlyFills && step.Action.IsImplicit && v != nil && step.Amount > 0 && z.ValueOf(friend, v) >= z.MaxOf(friend, v)
	}
	return onlyFills
}
