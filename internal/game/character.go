package game

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game/entity"
)

// unarmedDamage is the least and the most damage of a hero who has no weapon.
var unarmedDamage = [2]int{2, 5}

// A Character is the part of a hero that comes from a calling, which is a character class. In a game with no Catalog
// it is zero, and the hero can only attack.
type Character struct {
	Calling string `json:"calling"`
	// Breath is the resource that skills and guarding cost.
	Breath int `json:"breath"`
	// Level counts the levels that the hero has gained, so it starts at 0.
	Level int `json:"level,omitempty"`
	// Vigour is added to the maximum health that the calling gives.
	Vigour int     `json:"vigour,omitempty"`
	Worn   []Thing `json:"worn,omitempty"`
	Pack   []Thing `json:"pack,omitempty"`
	// From is the room that the hero came from. Fleeing leads back there.
	From content.RoomID `json:"from,omitempty"`
	// Acted is when a command of the hero last changed the zone.
	Acted Tick  `json:"acted,omitempty"`
	Order Order `json:"order,omitzero"`
	HeroEffects

	// Hero.recalculate derives the fields below, and also the numbers in the hero's Fighter.
	catalog   *content.Catalog
	traits    content.Traits
	skills    []string
	maxBreath int
	force     int
}

// HeroEffects are the effects on a hero that last until they leave their fight.
type HeroEffects struct {
	// DoubleNext doubles the hero's next attack.
	DoubleNext bool `json:"edge,omitempty"`
	// Poison is the health that the hero loses each round.
	Poison int `json:"poison,omitempty"`
	// Ward is how much more damage will be absorbed before the hero loses health.
	Ward int `json:"ward,omitempty"`
	// Might is added to each of the hero's attacks.
	Might int `json:"might,omitempty"`
	// Guarded is true once the hero has guarded in this fight.
	Guarded bool `json:"guarded,omitempty"`
}

// A Thing is one instance of a content.Item.
//
// A list of things is only ever appended to or replaced, and a Bag is only ever replaced. So a copy of a hero that is
// being saved can share both with the hero, who plays on.
type Thing struct {
	ID entity.ID `json:"id,omitempty"`
	// Kind is the ID of the content.Item.
	Kind string `json:"kind"`
	// Bound marks a thing that cannot leave its hero.
	Bound bool `json:"bound,omitempty"`
	// Bag is nil unless the thing is a container.
	Bag *Bag `json:"bag,omitempty"`
	// Parcel marks a thing that must be delivered for a quest, and so cannot be used up.
	Parcel bool `json:"parcel,omitempty"`
	// Placed marks a thing that is still where a realm's reset put it.
	Placed bool `json:"placed,omitempty"`
	// Spent counts how many of the item's Charges have been used.
	Spent int `json:"spent,omitempty"`
}

// A Bag is the inside of a container.
type Bag struct {
	Things []Thing           `json:"things,omitempty"`
	State  content.DoorState `json:"latch,omitempty"`
}

// A CallingChoice is what a hero brings to a game with callings.
type CallingChoice struct {
	WantedCalling string `json:"calling,omitempty"`
	// Unlocks has the ID of each Ware that the hero has bought.
	Unlocks []string `json:"unlocks,omitempty"`
}

// LockedCallingRefusal returns the refusal for a calling that the hero has not bought.
func LockedCallingRefusal(c *content.Calling) string {
	return fmt.Sprintf("To be a %s, type buy %[1]s at the camp. It costs %d of your banked gold.", c.ID, c.Unlock)
}

// Trait returns how much of a trait the hero's gear gives.
func (c *Character) Trait(t content.Trait) int { return int(c.traits[t]) }

// MaxBreath returns the most breath that the hero can have.
func (c *Character) MaxBreath() int { return c.maxBreath }

// Force returns the percent that the hero's levels add to every attack.
func (c *Character) Force() int { return c.force }

// Skills returns the IDs of the skills that the hero's calling and level give.
func (c *Character) Skills() []string { return c.skills }

// Item returns the definition of a thing.
func (c *Character) Item(t Thing) *content.Item { return c.catalog.Item(t.Kind) }

// IsPackFull reports whether the hero is carrying as many things as their pack holds.
func (c *Character) IsPackFull() bool { return len(c.Pack) >= c.catalog.PackSize }

// GuardCost returns the breath that the hero's next guard will cost.
func (c *Character) GuardCost() int {
	if !c.Guarded && c.Trait(content.FreeGuard) > 0 {
		return 0
	}
	return 1
}

// WornIn returns the things that the hero wears in a slot.
func (c *Character) WornIn(slot content.Slot) (worn []Thing) {
	for _, t := range c.Worn {
		if c.Item(t).Slot == slot {
			worn = append(worn, t)
		}
	}
	return worn
}

// SetCalling starts a hero afresh in a calling.
func (h *Hero) SetCalling(catalog *content.Catalog, calling *content.Calling) {
	h.Character = Character{Calling: calling.ID, catalog: catalog}
	for _, id := range calling.Gear {
		t := Thing{Kind: id}
		if h.Item(t).Slot != "" {
			h.Worn = append(h.Worn, t)
		} else {
			h.Pack = append(h.Pack, t)
		}
	}
	h.recalculate()
	h.Health = h.MaxHealth
	h.Breath = h.maxBreath
}

// Recalculate derives a hero's numbers from a catalog. The catalog must have the hero's calling.
func (h *Hero) Recalculate(catalog *content.Catalog) {
	h.catalog = catalog
	h.recalculate()
}

// recalculate derives a hero's numbers from their calling, level and gear. It must be called after any change to those. It
// never heals the hero or gives them breath.
func (h *Hero) recalculate() {
	calling := h.catalog.Callings[h.Calling]
	damage := unarmedDamage
	h.traits = content.Traits{}
	h.Armor = 0
	for _, t := range h.Worn {
		item := h.Item(t)
		if item.Slot == content.Weapon {
			damage = item.Damage
		}
		h.Armor += item.Armor * OnePoint
		for trait, amount := range item.Traits {
			h.traits[trait] += amount
		}
	}
	h.Attack = damage[0] * OnePoint
	h.Spread = damage[1] - damage[0]
	h.MaxHealth = calling.Health + h.Level*calling.Growth.Health + h.Vigour
	h.maxBreath = calling.Breath + h.Trait(content.Lungs)
	h.force = h.Level * calling.Growth.Force
	h.skills = calling.Skills
	for _, learnt := range calling.Learns {
		if learnt.Level <= h.Level+1 {
			h.skills = append(slices.Clip(h.skills), learnt.Skill)
		}
	}
	h.Breath = min(h.Breath, h.maxBreath)
}

// GainLevels gives a hero levels, and the health that comes with them.
func (h *Hero) GainLevels(levels int) {
	before := h.MaxHealth
	h.Level += levels
	h.recalculate()
	h.Heal(h.MaxHealth - before)
}

// Wear puts a thing on. If its slot was full, Wear returns the thing that came off to make room.
func (h *Hero) Wear(t Thing) (displaced []Thing) {
	slot := h.Item(t).Slot
	if worn := h.WornIn(slot); len(worn) >= slot.Capacity() {
		displaced = worn[:1]
		h.Worn = without(h.Worn, worn[0])
	}
	h.Worn = append(h.Worn, t)
	h.recalculate()
	return displaced
}

// Lose removes a thing from the hero's pack, or from what they wear if it is not in the pack.
func (h *Hero) Lose(t Thing) {
	if slices.Contains(h.Pack, t) {
		h.Pack = without(h.Pack, t)
		return
	}
	h.TakeOff(t)
}

// TakeOff removes a thing that is worn, and does not put it in the pack.
func (h *Hero) TakeOff(t Thing) {
	h.Worn = without(h.Worn, t)
	h.recalculate()
}

// Usable returns the index in the pack of the thing that an order would use, or -1.
func (h *Hero) Usable(order Order) int {
	return slices.IndexFunc(h.Pack, func(t Thing) bool { return t.Kind == order.With && t.ID == order.Thing && !t.Parcel })
}

// UseUp spends one charge of the thing that an order names, and removes the thing after its last charge.
func (h *Hero) UseUp(order Order, item *content.Item) {
	i := h.Usable(order)
	if h.Pack[i].Spent+1 >= item.Charges {
		h.Lose(h.Pack[i])
		return
	}
	h.Pack = slices.Clone(h.Pack)
	h.Pack[i].Spent++
}

// without returns a new list that lacks t. It leaves the old list unchanged, because a copy of the hero may share it.
func without(things []Thing, t Thing) []Thing {
	i := slices.Index(things, t)
	return slices.Concat(things[:i], things[i+1:])
}
