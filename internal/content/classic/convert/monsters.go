package convert

import (
	"strings"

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
}

// These are the bits of a monster's flags.
const (
	sentinel   = 1
	aggressive = 5
	wimpy      = 7

	circleHatesNeutral = 10
	circleHelps        = 12
	tbaSafe            = 18
)

// sanctuary is a bit of a monster's effects.
const sanctuary = 7

func (b *builder) makeMonsters(parts []*diku.Part) map[string]*content.MonsterKind {
	all := make([]content.MonsterKind, len(b.monsters.all))
	byID := make(map[string]*content.MonsterKind, len(b.monsters.all))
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
		m.setBehaviour()
		b.setNumbers(m)
	}
	for _, part := range parts {
		for _, special := range part.Specials {
			m := b.monsters.get(special.Monster)
			moves := movesOf(special.Name)
			if m != nil && moves != nil {
				m.made.Moves = moves
			} else {
				part.Omit("special procedures with no move like them", special.Line, special.Name)
			}
		}
	}
	return byID
}

func (m *monster) setBehaviour() {
	kind := m.made
	isCircle := m.Form < diku.Merc
	kind.Peaceful = kind.Shops != nil || m.Form == diku.TBA && m.Flags.Has(tbaSafe)
	kind.Wanders = !m.Flags.Has(sentinel) && !m.Asleep
	kind.Flees = m.Flags.Has(wimpy)
	isAlert := !kind.Peaceful && !m.Asleep
	// A monster that is both aggressive and wimpy attacks only sleepers, and heroes here never sleep. Heroes also have
	// no alignment, so they count as neutral.
	kind.Aggressive = isAlert && !kind.Flees && (m.Flags.Has(aggressive) || isCircle && m.Flags.Has(circleHatesNeutral))
	kind.Assists = isAlert && isCircle && m.Flags.Has(circleHelps)
}

// setNumbers gives a monster this server's usual numbers for its level, and then adjusts them by how the monster
// differs from others of its level in its own world.
func (b *builder) setNumbers(m *monster) {
	kind := m.made
	kind.Level = b.level(m.Level)
	kind.Coins = content.CoinsFromLevel
	if m.Coins != diku.Unknown {
		kind.Coins = max(0, m.Coins)
	}
	kind.FillFromLevel(rules.Default())
	if m.Armor != diku.Unknown {
		kind.Armor = clamp(3*(10-3*clamp(m.Level, 1, 1000)/5-max(m.Armor, -100)), 0, 40)
	}
	if m.Effects.Has(sanctuary) {
		// An armor of 100 halves damage, as sanctuary does.
		kind.Armor += 100
	}
	health := 100
	damage := 100
	if m.Health != diku.Unknown {
		health = dampedRatio(healthPercent(m.Monster), b.health, 60, 600)
		damage = dampedRatio(damagePercent(m.Monster), b.damage, 60, 300)
	}
	kind.Health = max(1, kind.Health*health/100)
	kind.Damage = [2]int{max(1, kind.Damage[0]*damage/100), max(1, kind.Damage[1]*damage/100)}
	kind.Experience = kind.Experience * clamp(health*damage/100*(100+kind.Armor)/100, 70, 400) / 100
}

// specials maps special procedures to the closest moves. Each entry lists prefixes of the procedures' names.
var specials = []struct {
	names string
	moves []string
}{
	{"breath_gas", []string{"strike", "windup", "sweep", "poison"}},
	{"breath", []string{"strike", "windup", "sweep", "heavy"}},
	{"poison kungfu_poison", []string{"poison", "strike", "strike"}},
	{"thief nasty", []string{"strike", "steal", "run"}},
	{"guard executioner patrolman", []string{"brace", "strike", "windup", "heavy"}},
	{"cast_cleric cast_adept", []string{"strike", "heal", "windup", "heavy"}},
	{"cast_mage cast_judge", []string{"sap", "windup", "heavy"}},
	{"cast_undead", []string{"drain", "strike", "sap"}},
}

func movesOf(special string) []string {
	for _, s := range specials {
		for name := range strings.FieldsSeq(s.names) {
			if strings.HasPrefix(strings.TrimPrefix(special, "spec_"), name) {
				return s.moves
			}
		}
	}
	return nil
}
