package convert

import (
	"strings"

	"catacomb/internal/content"
)

// A spell adds to an effect whatever is closest to a classic spell. The power is the damage of one ordinary blow at the
// spell's level.
type spell func(e *content.Effect, power int)

var spells = spellTable()

func spellTable() map[string]spell {
	all := make(map[string]spell)
	add := func(names string, s spell) {
		for name := range strings.SplitSeq(names, ", ") {
			all[name] = s
		}
	}
	heal := func(least int) spell { return func(e *content.Effect, power int) { e.Heal += least + power } }
	hurt := func(blows int, isForAll bool) spell {
		return func(e *content.Effect, power int) {
			e.Damage += blows * power
			e.All = e.All || isForAll
		}
	}
	add("cure light", heal(15))
	add("cure serious", heal(30))
	add("cure critical", heal(50))
	add("heal, mass healing", heal(120))
	add("cure poison, cure disease, cure blindness, remove curse", func(e *content.Effect, _ int) { e.Cure = true })
	add("refresh, restore mana", func(e *content.Effect, _ int) { e.Breath += 2 })
	add("armor, shield, fireshield, iceshield, shockshield, protection evil, protection good",
		func(e *content.Effect, power int) { e.Ward += power })
	add("sanctuary, stone skin", func(e *content.Effect, power int) { e.Ward += 4 * power })
	add("bless, giant strength, haste, frenzy, enchant weapon", func(e *content.Effect, power int) { e.Might += 1 + power/5 })
	add("word of recall, teleport, invisibility, invis, mass invis, gate", func(e *content.Effect, _ int) { e.Vanish = true })
	add("magic missile, chill touch, burning hands, shocking grasp, cause light, cause serious", hurt(2, false))
	add("lightning bolt, colour spray, cause critical, dispel evil, dispel good, energy drain, flamestrike, heat metal", hurt(3, false))
	add("fireball, harm, acid blast, demonfire, ray of truth, acid breath, frost breath, lightning breath", hurt(4, false))
	add("earthquake, call lightning, chain lightning, holy word, fire breath, gas breath", hurt(2, true))
	add("poison, plague", func(e *content.Effect, power int) { e.Burn += 1 + power/4 })
	add("sleep, charm person, calm", func(e *content.Effect, _ int) { e.Stun = true })
	add("blindness, weaken, slow", func(e *content.Effect, _ int) { e.Weaken = 30 })
	add("curse, faerie fire, dispel magic", func(e *content.Effect, _ int) { e.Expose = 30 })
	return all
}

// effectOf combines an object's spells into one effect. It returns nil if none of the spells has an equivalent.
func (b *builder) effectOf(o *object) *content.Effect {
	var e content.Effect
	level := b.level(o.Values[0])
	for _, name := range o.Spells {
		if cast := spells[name]; cast != nil {
			cast(&e, 7+level)
		} else {
			o.log.Omit("spells with no effect like them", o.Line, name)
		}
	}
	e.All = e.Harms() && (e.All || o.Sort == "staff")
	if e == (content.Effect{}) {
		return nil
	}
	return &e
}
