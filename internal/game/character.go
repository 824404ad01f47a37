package game

import (
	"fmt"
	"maps"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
	"catacomb/internal/game/entity"
	"catacomb/internal/script/dg"
)

// A Character is the part of a hero that comes from a Catalog and its rules. In a game with no Catalog it is zero, and the hero
// can only attack.
type Character struct {
	// Calling is the id of the hero's calling. It is kept even while the rules have no such calling.
	Calling string `json:"calling"`
	// Level counts the levels that the hero has gained, so it starts at 0.
	Level      int           `json:"level,omitempty"`
	Experience int           `json:"experience,omitempty"`
	Resting    bool          `json:"resting,omitempty"`
	Stats      ruleset.Stats `json:"stats,omitzero"`
	Worn       []Thing       `json:"worn,omitempty"`
	Pack       []Thing       `json:"pack,omitempty"`
	// From is the room that the hero came from. Fleeing leads back there.
	From content.RoomID `json:"from,omitempty"`
	// Acted is when a command of the hero last changed the zone.
	Acted Tick  `json:"acted,omitempty"`
	Order Order `json:"order,omitzero"`
	// HasActed is true once the hero has had their one order in this round of an automatic fight.
	HasActed bool `json:"-"`

	// Hero.Recalculate sets these, and also the numbers in the hero's Fighter.
	zone       *Zone
	skills     []*ruleset.Skill
	damageDice int

	// shownSkills is the list in the hero's latest sheet.
	shownSkills []SkillView
	shownGear   shownGear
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
	// StaffMade marks a thing that staff have made, or that was bought with coins of their making.
	StaffMade bool `json:"staff_made,omitempty"`
	// Spent counts how many of the item's Charges have been used.
	Spent int `json:"spent,omitempty"`
	// Memory is what DG triggers keep on the thing, or nil.
	Memory *dg.Memory `json:"memory,omitempty"`
	// Own is nil for a thing that is like any other of its kind.
	Own *Particulars `json:"own,omitempty"`
}

// Particulars set one thing apart from the others of its kind. Like a Bag, they are only ever replaced.
type Particulars struct {
	// Name takes the place of the item's name, where the thing is listed.
	Name string `json:"name,omitempty"`
	// Values has each of the item's values that an outcome has changed.
	Values map[string]int `json:"values,omitempty"`
}

// Value returns a thing's number for one of the values of items. The item must be the thing's kind.
func (t Thing) Value(item *content.Item, id string) int {
	if t.Own != nil {
		if n, isChanged := t.Own.Values[id]; isChanged {
			return n
		}
	}
	return item.Values[id]
}

// WithValue returns the thing with another number for one of its values.
func (t Thing) WithValue(id string, n int) Thing {
	own := Particulars{Values: make(map[string]int)}
	if t.Own != nil {
		own.Name = t.Own.Name
		maps.Copy(own.Values, t.Own.Values)
	}
	own.Values[id] = n
	t.Own = &own
	return t
}

// IsSpent reports whether a thing has outlasted its charges. The item must be the thing's kind.
func (t Thing) IsSpent(item *content.Item) bool {
	return (item.Keeps || item.Burns) && t.Spent >= max(1, item.Charges)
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
func LockedCallingRefusal(calling string, price int) string {
	return fmt.Sprintf("To be a %s, type buy %[1]s at the camp. It costs %d of your banked gold, and is free in a party.", calling, price)
}

// HasCharacter reports whether the hero plays by a Catalog's rules.
func (c *Character) HasCharacter() bool { return c.zone != nil }

// Skills returns the skills that the hero can use, including the basic ones.
func (c *Character) Skills() []*ruleset.Skill { return c.skills }

// Knows reports whether the hero can use a skill.
func (c *Character) Knows(skill *ruleset.Skill) bool {
	return slices.ContainsFunc(c.skills, func(known *ruleset.Skill) bool { return known.ID == skill.ID })
}

// SkillNames returns the names of the hero's skills, apart from the basic ones.
func (c *Character) SkillNames() (names []string) {
	for _, skill := range c.skills {
		if !skill.IsBasic {
			names = append(names, skill.Name)
		}
	}
	return names
}

// CallingName returns the name of the hero's calling, or "" if they have none.
func (c *Character) CallingName() string {
	if calling := c.Stats.Calling(); calling != nil {
		return calling.Name
	}
	return ""
}

// ExperienceFor returns the total experience at which the hero reaches a level. It is 0 past the last level.
func (c *Character) ExperienceFor(level int) int {
	advancement := c.zone.Catalog.Rules.Advancement
	if advancement == nil || level > advancement.MaxLevel {
		return 0
	}
	if calling := c.Stats.Calling(); calling != nil {
		return calling.Thresholds[level-1]
	}
	return advancement.Thresholds[level-1]
}

// Words returns the wording of the hero's zone.
func (c *Character) Words() *wording.Catalog { return c.zone.Words }

// Item returns the definition of a thing.
func (c *Character) Item(t Thing) *content.Item { return c.zone.Catalog.Item(t.Kind) }

// IsPackFull reports whether the hero is carrying as many things as their pack holds.
func (c *Character) IsPackFull() bool { return len(c.Pack) >= c.zone.Catalog.Rules.Heroes.PackSize }

// SlotCapacity returns how many items can be worn in a slot.
func (c *Character) SlotCapacity(slot content.Slot) int {
	return c.zone.Catalog.Rules.Slots[string(slot)]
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

// SetCalling starts a hero afresh in a calling, which is nil in a game that has none.
func (h *Hero) SetCalling(z *Zone, calling *ruleset.Calling) {
	h.Character = Character{zone: z}
	if calling != nil {
		h.Calling = calling.ID
		for _, id := range calling.Gear {
			t := Thing{Kind: id}
			if slot := h.Item(t).Slot; len(h.WornIn(slot)) < h.SlotCapacity(slot) {
				h.Worn = append(h.Worn, t)
			} else {
				h.Pack = append(h.Pack, t)
			}
		}
	}
	h.Recalculate(z)
	h.Health = h.MaxHealth
}

// Recalculate derives a hero's numbers and skills from their calling, level and gear, under the zone's current rules.
// It must follow any change to those. It never heals the hero.
func (h *Hero) Recalculate(z *Zone) {
	h.zone = z
	rules := z.Catalog.Rules
	damage := rules.Heroes.Unarmed
	var grants []ruleset.Grant
	h.Armor = 0
	h.damageDice = 0
	for _, t := range h.Worn {
		item := h.Item(t)
		if item.Slot == content.Weapon {
			damage = item.Damage
			h.damageDice = item.DamageDice
		}
		h.Armor += item.Armor * OnePoint
		grants = append(grants, item.Grants...)
		for i := 0; t.Own != nil && i < len(rules.Values.All); i++ {
			if v := rules.Values.All[i]; v.AddsTo != nil {
				grants = append(grants, ruleset.Grant{Total: v.AddsTo.Bonus(), Amount: t.Own.Values[v.ID]})
			}
		}
	}
	h.Attack = damage[0] * OnePoint
	h.Spread = damage[1] - damage[0]

	calling := rules.Callings.Get(h.Calling)
	var starts []ruleset.Amount
	if calling != nil {
		starts = calling.Values
	}
	h.Stats.SetWorn(grants)
	h.Stats.Fit(z.scratch(z.Rolling(h, nil)), rules, calling, starts)
	h.skills = h.Stats.Skills(h.Level + 1)
	z.Charge(len(rules.Skills.All) + len(rules.Values.All))
	z.Retotal(h)
}

// GainLevels gives a hero levels, and the health that comes with them.
func (h *Hero) GainLevels(levels int) {
	before := h.MaxHealth
	h.Level += levels
	h.Recalculate(h.zone)
	h.Heal(h.MaxHealth - before)
}

// Wear puts a thing on. If its slot was full, Wear returns the thing that came off to make room.
func (h *Hero) Wear(t Thing) (displaced []Thing) {
	slot := h.Item(t).Slot
	if worn := h.WornIn(slot); len(worn) >= h.SlotCapacity(slot) {
		displaced = worn[:1]
		h.Worn = without(h.Worn, worn[0])
	}
	h.Worn = append(h.Worn, t)
	h.Recalculate(h.zone)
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
	h.Recalculate(h.zone)
}

// Usable returns the thing that an order would use, if the hero still has it and it has a charge left.
func (h *Hero) Usable(order Order) (Thing, bool) {
	isMeant := func(t Thing) bool {
		return t.Kind == order.With && t.ID == order.Thing && !t.Parcel && !t.IsSpent(h.Item(t))
	}
	if i := slices.IndexFunc(h.Pack, isMeant); i >= 0 {
		return h.Pack[i], true
	}
	if i := slices.IndexFunc(h.Worn, isMeant); i >= 0 && h.Item(h.Worn[i]).Keeps {
		return h.Worn[i], true
	}
	return Thing{}, false
}

// Spendable returns the index in the pack of a thing of some kind that a skill could use up, or -1. It also counts the uses
// that all such things have left.
func (h *Hero) Spendable(kind string) (first, uses int) {
	first = -1
	for i, t := range slices.Backward(h.Pack) {
		if t.Kind == kind && !t.Parcel && !t.IsSpent(h.Item(t)) && (t.Bag == nil || len(t.Bag.Things) == 0) {
			first = i
			uses += max(1, h.Item(t).Charges-t.Spent)
		}
	}
	return first, uses
}

// UseUp spends one charge of a thing that the hero has. Unless its kind keeps, the thing goes with its last charge.
func (h *Hero) UseUp(t Thing) {
	item := h.Item(t)
	if t.Spent+1 >= item.Charges && !item.Keeps && !item.Burns {
		h.Lose(t)
		return
	}
	list := &h.Pack
	if !slices.Contains(h.Pack, t) {
		list = &h.Worn
	}
	*list = slices.Clone(*list)
	(*list)[slices.Index(*list, t)].Spent++
}

// without returns a new list that lacks t. It leaves the old list unchanged, because a copy of the hero may share it.
func without(things []Thing, t Thing) []Thing {
	i := slices.Index(things, t)
	return slices.Concat(things[:i], things[i+1:])
}
