package actions

import (
	"cmp"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/state"
)

// A GearSwap lists the kinds of item that a change of calling takes and gives. Unless IsDone is true, the hero's gear has not changed.
type GearSwap struct {
	Taken, Given []string
	IsDone       bool
}

// ChangeCalling gives a hero another calling, with its starting values and its gear.
func ChangeCalling(r *Realm, h *game.Hero, calling *ruleset.Calling) (swap GearSwap) {
	old := h.Stats.Calling()
	if old != calling {
		refundLessons(r, h)
	}
	before := h.Stats
	wasUnhurt := h.Health == h.MaxHealth
	c := state.Of(h)
	c.GearCalling = cmp.Or(c.GearCalling, h.Calling)
	h.Calling = calling.ID
	if giver := r.Catalog.Rules.Callings.Get(c.GearCalling); giver != nil {
		swap = GearSwap{Taken: withoutEach(giver.Gear, calling.Gear), Given: withoutEach(calling.Gear, giver.Gear)}
		swap.IsDone = r.swapStartingGear(h, swap)
	}
	if swap.IsDone {
		c.GearCalling = ""
	}
	h.Recalculate(r.Zone)
	if old != nil {
		r.shiftStartingValues(h, &before, old, calling)
	}
	if wasUnhurt && r.Catalog.Rules.Practice != nil {
		h.Health = h.MaxHealth
	}
	r.HeroChanged(h)
	return swap
}

// swapStartingGear exchanges the gear that only the old calling starts with for that which only the new one does. A hero who has
// parted with any of it gets nothing, since changing back and forth would otherwise make gear without end.
func (r *Realm) swapStartingGear(h *game.Hero, swap GearSwap) (isSwapped bool) {
	var surrendered []game.Thing
	for _, kind := range swap.Taken {
		things := state.HeldOfKind(h, kind)
		i := slices.IndexFunc(things, func(t game.Thing) bool {
			return !t.Bound && t.Spent == 0 && len(state.Contents(t)) == 0 && !slices.Contains(surrendered, t)
		})
		if i < 0 {
			return false
		}
		surrendered = append(surrendered, things[i])
	}
	// The first new thing takes the place of the first old one, so that the list of what is worn keeps its order.
	place := slices.IndexFunc(h.Worn, func(t game.Thing) bool { return slices.Contains(surrendered, t) })
	for _, thing := range surrendered {
		r.release(Hero(h), thing.ID)
	}
	for _, kind := range swap.Given {
		thing := r.NewThing(kind)
		if slot := h.Item(thing).Slot; len(h.WornIn(slot)) < h.SlotCapacity(slot) {
			h.Worn = slices.Insert(slices.Clone(h.Worn), min(max(place, 0), len(h.Worn)), thing)
		} else {
			r.addToPack(h, thing)
		}
	}
	return true
}

// withoutEach returns a list with one copy removed for each entry of another.
func withoutEach(list, others []string) []string {
	list = slices.Clone(list)
	for _, other := range others {
		if i := slices.Index(list, other); i >= 0 {
			list = slices.Delete(list, i, i+1)
		}
	}
	return list
}

// shiftStartingValues changes each value by the difference between two callings' starts, so the hero keeps what they have earned.
// Whatever a value's bounds cut off counts at the next change, since changing back and forth would otherwise refill it.
func (r *Realm) shiftStartingValues(h *game.Hero, before *ruleset.Stats, old, calling *ruleset.Calling) {
	startIn := func(c *ruleset.Calling, v *ruleset.Value) int {
		start := v.Start
		if i := slices.IndexFunc(c.Values, func(a ruleset.Amount) bool { return a.Value == v }); i >= 0 {
			start = c.Values[i].Formula
		}
		if start.IsEmpty() && !v.Max.IsEmpty() {
			return r.MaxOf(h, v)
		}
		return r.Eval(start, r.Context(h, nil))
	}
	c := state.Of(h)
	remainders := make(map[string]int)
	for _, v := range r.Catalog.Rules.Values.All {
		shift := startIn(calling, v) - startIn(old, v) + c.CallingRemainders[v.ID]
		if !v.IsStored() || shift == 0 {
			continue
		}
		wanted := ruleset.Clamp(before.Stored(v) + shift)
		if stored := r.Store(h, v, wanted); stored != wanted {
			remainders[v.ID] = wanted - stored
		}
	}
	c.CallingRemainders = remainders
}

// LastLevelToChoose is the last level at which a hero can change their calling.
const LastLevelToChoose = 2

// MayChangeCalling reports whether a hero is still new. Where there are no levels, that lasts until they finish a quest.
// A hero whose calling has been edited away may always choose another.
func MayChangeCalling(r *Realm, h *game.Hero) bool {
	switch {
	case h.Stats.Calling() == nil:
		return true
	case r.Catalog.Rules.Advancement != nil:
		return state.Level(h) <= LastLevelToChoose
	}
	return !slices.ContainsFunc(state.Of(h).Quests.All(), func(p state.Progress) bool { return p.Done })
}

// growIntoCalling gives a hero whose calling has just been replaced all that their level brings in the new one, and tells them.
func growIntoCalling(r *Realm, h *game.Hero) {
	c := state.Of(h)
	gained := h.Level
	for h.Level = 1; h.Level <= gained; h.Level++ {
		combat.Trigger(r.Zone, h, ruleset.OnLevel)
	}
	h.Level = gained
	h.Experience = h.ExperienceFor(min(state.Level(h), r.Catalog.Rules.MaxLevel()))
	h.Recalculate(r.Zone)
	r.Refill(h, func(v *ruleset.Value) bool { return v.Refills })
	r.Note(h, r.Words.Text("calling_replaced", "former", c.FormerCalling, "calling", h.CallingName(),
		"vowel", gear.StartsWithVowel(h.CallingName()), "n", state.Level(h), "practice", r.Catalog.Rules.Practice != nil))
	c.FormerCalling = ""
	r.SaveFirst(h)
}
