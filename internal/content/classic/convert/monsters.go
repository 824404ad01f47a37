package convert

import (
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/diku"
)

type monster struct {
	*diku.Monster
	origin
	made   *content.MonsterKind
	copies int
}

// Bits of a monster.
const (
	staysPut, aggressive, wimpy              = 1, 5, 7
	circleHatesNeutral, circleHelps, tbaSafe = 10, 12, 18
	sanctuary                                = 7 // among its effects
)

func (b *builder) makeCreatures(parts []*diku.Part) map[string]*content.MonsterKind {
	all, creatures := make([]content.MonsterKind, len(b.monsters.all)), make(map[string]*content.MonsterKind, len(b.monsters.all))
	for i := range all {
		m, c := &b.monsters.all[i], &all[i]
		c.Name, c.Description, c.Keywords, c.Line = nameOf(m.Names, "a creature"), m.Description, m.Keywords, lineOf(m.Names)
		for _, s := range b.byKeeper[m] {
			c.Shops = append(c.Shops, s.made)
		}
		m.made = c
		creatures[m.id] = c
		m.setHabits()
		b.setNumbers(m)
	}
	for _, part := range parts {
		for _, special := range part.Specials {
			if m, moves := b.monsters.get(special.Monster), movesOf(special.Name); m != nil && moves != nil {
				m.made.Moves = moves
			} else {
				part.Omit("special procedures with no move like them", special.Line, special.Name)
			}
		}
	}
	return creatures
}

func (m *monster) setHabits() {
	c := m.made
	isCircle := m.Form < diku.Merc
	c.Peaceful = c.Shops != nil || m.Form == diku.TBA && m.Flags.Has(tbaSafe)
	c.Wanders, c.Flees = !m.Flags.Has(staysPut) && !m.Asleep, m.Flags.Has(wimpy)
	isAlert := !c.Peaceful && !m.Asleep
	// One that is also wimpy attacks only sleepers, and our heroes are neither asleep, good nor evil.
	c.Aggressive = isAlert && !c.Flees && (m.Flags.Has(aggressive) || isCircle && m.Flags.Has(circleHatesNeutral))
	c.Assists = isAlert && isCircle && m.Flags.Has(circleHelps)
}

// setNumbers starts from those of our monster of the same level, and keeps how this one differs from its peers.
func (b *builder) setNumbers(m *monster) {
	c := m.made
	c.Level = b.level(m.Level)
	c.Coins = content.Unset
	if m.Coins != diku.Unknown {
		c.Coins = max(0, m.Coins)
	}
	c.FillFromLevel()
	if m.Armor != diku.Unknown {
		c.Armor = clamp(3*(10-3*clamp(m.Level, 1, 1000)/5-max(m.Armor, -100)), 0, 40)
	}
	if m.Effects.Has(sanctuary) {
		c.Armor += 100 // which halves damage
	}
	health := 100
	damage := 100
	if m.Health != diku.Unknown {
		health = temper(healthPercent(m.Monster), b.health, 60, 600)
		damage = temper(damagePercent(m.Monster), b.damage, 60, 300)
	}
	c.Health = max(1, c.Health*health/100)
	c.Damage = [2]int{max(1, c.Damage[0]*damage/100), max(1, c.Damage[1]*damage/100)}
	c.Experience = c.Experience * clamp(health*damage/100*(100+c.Armor)/100, 70, 400) / 100
}

// specials has our nearest moves, by the start of a special procedure's name.
var specials = []struct {
	names string
	moves []content.Move
}{
	{"breath_gas", []content.Move{content.Strike, content.WindUp, content.Sweep, content.Poison}},
	{"breath", []content.Move{content.Strike, content.WindUp, content.Sweep, content.Heavy}},
	{"poison kungfu_poison", []content.Move{content.Poison, content.Strike, content.Strike}},
	{"thief nasty", []content.Move{content.Strike, content.Steal, content.Run}},
	{"guard executioner patrolman", []content.Move{content.Brace, content.Strike, content.WindUp, content.Heavy}},
	{"cast_cleric cast_adept", []content.Move{content.Strike, content.Heal, content.WindUp, content.Heavy}},
	{"cast_mage cast_judge", []content.Move{content.Sap, content.WindUp, content.Heavy}},
	{"cast_undead", []content.Move{content.Drain, content.Strike, content.Sap}},
}

func movesOf(special string) []content.Move {
	for _, s := range specials {
		for name := range strings.FieldsSeq(s.names) {
			if strings.HasPrefix(strings.TrimPrefix(special, "spec_"), name) {
				return s.moves
			}
		}
	}
	return nil
}
