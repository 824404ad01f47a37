package convert

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/native/rules"
)

// A monster is a monster's record, together with the kind of monster that is made from it.
type monster struct {
	*diku.Monster
	origin
	made *content.MonsterKind
	// copies counts the monsters of this kind that the resets have spawned.
	copies int
	// isGuild means that the monster gives lessons.
	isGuild bool
}

// These are the bits of a monster's flags.
const (
	sentinel    = 1
	scavenges   = 2
	aggressive  = 5
	wimpy       = 7
	circleHelps = 12
	tbaSafe     = 18
	mercTrains  = 9
	mercTeaches = 10
	romHeals    = 26
	romGains    = 27
	romChanges  = 29
)

// These give the trait for each bit of a monster's flags, of its offences, and of the effects on a monster or from an item.
var (
	circleHabits = []string{4: "wary", 11: "vengeful", 13: "wilful", 15: "sleepless", 16: "steady"}
	circleHates  = []string{8: "hates_evil", 9: "hates_good", 10: "hates_neutral"}
	romHelps     = []string{15: "helps_all", 16: "helps_alignment", 17: "helps_race", 20: "helps_kind"}

	circleEffects = []string{
		1: "invisibility", 2: "detect_alignment", 3: "detect_invisibility", 4: "detect_magic", 5: "sense_life", 6: "waterwalk",
		7: "sanctuary", 10: "infravision", 12: "protection_from_evil", 16: "fly", 17: "water_breathing", 18: "sneak", 19: "hide",
	}
	mercEffects = []string{
		1: "invisibility", 2: "detect_alignment", 3: "detect_invisibility", 4: "detect_magic", 5: "sense_life", 7: "sanctuary",
		9: "infravision", 13: "protection_from_evil", 15: "sneak", 16: "hide", 19: "fly",
	}
	romEffects = slices.Concat(mercEffects, []string{1: "haste"})
)

func effectNames(form diku.Form) []string {
	switch {
	case form == diku.ROM:
		return romEffects
	case form >= diku.Merc:
		return mercEffects
	}
	return circleEffects
}

func (b *builder) makeMonsters(parts []*diku.Part) map[string]*content.MonsterKind {
	all := make([]content.MonsterKind, len(b.monsters.all))
	byID := make(map[string]*content.MonsterKind, len(b.monsters.all))
	specials := b.findSpecials(parts)
	races := make(map[string]int)
	for i := range all {
		m := &b.monsters.all[i]
		kind := &all[i]
		kind.Name = nameOf(m.Names, "a creature")
		kind.Description = m.Description
		kind.Keywords = m.Keywords
		kind.Line = lineOf(m.Names)
		for _, s := range b.byKeeper[m] {
			kind.Shops = append(kind.Shops, s.made)
		}
		m.made = kind
		byID[m.id] = kind
		b.setBehaviour(m, specials[m])
		b.setNumbers(m)
		if races[m.Race] == 0 {
			races[m.Race] = len(races) + 1
		}
		b.setValues(m, races[m.Race])
	}
	b.armMonsters()
	return byID
}

func (m *monster) position() diku.Position {
	if m.Position < diku.Sleeping || m.Position > diku.Sitting {
		return diku.Standing
	}
	return m.Position
}

func (m *monster) isUnattackable() bool {
	if m.Form == diku.ROM {
		return slices.ContainsFunc([]int{mercTrains, mercTeaches, romHeals, romGains, romChanges}, m.Flags.Has)
	}
	return m.Form == diku.TBA && m.Flags.Has(tbaSafe)
}

// setBehaviour sets a monster's habits and traits. The special is one more trait, or is empty.
func (b *builder) setBehaviour(m *monster, special string) {
	kind := m.made
	t := &b.tables
	isCircle := m.Form < diku.Merc
	kind.Peaceful = kind.Shops != nil || m.isUnattackable()
	kind.Wanders = !m.Flags.Has(sentinel) && m.position() == diku.Standing
	kind.Flees = m.Flags.Has(wimpy)
	isAlert := !kind.Peaceful && m.position() != diku.Sleeping
	isHelper := isCircle && m.Flags.Has(circleHelps)
	mayAttack := isAlert && (m.Form != diku.TBA || !isHelper)
	kind.Aggressive = mayAttack && !kind.Flees && m.Flags.Has(aggressive)
	if mayAttack && kind.Flees && m.Flags.Has(aggressive) {
		t.add("hates_sleepers", 1)
	}
	if mayAttack && !kind.Flees && isCircle {
		t.addFlags(m.Flags, circleHates)
	}
	if isCircle {
		t.addFlags(m.Flags, circleHabits)
	}
	if m.Form == diku.ROM {
		before := len(t.pending)
		t.addFlags(m.Offence, romHelps)
		isHelper = len(t.pending) > before || m.Group != 0
	}
	if special != guard || !isHelper || b.isROM {
		t.add(special, 1)
	}
	kind.Assists = isAlert && (isHelper || special == guard)
	// Heroes could never get back what a peaceful monster had picked up.
	if m.Flags.Has(scavenges) && !kind.Peaceful {
		t.add("scavenger", 1)
	}
	if m.isGuild {
		t.add("guild", 1)
	}
	t.addFlags(m.Effects, effectNames(m.Form))
	kind.Traits = t.finish(1)
}

// These are the limits that realm files put on a monster's numbers.
const (
	maxHealth = 1_000_000
	maxDamage = 100_000
	maxDice   = 1000
)

// rangeOf returns the least and the most of a roll, each from 1 to a limit, and how many dice make it, or 0 for one.
func rangeOf(d diku.Dice, limit int) (least, most, count int) {
	count = clamp(int(d.Count), 0, maxDice)
	if d.Sides < 1 {
		count = 0
	}
	least = clamp(count+int(d.Bonus), 1, limit)
	most = clamp(count*int(d.Sides)+int(d.Bonus), least, limit)
	if count == 1 || least == most {
		count = 0
	}
	return least, most, count
}

// setNumbers gives a monster the numbers in its record. Merc's have none, and nor has one whose record is damaged.
func (b *builder) setNumbers(m *monster) {
	kind := m.made
	kind.Level = b.level(m.Level)
	kind.Coins = content.CoinsFromLevel
	if m.Coins != diku.Unknown {
		kind.Coins = clamp(m.Coins, 0, maxWorth)
	}
	if m.Health != diku.Unknown {
		kind.Health, kind.MostHealth, kind.HealthDice = rangeOf(m.HitDice, maxHealth)
		// The bonus is left out here, and becomes the value damroll.
		dice := diku.Dice{Count: m.DamageDice.Count, Sides: m.DamageDice.Sides}
		kind.Damage[0], kind.Damage[1], kind.DamageDice = rangeOf(dice, maxDamage)
		if m.Form < diku.Merc {
			kind.Experience = clamp(int(m.Experience), 1, maxValue)
		}
	} else if m.Form >= diku.Merc {
		level := clamp(m.Level, 1, 500)
		kind.Health = 8*level + level*level/4
		kind.MostHealth = 8*level + level*level
	}
	if kind.MostHealth == kind.Health {
		kind.MostHealth = 0
	}
	kind.FillFromLevel(rules.Classic(b.base))
}

// armMonsters gives each kind of Circle's monsters the dice of the weapon that its first copy wields. ROM's keep their own dice.
func (b *builder) armMonsters() {
	isSeen := make(map[*monster]bool)
	for i := range b.rooms.all {
		for _, s := range b.rooms.all[i].monsters {
			j := slices.IndexFunc(s.carries, func(c *objectCopy) bool { return c.isWielded && c.kind.made.Slot == content.Weapon })
			if j >= 0 && !isSeen[s.kind] && s.kind.Form < diku.Merc {
				s.kind.made.Damage = s.carries[j].kind.made.Damage
				s.kind.made.DamageDice = s.carries[j].kind.made.DamageDice
			}
			isSeen[s.kind] = true
		}
	}
}

var (
	abilities = []string{"strength", "dexterity", "intelligence", "wisdom", "constitution", "charisma"}
	saves     = []string{"saving_paralysis", "saving_rod", "saving_petrification", "saving_breath", "saving_spell"}
)

func (b *builder) setValues(m *monster, race int) {
	const bareArmorClass, male, female = 100, 1, 2
	t := &b.tables
	armorClass := bareArmorClass - 200*m.made.Level/32
	if m.Armor != diku.Unknown {
		armorClass = 10 * clamp(m.Armor, -1000, 1000)
	}
	if armorClass != bareArmorClass {
		t.set("armor_class", armorClass)
	}
	t.add("hitroll", int(m.Hitroll))
	if m.Form < diku.Merc && m.Health != diku.Unknown {
		t.add("hitroll", 20-int(m.THAC0))
	}
	t.add("damroll", int(m.DamageDice.Bonus))
	t.add("alignment", clamp(int(m.Alignment), -1000, 1000))
	switch m.Sex {
	case male:
		m.made.Gender = "he"
		t.add("sex", male)
	case female:
		m.made.Gender = "she"
		t.add("sex", female)
	}
	if m.position() != diku.Standing {
		t.add("position", int(m.position()))
	}
	for i, name := range abilities {
		t.add(name, max(0, int(m.Abilities[i])))
	}
	for i, name := range saves {
		t.add(name, int(m.Saves[i]))
	}
	if m.Form == diku.ROM {
		t.add("race", race)
		t.add("breed", m.Vnum)
		t.add("band", max(0, int(m.Group)))
	}
	m.made.Values = t.finish(maxValue)
}
