package actions

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
)

// IsVessel reports whether an item holds a drink, and can be filled again.
func IsVessel(item *content.Item) bool { return item.Keeps && item.Sort == "drink" }

// IsFountain reports whether an item is one that heroes drink from where it stands.
func IsFountain(item *content.Item) bool { return item.Sort == "fountain" }

// Pour has a hero fill a vessel that they hold, from another or from a fountain.
func Pour(r *Realm, h *game.Hero, from, into game.Thing) error {
	source := h.Item(from)
	vessel := h.Item(into)
	switch {
	case !IsVessel(vessel):
		return Refuse(r, "pour_no_vessel", "item", vessel.Noun())
	case !IsVessel(source) && !IsFountain(source):
		return Refuse(r, "pour_no_vessel", "item", source.Noun())
	case from.ID == into.ID:
		return Refuse(r, "put_in_itself", "container", vessel.Noun())
	case from.IsSpent(source):
		return Refuse(r, "use_spent", "item", source.Noun())
	case into.Spent == 0:
		return Refuse(r, "pour_full", "item", vessel.Noun())
	}
	isEmpty := into.IsSpent(vessel)
	for _, v := range r.Catalog.Rules.Values.All {
		if !v.IsPoured || from.Value(source, v.ID) == into.Value(vessel, v.ID) {
			continue
		}
		if !isEmpty {
			return Refuse(r, "pour_mixed", "item", vessel.Noun())
		}
		into = into.WithValue(v.ID, from.Value(source, v.ID))
	}
	into.Spent = min(into.Spent, max(1, vessel.Charges))
	amount := into.Spent
	if IsVessel(source) {
		amount = min(amount, max(1, source.Charges)-from.Spent)
		from.Spent += amount
		r.update(Hero(h), from)
	}
	into.Spent -= amount
	r.update(Hero(h), into)
	r.tellAct(Hero(h), "act_fill", "who", h.Noun(), "item", vessel.Noun(), "source", source.Noun())
	return nil
}

// PourOut has a hero empty a vessel that they hold.
func PourOut(r *Realm, h *game.Hero, thing game.Thing) error {
	item := h.Item(thing)
	switch {
	case !IsVessel(item):
		return Refuse(r, "pour_no_vessel", "item", item.Noun())
	case thing.IsSpent(item):
		return Refuse(r, "use_spent", "item", item.Noun())
	}
	thing.Spent = max(1, item.Charges)
	r.update(Hero(h), thing)
	r.tellAct(Hero(h), "act_pour_out", "who", h.Noun(), "item", item.Noun())
	return nil
}
