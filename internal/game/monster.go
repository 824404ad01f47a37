package game

import (
	"cmp"
	"slices"
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/content/wording"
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
	// Intent is the id of the skill that the monster will use in the next round, and Aim is the hero whom it is aimed at.
	Intent string `json:"intent,omitempty"`
	Aim    HeroID `json:"aim,omitempty"`
	// Cornered marks a monster that will not run away.
	Cornered bool `json:"-"`
	// Stolen is the gold that the monster has stolen.
	Stolen int `json:"stolen,omitempty"`
	// Thefts says whose the stolen gold was. Only a realm keeps it. It is replaced and never changed, so copies can share it.
	Thefts []Theft `json:"thefts,omitempty"`
	// PartyBonus scales the monster to match a party. It is a percent of extra health, and the rules may read it too.
	PartyBonus int           `json:"bulk,omitempty"`
	Stats      ruleset.Stats `json:"stats,omitzero"`

	// Bond is nil unless the monster is a pet.
	Bond *Bond `json:"-"`
	// Rival is the pet that takes the monster's blows in place of the hero whom it aims at, or nil.
	Rival *Monster `json:"-"`
	// Regained is the part of a point of health that the monster has regained, in sixtieths.
	Regained int `json:"-"`

	prototype *content.MonsterKind
}

// A Theft is the gold that a monster has taken from one hero.
type Theft struct {
	Hero HeroID `json:"hero"`
	Gold int    `json:"gold"`
}

// maxThefts bounds the size of a monster's record.
const maxThefts = 32

// NoteTheft remembers that some of the monster's stolen gold was a hero's.
func (m *Monster) NoteTheft(h *Hero, gold int) {
	thefts := slices.Clone(m.Thefts)
	if i := slices.IndexFunc(thefts, func(theft Theft) bool { return theft.Hero == h.ID }); i >= 0 {
		thefts[i].Gold += gold
	} else {
		thefts = append(thefts, Theft{h.ID, gold})
	}
	m.Thefts = thefts[max(0, len(thefts)-maxThefts):]
}

// NewMonster makes a monster of a kind. The monster is in no room until it is spawned.
func NewMonster(kind *content.MonsterKind, partyBonus int, dice Dice) *Monster {
	health := kind.Health * (100 + partyBonus) / 100
	return &Monster{
		Fighter: Fighter{
			Name:      kind.Stats().Rules().Words.The(kind.Name),
			Health:    health,
			MaxHealth: health,
			Attack:    kind.Damage[0] * OnePoint,
			Spread:    kind.Damage[1] - kind.Damage[0],
			Armor:     kind.Armor * OnePoint,
		},
		Gold:       kind.Coins * (100 + partyBonus) / 100,
		Dice:       dice,
		Kind:       kind.ID,
		PartyBonus: partyBonus,
		Stats:      *kind.Stats(),
		prototype:  kind,
	}
}

// ScaleUp scales a monster up to match a larger party. The monster keeps its wounds.
func (m *Monster) ScaleUp(partyBonus int) {
	if partyBonus <= m.PartyBonus {
		return
	}
	grown := NewMonster(m.Prototype(), partyBonus, 0)
	m.Health += grown.MaxHealth - m.MaxHealth
	m.MaxHealth = grown.MaxHealth
	m.Gold = min(m.Gold, 1) * grown.Gold // A monster that had no gold gains none.
	m.PartyBonus = partyBonus
}

// FitStats moves a monster's values and effects to the zone's current rules.
func (m *Monster) FitStats(z *Zone) {
	var traits []ruleset.Grant
	if kind := z.Catalog.Monsters[m.Kind]; kind != nil {
		traits = kind.Stats().Worn()
	}
	m.Stats.SetWorn(traits)
	m.Stats.Fit(z.scratch(z.Context(m, nil)), z.Catalog.Rules, nil, nil)
	z.Retotal(m)
}

// removedKind stands for a kind of monster that an edit has removed.
var removedKind = new(content.MonsterKind)

// Prototype returns the definition of the monster's kind. It is never nil, even if an edit has removed that kind.
func (m *Monster) Prototype() *content.MonsterKind { return cmp.Or(m.prototype, removedKind) }

// MoveAhead returns the id of one of the moves that the monster repeats in a cycle, or "" if it has none.
// An ahead of 0 gives the next move.
func (m *Monster) MoveAhead(ahead int) string {
	moves := m.Prototype().Moves
	if len(moves) == 0 {
		return ""
	}
	return moves[(m.MoveCount+ahead)%len(moves)]
}

// Monsters lists the monsters of one zone, in the order in which they are fought.
type Monsters []*Monster

// Spawn puts a monster in a room, and gives it a number and a name that no other monster there has.
func (all *Monsters) Spawn(m *Monster, room content.RoomID) {
	others := all.In(room)
	name := m.Noun()
	m.Room = room
	m.Number = 1
	for _, other := range others {
		m.Number = max(m.Number, other.Number+1)
	}
	hasSameName := func(other *Monster) bool { return other.Name == m.Name }
	for nth := 2; slices.ContainsFunc(others, hasSameName); nth++ {
		m.Name = m.words().Text("nth_monster", "name", name, "nth", nth, "number", m.Number)
		if nth > len(others)+1 {
			// The realm's wording gives them all the same name, so the number must tell them apart.
			m.Name = name.Text + " " + strconv.Itoa(m.Number)
			break
		}
	}
	*all = append(*all, m)
}

func (m *Monster) words() *wording.Catalog {
	if rules := m.Stats.Rules(); rules != nil {
		return rules.Words
	}
	return nil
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
func (all Monsters) In(room content.RoomID) Monsters {
	// This is short enough to be inlined, so the list is on the stack of a caller that only reads it.
	here := make(Monsters, 0, 4)
	for _, m := range all {
		if m.Room == room {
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
