package game

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/game/entity"
)

// A Monster is one living enemy. It has its own dice, which both sides of its fight use, so that no fight depends on
// the fights before it.
type Monster struct {
	Fighter
	ID   entity.ID      `json:"id,omitempty"`
	Room content.RoomID `json:"room"`
	Gold int            `json:"gold,omitempty"`
	Dice Dice           `json:"dice"`
	// Lair is the position of the monster's lair in Layout.Lairs, counted from 1.
	Lair int `json:"lair,omitempty"`
	// Number is what heroes type to choose the monster as their target.
	Number int `json:"number,omitempty"`

	// Kind is the ID of a content.MonsterKind. If it is empty, the fields below are unused and the monster only ever strikes.
	Kind string `json:"kind,omitempty"`
	// MoveCount counts the moves that the monster has made. It selects the next one from the moves of its kind.
	MoveCount int `json:"step,omitempty"`
	// Intent is the move that the monster will make in the next round, and Aim is the hero whom it is aimed at.
	Intent content.Move `json:"intent,omitempty"`
	Aim    HeroID       `json:"aim,omitempty"`
	// Cornered marks a monster that will not run away.
	Cornered bool `json:"-"`
	// MonsterEffects are the effects on a monster, both good and bad. Heroes can see all of them.
	MonsterEffects

	prototype *content.MonsterKind
}

// A MonsterEffects is what has been done to a monster, or for it. Heroes can see all of it.
type MonsterEffects struct {
	Stunned bool `json:"stunned,omitempty"`
	// Burn is the health that the monster loses each round.
	Burn int `json:"burn,omitempty"`
	// Exposed is the percent of extra damage that the monster takes.
	Exposed int `json:"exposed,omitempty"`
	// Weakened is the percent by which the monster's damage is reduced.
	Weakened int `json:"weakened,omitempty"`
	// Fury is added to each of the monster's blows.
	Fury int `json:"fury,omitempty"`
	// Stolen is the gold that the monster has stolen.
	Stolen int `json:"stolen,omitempty"`
	// PartyBonus scales the monster to match a party. It is the percent of extra health, and of extra force in a blow at one hero.
	PartyBonus int `json:"bulk,omitempty"`
}

// NewMonster makes a monster of a kind. The monster is in no room until it is spawned.
func NewMonster(kind *content.MonsterKind, bulk int, dice Dice) *Monster {
	health := kind.Health * (100 + bulk) / 100
	return &Monster{
		Fighter: Fighter{
			Name:      content.WithDefiniteArticle(kind.Name),
			Health:    health,
			MaxHealth: health,
			Attack:    kind.Damage[0] * OnePoint,
			Spread:    kind.Damage[1] - kind.Damage[0],
			Armor:     kind.Armor * OnePoint,
		},
		Gold:           kind.Coins * (100 + bulk) / 100,
		Dice:           dice,
		Kind:           kind.ID,
		MonsterEffects: MonsterEffects{PartyBonus: bulk},
		prototype:      kind,
	}
}

// ScaleUp scales a monster up to match a larger party. The monster keeps its wounds.
func (m *Monster) ScaleUp(bulk int) {
	if bulk <= m.PartyBonus {
		return
	}
	grown := NewMonster(m.Prototype(), bulk, 0)
	m.Health += grown.MaxHealth - m.MaxHealth
	m.MaxHealth = grown.MaxHealth
	m.Gold = min(m.Gold, 1) * grown.Gold // A monster that had no gold gains none.
	m.PartyBonus = bulk
}

// removedKind stands for a kind of monster that an edit has removed.
var removedKind = &content.MonsterKind{Moves: []content.Move{content.Strike}}

// Prototype returns the definition of the monster's kind. It is never nil, even if an edit has removed that kind.
func (m *Monster) Prototype() *content.MonsterKind { return cmp.Or(m.prototype, removedKind) }

// Monsters lists the monsters of one zone, in the order in which they are fought.
type Monsters []*Monster

var ordinals = []string{"second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"}

// Spawn puts a monster in a room, and gives it a number and a name that no other monster there has.
func (all *Monsters) Spawn(m *Monster, room content.RoomID) {
	others := all.In(room)
	bare := content.WithoutArticle(m.Name)
	m.Room = room
	m.Number = 1
	for _, other := range others {
		m.Number = max(m.Number, other.Number+1)
	}
	hasSameName := func(other *Monster) bool { return other.Name == m.Name }
	for i := 0; slices.ContainsFunc(others, hasSameName); i++ {
		m.Name = "the " + bare + " " + strconv.Itoa(m.Number)
		if i < len(ordinals) {
			m.Name = "the " + ordinals[i] + " " + bare
		}
	}
	*all = append(*all, m)
}

// Front returns the first monster in a room, or nil.
func (all Monsters) Front(room content.RoomID) *Monster {
	for _, m := range all {
		if m.Room == room {
			return m
		}
	}
	return nil
}

// In returns a new list of the monsters in a room.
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

// Target returns the living monster that has a number. If there is none, it returns the first living monster, but
// prefers any other to a boss. It returns nil if all are dead.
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

// Boss returns the first boss in the list, or nil. Nobody can flee from a boss.
func (all Monsters) Boss() *Monster {
	for _, m := range all {
		if m.Prototype().Boss {
			return m
		}
	}
	return nil
}
