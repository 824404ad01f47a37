package orders

import (
	"cmp"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/noun"
)

// Use runs the use verb. It does not ask any script.
func Use(z *game.Zone, h *game.Hero, typed string) {
	name, whom := noun.CutPhrase(typed, "on", "at")
	thing, found := gear.FindOrRefuse(z, h, "use", name, slices.Concat(h.Pack, h.Worn))
	switch {
	case !found:
	case h.Item(thing).Use == nil && h.Item(thing).Slot == "":
		z.Refuse(h, game.Sentence(content.WithDefiniteArticle(h.Item(thing).Name)+" has no use by itself."))
	case h.Item(thing).Use == nil || !slices.Contains(h.Pack, thing):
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
	it := content.WithDefiniteArticle(item.Name)
	order = game.Order{Kind: game.UseItem, With: item.ID, Thing: thing.ID}
	switch effect := item.Use; {
	case thing.Parcel:
		z.Refuse(h, game.Sentence(it+" is not yours to use: you are to deliver it."))
	case thing.Bag != nil && len(thing.Bag.Things) > 0:
		z.Refuse(h, "Empty "+it+" first.")
	case z.Fights.Of(h) == nil && effect.NeedsFight():
		z.Refuse(h, "Keep "+it+" for a fight: it "+item.Summary+".")
	case effect.Vanish && !mayFlee(z, h): // The hero has been told why.
	case !aimEffect(z, h, &order, effect, whom): // The hero has been told why.
	case isWasted(effect, z.Hero(order.Friend)):
		z.Refuse(h, game.Sentence(it+" would do no good just now."))
	default:
		return order, true
	}
	return order, false
}

// UsesAtOnce reports whether a hero can use an item without spending a round.
func UsesAtOnce(z *game.Zone, h *game.Hero) bool {
	return z.Fights.Of(h) == nil || h.Trait(content.QuickHands) > 0
}

// OrderUse carries out an order from CheckUse, or keeps it for the next round.
func OrderUse(z *game.Zone, h *game.Hero, order game.Order) {
	if !UsesAtOnce(z, h) {
		setOrder(z, h, order)
		return
	}
	wasFighting := z.Fights.Of(h) != nil
	z.MarkStepChanged()
	h.Order = game.Order{} // The order in force may have been for this very item.
	combat.CarryOut(z, h, order)
	if !wasFighting {
		z.HeroChanged(cmp.Or(z.Hero(order.Friend), h))
		z.Ask(h)
	}
}

// isWasted reports whether a healing effect would do nothing for a hero.
func isWasted(e *content.Effect, h *game.Hero) bool {
	if h == nil || e.Heal <= 0 {
		return false
	}
	cures := e.Cure && h.Poison != 0
	givesBreath := e.Breath != 0 && h.Breath != h.MaxBreath()
	return h.Health == h.MaxHealth && !cures && !givesBreath
}
