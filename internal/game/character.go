package game

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game/entity"
)

var fists = [2]int{2, 5}

// A Character is what a calling gives a hero. In a game with no Catalog it is
// zero, which makes a hero who only ever attacks.
type Character struct {
	Calling string         `json:"calling"`
	Breath  int            `json:"breath"`
	Level   int            `json:"level,omitempty"`  // gained
	Vigour  int            `json:"vigour,omitempty"` // added to the calling's health
	Worn    []Thing        `json:"worn,omitempty"`
	Pack    []Thing        `json:"pack,omitempty"`
	From    content.RoomID `json:"from,omitempty"`  // where fleeing leads
	Acted   Tick           `json:"acted,omitempty"` // when they last changed anything
	Order   Order          `json:"order,omitzero"`
	HeroEffects

	// Hero.outfit derives these, and the hero's Fighter.
	catalog   *content.Catalog
	traits    content.Traits
	skills    []string
	maxBreath int
	force     int // percent more, of every attack
}

// A HeroEffects lasts until its hero is out of the fight.
type HeroEffects struct {
	Edge    bool `json:"edge,omitempty"` // the next attack is doubled
	Poison  int  `json:"poison,omitempty"`
	Ward    int  `json:"ward,omitempty"`
	Might   int  `json:"might,omitempty"`
	Guarded bool `json:"guarded,omitempty"` // at least once
}

// A Thing is one item. A list of them is only ever appended to or replaced, and a
// Bag only replaced, so a copy of a hero can share both with the hero as they play on.
type Thing struct {
	ID     entity.ID `json:"id,omitempty"`
	Kind   string    `json:"kind"`
	Bound  bool      `json:"bound,omitempty"`  // cannot leave its hero
	Bag    *Bag      `json:"bag,omitempty"`    // of a container
	Parcel bool      `json:"parcel,omitempty"` // is to be delivered, and so cannot be used up
	Placed bool      `json:"placed,omitempty"` // by a realm's reset, and not since moved
	Spent  int       `json:"spent,omitempty"`  // of its kind's Charges
}

// A Bag is the inside of a container.
type Bag struct {
	Things []Thing           `json:"things,omitempty"`
	State  content.DoorState `json:"latch,omitempty"`
}

// A Loadout is what a hero brings to a game with callings.
type Loadout struct {
	WantedCalling string   `json:"calling,omitempty"`
	Unlocks       []string `json:"unlocks,omitempty"` // IDs of Wares
}

// Locked refuses a calling that has not been bought.
func Locked(c *content.Calling) string {
	return fmt.Sprintf("To be a %s, type buy %[1]s at the camp. It costs %d of your banked gold.", c.ID, c.Unlock)
}

// Trait returns how much of one the hero's gear gives.
func (c *Character) Trait(t content.Trait) int { return int(c.traits[t]) }

// MaxBreath is what a victory gives back.
func (c *Character) MaxBreath() int { return c.maxBreath }

// Force returns the percent that the hero's levels add to every attack.
func (c *Character) Force() int { return c.force }

// Skills are those of the hero's calling and level.
func (c *Character) Skills() []string { return c.skills }

// Item returns the kind of a thing.
func (c *Character) Item(t Thing) *content.Item { return c.catalog.Item(t.Kind) }

// IsPackFull reports whether the pack is full.
func (c *Character) IsPackFull() bool { return len(c.Pack) >= c.catalog.PackSize }

// GuardCost is in breath.
func (c *Character) GuardCost() int {
	if !c.Guarded && c.Trait(content.FreeGuard) > 0 {
		return 0
	}
	return 1
}

// WornIn returns what is in a slot.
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
		if t := (Thing{Kind: id}); h.Item(t).Slot != "" {
			h.Worn = append(h.Worn, t)
		} else {
			h.Pack = append(h.Pack, t)
		}
	}
	h.outfit()
	h.Health = h.MaxHealth
	h.Breath = h.maxBreath
}

// Recalculate derives a hero's numbers from a catalog, which has their calling.
func (h *Hero) Recalculate(catalog *content.Catalog) {
	h.catalog = catalog
	h.outfit()
}

// outfit must follow any change to what is worn. It never heals or gives breath.
func (h *Hero) outfit() {
	calling := h.catalog.Callings[h.Calling]
	damage := fists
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
	h.MaxHealth, h.maxBreath = calling.Health+h.Level*calling.Growth.Health+h.Vigour, calling.Breath+h.Trait(content.Lungs)
	h.force = h.Level * calling.Growth.Force
	h.skills = calling.Skills
	for _, lesson := range calling.Learns {
		if lesson.Level <= h.Level+1 {
			h.skills = append(slices.Clip(h.skills), lesson.Skill)
		}
	}
	h.Breath = min(h.Breath, h.maxBreath)
}

// GainLevels gives a hero levels, and the health that comes with them.
func (h *Hero) GainLevels(levels int) {
	before := h.MaxHealth
	h.Level += levels
	h.outfit()
	h.Heal(h.MaxHealth - before)
}

// Wear puts a thing on. If its slot was full, it returns what has come off.
func (h *Hero) Wear(t Thing) (displaced []Thing) {
	slot := h.Item(t).Slot
	if worn := h.WornIn(slot); len(worn) >= slot.Holds() {
		displaced = worn[:1]
		h.Worn = without(h.Worn, worn[0])
	}
	h.Worn = append(h.Worn, t)
	h.outfit()
	return displaced
}

// Lose takes a thing from the pack, or else off the hero.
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
	h.outfit()
}

// Usable returns the place in the pack of the thing that an order would use up, or -1.
func (h *Hero) Usable(order Order) int {
	return slices.IndexFunc(h.Pack, func(t Thing) bool { return t.Kind == order.With && t.ID == order.Thing && !t.Parcel })
}

// UseUp spends one use of the thing that an order names.
func (h *Hero) UseUp(order Order, item *content.Item) {
	i := h.Usable(order)
	if h.Pack[i].Spent+1 >= item.Charges {
		h.Lose(h.Pack[i])
		return
	}
	h.Pack = slices.Clone(h.Pack)
	h.Pack[i].Spent++
}

// without returns a new list, so that a copy of a hero can share the old.
func without(things []Thing, t Thing) []Thing {
	i := slices.Index(things, t)
	return slices.Concat(things[:i], things[i+1:])
}

// Heal returns how much good it did.
func (f *Fighter) Heal(amount int) int {
	amount = min(amount, f.MaxHealth-f.Health)
	f.Health += amount
	return amount
}
