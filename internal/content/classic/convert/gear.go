package convert

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
)

// unitsPerDrink is how much of a liquid makes one charge.
const unitsPerDrink = 4

// setDrinks gives a drink's container its charges. One whose capacity is negative never runs dry, and gets all that it can.
func (o *object) setDrinks() {
	item := o.made
	drinks := func(units int) int { return clamp((units+unitsPerDrink-1)/unitsPerDrink, 0, maxCharges) }
	if o.Values[0] < 0 || o.Values[1] < 0 {
		item.Charges = maxCharges
		return
	}
	item.Charges = max(1, drinks(o.Values[0]), drinks(o.Values[1]))
	item.Spent = item.Charges - drinks(o.Values[1])
}

// liquids gives the hours of hunger and of thirst that one drink of each liquid puts off. Any other is as water.
var liquids = map[string][2]int{
	"water": {1, 10}, "beer": {2, 5}, "wine": {2, 5}, "ale": {2, 5}, "dark ale": {2, 5}, "whisky": {1, 4}, "lemonade": {1, 8},
	"firebreather": {0, 0}, "local specialty": {3, 3}, "slime mold juice": {4, -8}, "milk": {3, 6}, "tea": {1, 6}, "coffee": {1, 6},
	"blood": {2, -1}, "salt water": {1, -2},
}

// These give the value of items for each bit of an object's Flags.
var (
	circleItemFlags = []string{
		5: "unseen", 6: "magic", 7: "cursed", 8: "blessed", 9: "no_good", 10: "no_evil", 11: "no_neutral",
		12: "no_mages", 13: "no_clerics", 14: "no_thieves", 15: "no_warriors",
	}
	mercItemFlags = []string{
		5: "unseen", 6: "magic", 7: "cursed", 8: "blessed", 9: "no_good", 10: "no_evil", 11: "no_neutral", 12: "cursed",
	}
)

func (b *builder) setItemValues(o *object) {
	t := &b.tables
	names := circleItemFlags
	if o.Form >= diku.Merc {
		names = mercItemFlags
	}
	t.addFlags(o.Flags, names)
	if o.Poisoned {
		t.add("tainted", 1)
	}
	switch o.Sort {
	case "boat":
		t.add("boat", 1)
	case "weapon":
		if o.Verb == "pierce" || o.Verb == "stab" && o.Form >= diku.Merc || o.Class == "dagger" {
			t.add("piercing", 1)
		}
	case "drink", "fountain":
		liquid, isKnown := liquids[o.Liquid]
		if !isKnown {
			liquid = liquids["water"]
		}
		t.add("feeds", liquid[0])
		t.add("quenches", liquid[1])
	}
	o.made.Values = t.finish(maxValue)
}

// slot returns where an object is worn, or "". Of several places, Circle's family takes the last, and Merc's the first.
func (o *object) slot() content.Slot {
	switch {
	case o.made.Fixed || o.made.Use != nil && !o.made.Keeps || o.made.Coins > 0:
		return ""
	case o.Sort == "light":
		return "light"
	case o.Sort == "weapon":
		return content.Weapon
	case o.Sort == "wand" || o.Sort == "staff":
		return "hold"
	}
	var found content.Slot
	for bit, slot := range slots {
		// Only the command hold puts a thing in the hand, so that place never wins over another.
		isBetter := found == "" || o.Form < diku.Merc && slot != "hold"
		if slot != "" && isBetter && o.Wear.Has(bit) && (slot != "float" || o.Form == diku.ROM) {
			found = slot
		}
	}
	return found
}

// gearStats returns an object's level, its protection as armor, and its damage as a weapon.
//
// A Merc server derives these from the level of the monster that was spawned just before the object. The values in a
// Merc file are therefore used only if there is no such monster, or if it is a shopkeeper.
func (b *builder) gearStats(o *object) (level, protection int, damage diku.Dice) {
	v := o.Values
	damage = diku.Dice{Count: int32(clamp(v[1], 0, maxDice)), Sides: int32(clamp(v[2], 0, maxDamage))}
	between := func(least, most int) diku.Dice {
		return diku.Dice{Count: 1, Sides: int32(most - least + 1), Bonus: int32(least - 1)}
	}
	switch {
	case o.Form == diku.ROM:
		return o.Level, (v[0]/3 + v[1]/3 + v[2]/3) + (v[0]%3+v[1]%3+v[2]%3)/3, damage
	case o.Form < diku.Merc:
		return o.Level, v[0], damage
	case o.holder == nil || b.byKeeper[o.holder] != nil:
		if v[1] < 1 || v[2] < 1 {
			damage = between(2, 6)
		}
		return 0, max(v[0], 2), damage
	}
	level = clamp(o.holder.Level-2, 0, 100)
	o.made.Price = max(10, 10*level*level)
	return level, level/4 + 2, between(level/4+2, 3*level/4+6)
}

// applies gives the trait for each kind of diku.Bonus. In Merc's family, the sixth is sex instead.
var applies = slices.Concat(
	[]string{""}, abilities,
	[]string{"", "", "age", "", "", "max_mana", "max_health", "max_movement", "", "", "armor_class", "hitroll", "damroll"}, saves,
)

func (b *builder) addBonus(o *object, bonus diku.Bonus) {
	const mercSex = 6
	if bonus.Kind >= 0 && bonus.Kind < len(applies) && (bonus.Kind != mercSex || o.Form < diku.Merc) {
		b.tables.add(applies[bonus.Kind], bonus.Amount)
	}
}

func (b *builder) setWear(o *object) {
	item := o.made
	t := &b.tables
	item.Slot = o.slot()
	if item.Slot == "" {
		return
	}
	level, protection, damage := b.gearStats(o)
	if level > 1 {
		item.Level = min(level, rules.Classic(b.base).MaxLevel())
	}
	if item.Slot == content.Weapon {
		item.Damage[0], item.Damage[1], item.DamageDice = rangeOf(damage, maxDamage)
	}
	if o.Sort == "armor" {
		t.add("armor_class", -protection*max(1, weights[item.Slot]))
	}
	for _, bonus := range o.Bonuses {
		b.addBonus(o, bonus)
	}
	effects := o.Effects
	for _, grant := range o.Grants {
		b.addBonus(o, grant.Bonus)
		if grant.To == 'A' {
			effects |= grant.Flags
		}
	}
	t.addFlags(effects, effectNames(o.Form))
	t.pending = slices.DeleteFunc(t.pending, func(e entry) bool { return e.amount == 0 })
	item.Traits = t.finish(maxTrait)
}
