package convert

import (
	"strings"

	"catacomb/internal/content/native/rules"
	"catacomb/internal/content/ruleset"
)

// A spell adds to an item's use whatever is closest to a classic spell. The power is the damage of one ordinary blow at the
// spell's level.
type spell func(use map[string]int, power int)

var spells = spellTable()

func spellTable() map[string]spell {
	all := make(map[string]spell)
	add := func(names string, s spell) {
		for name := range strings.SplitSeq(names, ", ") {
			all[name] = s
		}
	}
	heal := func(least int) spell { return func(use map[string]int, power int) { use["heal"] += least + power } }
	hurt := func(blows int, isForAll bool) spell {
		return func(use map[string]int, power int) {
			use["damage"] += blows * power
			if isForAll {
				use[ruleset.AllKey] = 1
			}
		}
	}
	add("cure light", heal(15))
	add("cure serious", heal(30))
	add("cure critical", heal(50))
	add("heal, mass healing", heal(120))
	add("cure poison, cure disease, cure blindness, remove curse", func(use map[string]int, _ int) { use["cure"] = 1 })
	add("refresh, restore mana", func(use map[string]int, _ int) { use["breath"] += 2 })
	add("armor, shield, fireshield, iceshield, shockshield, protection evil, protection good",
		func(use map[string]int, power int) { use["ward"] += power })
	add("sanctuary, stone skin", func(use map[string]int, power int) { use["ward"] += 4 * power })
	add("bless, giant strength, haste, frenzy, enchant weapon", func(use map[string]int, power int) { use["might"] += 1 + power/5 })
	add("word of recall, teleport, invisibility, invis, mass invis, gate", func(use map[string]int, _ int) { use["vanish"] = 1 })
	add("magic missile, chill touch, burning hands, shocking grasp, cause light, cause serious", hurt(2, false))
	add("lightning bolt, colour spray, cause critical, dispel evil, dispel good, energy drain, flamestrike, heat metal", hurt(3, false))
	add("fireball, harm, acid blast, demonfire, ray of truth, acid breath, frost breath, lightning breath", hurt(4, false))
	add("earthquake, call lightning, chain lightning, holy word, fire breath, gas breath", hurt(2, true))
	add("poison, plague", func(use map[string]int, power int) { use["burn"] += 1 + power/4 })
	add("sleep, charm person, calm", func(use map[string]int, _ int) { use["stun"] = 1 })
	add("blindness, weaken, slow", func(use map[string]int, _ int) { use["weaken"] = 30 })
	add("curse, faerie fire, dispel magic", func(use map[string]int, _ int) { use["expose"] = 30 })
	return all
}

// useOf combines an object's spells into one use. It returns nil if none of the spells has an equivalent.
func (b *builder) useOf(o *object) map[string]int {
	use := make(map[string]int)
	level := b.level(o.Values[0])
	for _, name := range o.Spells {
		if cast := spells[name]; cast != nil {
			cast(use, 7+level)
		} else {
			o.log.Omit("spells with no effect like them", o.Line, name)
		}
	}
	if len(use) == 0 {
		return nil
	}
	if o.Sort == "staff" && rules.Default().ItemSkill(use).Harms {
		use[ruleset.AllKey] = 1
	}
	return use
}
