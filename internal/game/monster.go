package game

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game/entity"
)

// A Monster is a living foe. It carries the dice for both sides of its fight,
// so that no fight depends on the ones before it.
type Monster struct {
	Fighter
	ID     entity.ID      `json:"id,omitempty"`
	Room   content.RoomID `json:"room"`
	Gold   int            `json:"gold,omitempty"`
	Dice   Dice           `json:"dice"`
	Lair   int            `json:"lair,omitempty"`   // its place in Layout.Lairs, from 1
	Number int            `json:"number,omitempty"` // by which heroes choose it as their target

	// A monster with no Kind has none of the rest, and only ever strikes.
	Kind     string       `json:"kind,omitempty"`
	Step     int          `json:"step,omitempty"` // through its kind's moves
	Intent   content.Move `json:"intent,omitempty"`
	Aim      HeroID       `json:"aim,omitempty"`
	Cornered bool         `json:"-"` // will not run
	MonsterEffects

	creature *content.MonsterKind
}

// A MonsterEffects is what has been done to a monster, or for it. Heroes can see all of it.
type MonsterEffects struct {
	Stunned  bool `json:"stunned,omitempty"`
	Burn     int  `json:"burn,omitempty"`     // lost every round
	Exposed  int  `json:"exposed,omitempty"`  // percent more taken
	Weakened int  `json:"weakened,omitempty"` // percent less dealt
	Fury     int  `json:"fury,omitempty"`     // added to every blow
	Stolen   int  `json:"stolen,omitempty"`   // gold
	Bulk     int  `json:"bulk,omitempty"`     // percent more health, and force against one hero, to match a party
}

// NewMonster makes one of a kind, which is in no room yet.
func NewMonster(kind *content.MonsterKind, bulk int, dice Dice) *Monster {
	health := kind.Health * (100 + bulk) / 100
	return &Monster{
		Fighter: Fighter{
			Name: content.Definite(kind.Name), Health: health, MaxHealth: health,
			Attack: kind.Damage[0] * OnePoint, Spread: kind.Damage[1] - kind.Damage[0], Armor: kind.Armor * OnePoint,
		},
		Gold: kind.Coins * (100 + bulk) / 100, Dice: dice, Kind: kind.ID, MonsterEffects: MonsterEffects{Bulk: bulk}, creature: kind,
	}
}

// Swell raises a monster's Bulk. It keeps its wounds.
func (m *Monster) Swell(bulk int) {
	if grown := NewMonster(m.Prototype(), bulk, 0); bulk > m.Bulk {
		m.Health += grown.MaxHealth - m.MaxHealth
		m.MaxHealth = grown.MaxHealth
		m.Gold = min(m.Gold, 1) * grown.Gold
		m.Bulk = bulk
	}
}

var forgottenCreature = &content.MonsterKind{Moves: []content.Move{content.Strike}}

// Prototype is never nil, even if the monster's kind has been edited away.
func (m *Monster) Prototype() *content.MonsterKind { return cmp.Or(m.creature, forgottenCreature) }

// Monsters are those of one zone, in the order in which they are fought.
type Monsters []*Monster

var ordinals = []string{"second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"}

// Spawn puts a monster in a room, with a number and a name that no other there has.
func (all *Monsters) Spawn(m *Monster, room content.RoomID) {
	others := all.In(room)
	bare := content.WithoutArticle(m.Name)
	m.Room = room
	m.Number = 1
	for _, other := range others {
		m.Number = max(m.Number, other.Number+1)
	}
	for i := 0; slices.ContainsFunc(others, func(other *Monster) bool { return other.Name == m.Name }); i++ {
		m.Name = "the " + bare + " " + strconv.Itoa(m.Number)
		if i < len(ordinals) {
			m.Name = "the " + ordinals[i] + " " + bare
		}
	}
	*all = append(*all, m)
}

// Front returns the first in a room, or nil.
func (all Monsters) Front(room content.RoomID) *Monster {
	for _, m := range all {
		if m.Room == room {
			return m
		}
	}
	return nil
}

// In returns a copy of those in a room.
func (all Monsters) In(room content.RoomID) (here Monsters) {
	for _, m := range all {
		if m.Room == room {
			if here == nil {
				here = make(Monsters, 0, 4)
			}
			here = append(here, m)
		}
	}
	return here
}

// Target returns the one with that number if it lives, or else the first that does. A boss comes last.
func (all Monsters) Target(number int) (chosen *Monster) {
	for _, m := range all {
		switch {
		case m.Health == 0:
		case number != 0 && number == m.Number:
			return m
		case chosen == nil || chosen.Prototype().Boss:
			chosen = m
		}
	}
	return chosen
}

// Boss returns the one that bars flight, or nil.
func (all Monsters) Boss() *Monster {
	for _, m := range all {
		if m.Prototype().Boss {
			return m
		}
	}
	return nil
}
