package convert

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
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
	maxWeight        = 1_000_000
	maxCharges       = 1000
	maxWorth         = 1_000_000_000
)

// slots gives the slot for each bit of an object's Wear.
var slots = []content.Slot{
	1: "finger", 2: "neck", 3: content.Body, 4: "head", 5: "legs", 6: "feet", 7: "hands", 8: "arms",
	9: "shield", 10: "about", 11: "waist", 12: "wrist", 13: "hold", 14: "hold", 16: "float",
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
		item.Weight = clamp(int(o.Weight), 0, maxWeight)
		if o.Form == diku.ROM {
			item.Weight /= 10
		}
		// Only Circle's family has triggers to read these, and some of ROM's are words.
		for n := 0; n < len(item.Numbers) && o.Form < diku.Merc; n++ {
			item.Numbers[n] = int32(clamp(o.Values[n], -maxValue, maxValue))
		}
		o.setText()
		b.convertValues(o)
		b.setWear(o)
		b.setItemValues(o)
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
	closable  = 1
	pickproof = 2
	closed    = 4
	locked    = 8
)

// lidState counts a lid that is locked but not closed as open, as the classic servers do.
func lidState(flags int) content.DoorState {
	switch {
	case flags&closed == 0:
		return content.Open
	case flags&locked != 0:
		return content.Locked
	}
	return content.Closed
}

// convertValues converts an object's Values, whose meaning depends on the object's type.
func (b *builder) convertValues(o *object) {
	item := o.made
	v := o.Values
	item.Holds = o.fullest
	switch o.Sort {
	case "light":
		item.Light = v[2] != 0
		// ROM writes 999 for a light that never goes out.
		item.Burns = v[2] > 0 && v[2] < 999
		if item.Burns {
			item.Charges = v[2]
		}
	case "container":
		item.Holds = clamp(max(o.fullest, v[0]/5), 5, content.MaxThings)
		if v[1]&(closable|closed|locked) != 0 {
			item.Lid = &content.Door{Name: "lid", Key: b.objectID(v[2]), State: lidState(v[1]), Pickproof: v[1]&pickproof != 0}
		}
	case "food":
		b.tables.add("food", clamp(v[0], 1, 24))
		item.Use = b.tables.finish(maxValue)
	case "drink", "fountain":
		b.tables.add("drink", 1)
		item.Use = b.tables.finish(maxValue)
		item.Keeps = true
		if o.Sort == "drink" {
			o.setDrinks()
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
			item.Keeps = true
			item.Charges = clamp(max(v[1], v[2]), 1, maxCharges)
			item.Spent = item.Charges - clamp(v[2], 0, item.Charges)
		}
	case "potion", "pill", "scroll":
		item.Use = b.useOf(o)
	}
}
