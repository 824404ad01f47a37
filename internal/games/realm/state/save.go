package state

import (
	"maps"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/script/dg"
)

// A realm is stored as records, each under a key that starts with one of these.
const (
	headerKey   = "realm"
	roomPrefix  = "room "
	flagsPrefix = "flags "
	listPrefix  = "list "
	timerPrefix = "timer "
	boardPrefix = "board "
)

// The header is the record of what belongs to the whole realm.
type header struct {
	// IDCeiling is above every identity that has been given out.
	IDCeiling entity.ID `json:"id_ceiling"`
	// ClockStart is the real time from which the realm's days and hours are counted. It is 0 until that clock has started.
	ClockStart game.Tick `json:"clock_start,omitempty"`
	// HoursSkipped is how far scripts have moved the clock on.
	HoursSkipped int `json:"hours_skipped,omitempty"`
	// Week is the last week that the realm's script has been told of.
	Week int `json:"week,omitempty"`
	// LastNote is the number of the latest note on any board.
	LastNote int `json:"last_note,omitempty"`
	// FullResets and AreaResets count the resets that builders have asked for.
	FullResets int            `json:"full_resets,omitempty"`
	AreaResets map[string]int `json:"area_resets,omitempty"`
}

// A roomRecord is the stored form of a room. A room that only resets have changed has none, and is made anew at a restart.
type roomRecord struct {
	Floor     []FloorThing                 `json:"floor,omitempty"`
	Taken     []string                     `json:"taken,omitempty"`
	Doors     map[string]content.DoorState `json:"latches,omitempty"`
	Values    map[string]int               `json:"values,omitempty"`
	Memory    *dg.Memory                   `json:"memory,omitempty"`
	ExitEdits []ExitEdit                   `json:"exits,omitempty"`
	ResetClock
	SpawnPoints []spawnPointRecord `json:"spawn_points,omitempty"`
}

type spawnPointRecord struct {
	Kind       string         `json:"kind"`
	RespawnAt  game.Tick      `json:"respawn_at,omitempty"`
	IsSummoned bool           `json:"summoned,omitempty"`
	IsEarly    bool           `json:"early,omitempty"`
	Victors    []game.HeroID  `json:"victors,omitempty"`
	Monster    *monsterRecord `json:"monster,omitempty"`
}

// A monsterRecord leaves out wounds, which heal within a minute anyway.
type monsterRecord struct {
	ID      entity.ID      `json:"id"`
	Room    content.RoomID `json:"room"`
	Carries []game.Thing   `json:"carries,omitempty"`
	Resells []game.Thing   `json:"resells,omitempty"`
	SoldOut []string       `json:"sold_out,omitempty"`
	Stolen  int            `json:"stolen,omitempty"`
	Thefts  []game.Theft   `json:"thefts,omitempty"`
	Flags   Flags          `json:"flags,omitempty"`
	Memory  *dg.Memory     `json:"memory,omitempty"`
	Leader  Leader         `json:"leader,omitzero"`
	// Kind is set only if a trigger has turned the monster into another kind than that of its spawn point.
	Kind         string `json:"kind,omitempty"`
	LootDigest   uint64 `json:"loot_digest"`
	ScriptDigest uint64 `json:"script_digest,omitempty"`
	StaffMade    bool   `json:"staff_made,omitempty"`
}

// A changeSet is what has changed since the last call of TakeChanges.
type changeSet struct {
	header  bool
	rooms   []*Room
	records []game.Change
}

func (c *changeSet) add(key string, record any) {
	c.records = append(c.records, game.Change{Key: key, Record: record})
}

// MarkChanged has a room saved, with the monsters that belong to it. It must be called for any change that a hero or a
// script makes there.
func (s *State) MarkChanged(room *Room) {
	if room.isChanged {
		return
	}
	room.isChanged = true
	s.changes.rooms = append(s.changes.rooms, room)
	s.Charge(MonsterWork + len(room.Floor)/2 + 2*len(room.SpawnPoints))
}

// HasUnsavedChanges reports whether any room, monster, flag or timer has changed since the last call of TakeChanges.
func HasUnsavedChanges(s *State) bool { return len(s.changes.rooms)+len(s.changes.records) > 0 }

// TakeChanges implements game.Persistence. Its cost depends on what has changed, and not on the size of the realm.
func (s *State) TakeChanges() []game.Change {
	changes := &s.changes
	for _, room := range changes.rooms {
		room.isChanged = false
		if s.rooms[room.ID] == room {
			room.isSaved = true
			changes.add(roomPrefix+string(room.ID), room.record())
		}
	}
	if changes.header {
		changes.add(headerKey, s.header)
	}
	records := changes.records
	*changes = changeSet{}
	return records
}

func (room *Room) record() *roomRecord {
	record := &roomRecord{
		Floor: slices.Clone(room.Floor), Taken: room.Taken, Doors: maps.Clone(room.Doors), Values: maps.Clone(room.Values),
		Memory: room.Memory, ExitEdits: room.ExitEdits, ResetClock: room.Resets,
	}
	for _, point := range slices.Concat(room.SpawnPoints, room.summoned) {
		saved := spawnPointRecord{
			Kind: point.Kind, RespawnAt: point.RespawnAt, IsSummoned: point.IsSummoned, IsEarly: point.IsEarly, Victors: point.Victors,
		}
		if m := point.Monster; m != nil {
			saved.Monster = &monsterRecord{
				ID:           m.ID,
				Room:         m.Room,
				Carries:      m.Carries,
				Resells:      m.Resells,
				SoldOut:      m.SoldOut,
				Stolen:       m.Stolen,
				Thefts:       m.Thefts,
				Flags:        m.Flags,
				LootDigest:   m.lootDigest,
				ScriptDigest: m.ScriptDigest,
				Memory:       m.Memory,
				StaffMade:    m.StaffMade,
				Leader:       m.Leader,
			}
			if m.Kind != point.Kind {
				saved.Monster.Kind = m.Kind
			}
		}
		record.SpawnPoints = append(record.SpawnPoints, saved)
	}
	return record
}
