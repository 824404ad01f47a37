package convert

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
)

type object struct {
	*diku.Object
	origin
	made *content.Item

	// From the resets.
	isSold  bool
	copies  int
	newest  *load
	fullest int      // the most that is put in one
	holder  *monster // the last that was made before its first copy
}

const (
	canBeTaken       = 0  // among the bits for wearing
	circleUnsellable = 16 // among the others
	maxWorth         = 1_000_000_000
)

// slots are by their bits for wearing.
var slots = []content.Slot{
	1: "finger", 2: "neck", 3: content.Body, 4: "head", 5: "legs", 6: "feet", 7: "hands", 8: "arms",
	9: "shield", 10: "about", 11: "waist", 12: "wrist", 13: "hold", 14: "hold", 16: content.Relic,
}

// weights multiply the protection of armor.
var weights = map[content.Slot]int{content.Body: 3, "head": 2, "legs": 2}

func (b *builder) makeItems() map[string]*content.Item {
	all, items := make([]content.Item, len(b.objects.all)), make(map[string]*content.Item, len(b.objects.all)+8)
	for i := range all {
		o := &b.objects.all[i]
		item := &all[i]
		o.made = item
		items[o.id] = item
		item.ID, item.Sort, item.Fixed = o.id, o.Sort, !o.Wear.Has(canBeTaken)
		if o.Form >= diku.Merc || !o.Flags.Has(circleUnsellable) {
			item.Price = max(0, o.Cost)
		}
		o.setWords()
		b.setPurpose(o)
		b.setWear(o)
	}
	return items
}

// setWords takes for an object's description the first extra one that answers to its name.
func (o *object) setWords() {
	item := o.made
	item.Name, item.Keywords, item.Line = nameOf(o.Names, "a thing"), o.Keywords, lineOf(o.Names)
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

// The flags of a container.
const closable, closed, locked = 1, 4, 8

func (b *builder) setPurpose(o *object) {
	item := o.made
	v := o.Values
	item.Holds = o.fullest
	switch o.Sort {
	case "light":
		item.Light = v[2] != 0
	case "container":
		item.Holds = clamp(max(o.fullest, v[0]/5), 5, content.MaxThings)
		if v[1]&(closable|closed|locked) != 0 {
			item.Lid = &content.Door{Name: "lid", Key: b.objectID(v[2]), State: content.DoorState(max(v[1]&closed/closed, 2*(v[1]&locked)/locked))}
		}
	case "food":
		if v[3] == 0 {
			item.Use = &content.Effect{Heal: clamp(5+v[0], 5, 30)}
		}
	case "drink":
		if v[1] > 0 && v[3] == 0 {
			item.Use, item.Charges = &content.Effect{Heal: 5}, clamp(v[1]/4, 2, 10)
		}
	case "money":
		item.Coins, item.Price = v[0], 0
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
		item.Use = b.effectOf(o)
		if item.Use != nil {
			item.Charges = clamp(cmp.Or(v[2], v[1]), 1, 50)
		}
	case "potion", "pill", "scroll":
		item.Use = b.effectOf(o)
	}
}

// The kinds of bonus.
const hitPoints, armour, toHit, toDamage = 13, 17, 18, 19

func (o *object) bonus(kind int) (amount int) {
	for _, b := range o.Bonuses {
		if b.Kind == kind {
			amount += clamp(b.Amount, -1000, 1000)
		}
	}
	return amount
}

// slot is empty for what is used up, since using a thing that is worn only says so.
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

// figures returns an object's level, and its protection or twice its mean damage. Merc makes
// them up from the monster before it, so its files' are used only for what is in a shop or nowhere.
func (b *builder) figures(o *object) (level, protection, twiceDamage int) {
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
	level, protection, twiceDamage := b.figures(o)
	if level > 1 {
		item.Level = min(b.level(level), content.MaxHeroLevel)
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
	} else if item.TraitsByName == nil {
		item.TraitsByName = make(map[string]int, 1)
	}
	item.TraitsByName[trait] = amount
}

// shrink does to a figure what the scale does to levels.
func (s scale) shrink(figure int) int { return figure * usualTop / s.top }
