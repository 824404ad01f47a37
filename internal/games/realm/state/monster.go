package state

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// MaxSummoned is how many monsters that scripts have spawned can be alive at once. Beyond that, the oldest is removed.
const MaxSummoned = 200

// A Monster is one monster in a room. The zone's own list of Monsters has it only while it fights.
type Monster struct {
	*game.Monster
	SpawnPoint *SpawnPoint
	// Carries falls to the floor when the monster is slain. Like every list of things, it is never changed in place.
	Carries []game.Thing
	// Resells has the single things that the monster sells: its shop's one-off stock, and then what heroes have sold to
	// it, oldest first.
	Resells []game.Thing
	// SoldOut has the kind of each thing from the one-off stock that the monster has sold.
	SoldOut []string
	Flags   Flags
	// Memory is what DG triggers keep on the monster, or nil.
	Memory *dg.Memory
	// Leader is the hero or the monster that this one follows. It is zero if there is none.
	Leader Leader
	// ScriptDigest identifies the script whose on_reset last ran for this monster.
	ScriptDigest uint64
	MovedAt      game.Tick
	// Attackers has the heroes who have lately attacked the monster, if the rules have monsters that avenge themselves.
	Attackers []game.HeroID
	// StaffMade marks a monster that staff have loaded.
	StaffMade bool
	// Shop is the shop that the monster keeps in its present room, or nil.
	Shop         *content.Shop
	TopicButtons ButtonCache

	// firstWareID is the identity of the first of the Shop's endless wares. The others follow it in order.
	firstWareID entity.ID
	// lootDigest identifies the loot that the monster's kind had when it was spawned.
	lootDigest uint64
	// countedIn is State.Placed, which counts the things that a reset gave the monster.
	// It is nil for a monster that has only just been loaded.
	countedIn Tally
}

// A Leader identifies a hero or a monster that a monster follows. At most one of its fields is set.
type Leader struct {
	Hero    game.HeroID `json:"hero,omitempty"`
	Monster entity.ID   `json:"monster,omitempty"`
}

// A SpawnPoint is where one monster belongs. The monster is saved with that room, wherever it has gone.
type SpawnPoint struct {
	Home *Room
	Kind string
	// Monster is nil until RespawnAt, after it has been slain or removed.
	Monster   *Monster
	RespawnAt game.Tick
	// IsSummoned marks the spawn point of a monster that a script made. No reset replaces such a monster.
	IsSummoned bool
	// IsEarly is true if Monster came back before RespawnAt, for a hero whose quest needs it.
	IsEarly bool
	// Victors has the heroes who have slain or removed the point's monsters since its last ordinary respawn.
	Victors []game.HeroID
}

// IsEarly reports whether a monster has come back for some hero's quest, and would not be there yet otherwise.
func IsEarly(s *State, m *Monster) bool {
	return m.SpawnPoint.IsEarly && s.Now < m.SpawnPoint.RespawnAt
}

// IsFighting reports whether the monster is in a fight.
func (m *Monster) IsFighting() bool { return m.Number != 0 }

// IsGone reports whether the monster has been slain or removed.
func (m *Monster) IsGone() bool { return m.SpawnPoint.Monster != m }

// Names returns the key and the words by which the monster can be named, for noun.MatchEntities.
func (m *Monster) Names() (key, words string) {
	key, words = m.Prototype().Names()
	if m.IsFighting() { // It may then have a name of its own, such as "the second rat".
		words += " " + text.Fold(content.WithoutArticle(m.Name))
	}
	return key, words
}

// MonsterFor returns the room's monster that a fighter stands for, or nil if it was called to the fight.
func (room *Room) MonsterFor(fighter *game.Monster) *Monster {
	for _, m := range room.Monsters {
		if m.Monster == fighter {
			return m
		}
	}
	return nil
}

// AddMonster makes the monster of a spawn point, in its home room.
func (s *State) AddMonster(point *SpawnPoint, fighter *game.Monster, carries []game.Thing) *Monster {
	s.Charge(MonsterWork)
	fighter.ID = s.NewID()
	rollHealth(fighter)
	m := &Monster{Monster: fighter, SpawnPoint: point, Carries: carries, lootDigest: DigestOf(fighter.Prototype().Loot)}
	point.Monster = m
	s.countCarried(m)
	s.enter(m, point.Home)
	if point.IsSummoned {
		s.summoned = append(s.summoned, m)
		point.Home.summoned = append(point.Home.summoned, point)
		s.MarkChanged(point.Home)
	}
	return m
}

// rollHealth gives a monster its own health, if that of its kind is rolled. The dice are seeded by the monster's identity,
// so the roll is the same after each fight and each restart.
func rollHealth(m *game.Monster) {
	if kind := m.Prototype(); kind.MostHealth > kind.Health {
		dice := game.Dice(m.ID)
		m.MaxHealth = ruleset.RollDice(dice.Roll, kind.HealthDice, kind.Health, kind.MostHealth)
		m.Health = m.MaxHealth
	}
}

func (s *State) countCarried(m *Monster) {
	m.countedIn = s.Placed
	for _, thing := range m.Carries {
		m.countedIn.Add(thing, 1)
	}
}

// CountedIn returns the tally in which the monster's things are counted, or nil.
func (m *Monster) CountedIn() Tally { return m.countedIn }

// TakeFrom takes the thing with an ID from a monster that carries it.
func (s *State) TakeFrom(m *Monster, id entity.ID) game.Thing {
	thing, _ := Find(m.Carries, id)
	m.Carries = Without(m.Carries, id)
	if m.countedIn != nil {
		m.countedIn.Add(thing, -1)
	}
	s.MarkChanged(m.SpawnPoint.Home)
	return Unplaced(thing)
}

// MoveMonster puts a monster in another room.
func (s *State) MoveMonster(m *Monster, to *Room) {
	s.leave(m)
	s.enter(m, to)
	m.MovedAt = s.Now
}

func (s *State) enter(m *Monster, room *Room) {
	m.Room = room.ID
	room.Monsters = append(room.Monsters, m)
	s.openShop(m)
}

func (s *State) leave(m *Monster) {
	room := s.rooms[m.Room]
	room.Monsters = slices.DeleteFunc(room.Monsters, func(other *Monster) bool { return other == m })
}

// RemoveMonster takes a monster out of the realm, and schedules its replacement for the next reset. The removed
// monster keeps its flags and its things, because its on_death and its killers still need them.
func (s *State) RemoveMonster(m *Monster) {
	point := m.SpawnPoint
	s.leave(m)
	point.Monster = nil
	if !IsEarly(s, m) {
		point.RespawnAt = s.NextReset(point.Home)
		point.Victors = nil
	}
	point.IsEarly = false
	if m.countedIn != nil {
		for _, thing := range m.Carries {
			m.countedIn.Add(thing, -1)
		}
	}
	if point.IsSummoned {
		s.summoned = slices.DeleteFunc(s.summoned, func(other *Monster) bool { return other == m })
		point.Home.summoned = slices.DeleteFunc(point.Home.summoned, func(other *SpawnPoint) bool { return other == point })
	}
	s.Flags.bytes -= m.Flags.Size()
	s.Charge(s.ScriptTimers.Len() / 8)
	s.ScriptTimers.RemoveIf(func(t Timer) bool { return t.Owner.Monster == m })
	s.MarkChanged(point.Home)
}

// Summoned returns the living monsters that scripts have spawned, oldest first. The caller must not change the list.
func (s *State) Summoned() []*Monster { return s.summoned }

// IsOutdated reports whether an edit or a builder's reset has left a monster with no place in the realm.
func (s *State) IsOutdated(m *Monster) bool {
	point := m.SpawnPoint
	kind := s.Catalog.Monsters[m.Kind]
	home := s.Layout.Room(point.Home.ID)
	switch {
	case kind == nil, home == nil:
		return true
	case point.Home.Resets.Applied != s.ManualResets(home.Area):
		return true
	case !point.IsSummoned && !slices.Contains(point.Home.SpawnPoints, point):
		return true
	}
	return kind != m.Prototype() && DigestOf(kind.Loot) != m.lootDigest
}

// RefitMonster readies a monster for its next fight, with the numbers that its kind has now. It keeps its share of health.
func (s *State) RefitMonster(m *Monster) {
	s.Charge(MonsterWork)
	fresh := game.NewMonster(s.Catalog.Monsters[m.Kind], 0, m.Dice)
	fresh.ID = m.ID
	rollHealth(fresh)
	fresh.Room = m.Room
	fresh.Health = max(1, fresh.MaxHealth*m.Health/m.MaxHealth)
	fresh.Stolen = m.Stolen
	fresh.Thefts = m.Thefts
	fresh.Cornered = m.Cornered
	fresh.Regained = m.Regained
	fresh.MoveCount = m.MoveCount
	if s.Catalog.Rules.Monsters.Remembers && m.Prototype() == fresh.Prototype() {
		fresh.Gold = m.Gold
		fresh.Stats = m.Stats
		s.EndEffects(fresh, func(e *ruleset.Effect) bool { return e.Lasts != ruleset.ForEver })
	}
	m.Monster = fresh
	if m.countedIn == nil {
		s.countCarried(m)
	}
	s.openShop(m)
}
