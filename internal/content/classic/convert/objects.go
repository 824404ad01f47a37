package convert

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
)

// An object is an object's record, together with the item that is made from it.
type object struct {
	*diku.Object
	origin
	made *content.Item

	// The resets and the shops fill in these fields.
	isSold bool
	copies int
	newest *objectCopy
	// fullest is the most objects that the resets put inside one copy.
	fullest int
	// holder is the monster that was spawned just before the object's first copy.
	holder *monster
}

const (
	// canBeTaken is a bit of an object's Wear.
	canBeTaken = 0
	// circleUnsellable is a bit of an object's Flags.
	circleUnsellable = 16
	maxWorth         = 1_000_000_000
)

// slots gives the slot for each bit of an object's Wear.
var slots = []content.Slot{
	1: "finger", 2: "neck", 3: content.Body, 4: "head", 5: "legs", 6: "feet", 7: "hands", 8: "arms",
	9: "shield", 10: "about", 11: "waist", 12: "wrist", 13: "hold", 14: "hold", 16: content.Relic,
}

// weights gives the factor by which armor in a slot multiplies its protection.
var weights = map[content.Slot]int{content.Body: 3, "head": 2, "legs": 2}

func (b *builder) makeItems() map[string]*content.Item {
	all := make([]content.Item, len(b.objects.all))
	items := make(map[string]*content.Item, len(b.objects.all)+8)
	for i := range all {
		o := &b.objects.all[i]
		item := &all[i]
		o.made = item
		items[o.id] = item
		item.ID = o.id
		item.Sort = o.Sort
		item.Fixed = !o.Wear.Has(canBeTaken)
		if o.Form >= diku.Merc || !o.Flags.Has(circleUnsellable) {
			item.Price = max(0, o.Cost)
		}
		o.setText()
		b.convertValues(o)
		b.setWear(o)
	}
	return items
}

// setText sets an item's name and texts. Its description is the first extra description that shares a keyword with the
// object.
func (o *object) setText() {
	item := o.made
	item.Name = nameOf(o.Names, "a thing")
	item.Keywords = o.Keywords
	item.Line = lineOf(o.Names)
	own := strings.Fields(o.Keywords)
	for _, extra := range o.Extras {
		var shared, other bool
		for word := range strings.FieldsSeq(extra.Keywords) {
			isOwn := slices.Contains(own, word)
			shared = shared || isOwn
			other = other || !isOwn
		}
		if shared && item.Description == "" {
			item.Description = extra.Text
		}
		if other || extra.Text != item.Description {
			item.Details = addDetails(item.Details, extra)
		}
	}
	if o.Sort == "note" {
		item.Text = o.Message
	}
}

// These are the flags in a container's second value.
const (
	closable = 1
	closed   = 4
	locked   = 8
)

func lidState(flags int) content.DoorState {
	switch {
	case flags&locked != 0:
		return content.Locked
	case flags&closed != 0:
		return content.Closed
	}
	return content.Open
}

// convertValues converts an object's Values, whose meaning depends on the object's type.
func (b *builder) convertValues(o *object) {
	item := o.made
	v := o.Values
	item.Holds = o.fullest
	switch o.Sort {
	case "light":
		item.Light = v[2] != 0
	case "container":
		item.Holds = clamp(max(o.fullest, v[0]/5), 5, content.MaxThings)
		if v[1]&(closable|closed|locked) != 0 {
			item.Lid = &content.Door{Name: "lid", Key: b.objectID(v[2]), State: lidState(v[1])}
		}
	case "food":
		if v[3] == 0 {
			item.Use = map[string]int{"heal": clamp(5+v[0], 5, 30)}
		}
	case "drink":
		if v[1] > 0 && v[3] == 0 {
			item.Use = map[string]int{"heal": 5}
			item.Charges = clamp(v[1]/4, 2, 10)
		}
	case "money":
		item.Coins = v[0]
		item.Price = 0
		if o.Form == diku.ROM {
			item.Coins += 100 * clamp(v[1], 0, maxWorth/200)
		}
		item.Coins = clamp(item.Coins, 1, maxWorth)
		if o.fullest > 0 {
			item.Coins = 0
		}
	case "portal":
		if to := b.rooms.get(v[3]); to != nil && v[3] > 0 {
			item.LeadsTo = to.made.ID
		}
	case "wand", "staff":
		item.Use = b.useOf(o)
		if item.Use != nil {
			item.Charges = clamp(cmp.Or(v[2], v[1]), 1, 50)
		}
	case "potion", "pill", "scroll":
		item.Use = b.useOf(o)
	}
}

// These are the kinds of diku.Bonus that are converted.
const (
	hitPoints = 13
	armour    = 17
	toHit     = 18
	toDamage  = 19
)

func (o *object) bonus(kind int) (amount int) {
	for _, b := range o.Bonuses {
		if b.Kind == kind {
			amount += clamp(b.Amount, -1000, 1000)
		}
	}
	return amount
}

// slot returns where an object is worn, or "". An item that can be used has no slot, because the use command does not
// activate a worn item.
func (o *object) slot() content.Slot {
	switch {
	case o.made.Fixed || o.made.Use != nil || o.made.Coins > 0:
		return ""
	case o.Sort == "light":
		return "light"
	case o.Sort == "weapon":
		return content.Weapon
	}
	for bit, slot := range slots {
		if slot != "" && o.Wear.Has(bit) && (slot != content.Relic || o.Form == diku.ROM) {
			return slot
		}
	}
	return ""
}

// gearStats returns an object's level, its protection as armor, and twice its mean damage as a weapon.
//
// A Merc server derives these from the level of the monster that was spawned just before the object. The values in a
// Merc file are therefore used only if there is no such monster, or if it is a shopkeeper.
func (b *builder) gearStats(o *object) (level, protection, twiceDamage int) {
	v := o.Values
	switch {
	case o.Form == diku.ROM:
		protection = (v[0]/3 + v[1]/3 + v[2]/3) + (v[0]%3+v[1]%3+v[2]%3)/3
	case o.Form != diku.Merc:
		protection = v[0]
	case o.holder == nil || b.byKeeper[o.holder] != nil:
		return 0, max(v[0], 2), max(6, clamp(v[1], 0, 100)*(clamp(v[2], 0, 100)+1))
	default:
		level = clamp(o.holder.Level-2, 0, 100)
		o.made.Price = max(10, 10*level*level)
		return level, level/4 + 2, level + 8
	}
	return o.Level, protection, clamp(v[1], 0, 1000) * (clamp(v[2], 0, 1000) + 1)
}

func (b *builder) setWear(o *object) {
	item := o.made
	item.Slot = o.slot()
	if item.Slot == "" {
		return
	}
	level, protection, twiceDamage := b.gearStats(o)
	if level > 1 {
		item.Level = min(b.level(level), rules.Default().MaxLevel())
	}
	if o.Sort != "armor" {
		protection = 0
	}
	points := b.shrink(clamp(protection, 0, 100)*max(1, weights[item.Slot]) - o.bonus(armour))
	item.Armor = clamp((2*points+2)/3, 0, 40)

	force := b.shrink(2*o.bonus(toDamage) + o.bonus(toHit))
	if item.Slot == content.Weapon {
		// A plain 1d6 sword is a little better than the one that a hero starts with.
		mean := clamp(4+(b.shrink(13*twiceDamage)+10*force+10)/20, 4, 40)
		item.Damage = [2]int{mean - mean/4 - 1, mean + mean/4 + 1}
		force = 0
	}
	addTrait(item, "ambush", min(5*force, 50))
	addTrait(item, "warded", min(b.shrink(o.bonus(hitPoints))/2, 20))
}

func addTrait(item *content.Item, trait string, amount int) {
	if amount <= 0 {
		return
	}
	if item.Traits == nil {
		item.Traits = make(map[string]int, 1)
	}
	item.Traits[trait] = amount
}

// shrink scales a number down by the same factor as the world's levels.
func (s scale) shrink(figure int) int { return figure * usualTop / s.top }
