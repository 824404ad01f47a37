package state

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

// Decode implements game.Persistence. It does all the work that grows with the number of records, so that Attach has
// little to do on the goroutine that runs the zone.
func Decode(records map[string][]byte) (*State, error) {
	s := New(nil)
	var damage []error
	var timers []Timer
	// The header comes first, since records from format 4 need new identities.
	if data, found := records[headerKey]; found {
		if err := json.Unmarshal(data, &s.header); err != nil {
			damage = append(damage, fmt.Errorf("%s: %w", headerKey, err))
		}
		s.nextID = max(s.nextID, s.header.IDCeiling)
	}
	for _, key := range slices.Sorted(maps.Keys(records)) {
		var err error
		switch data := records[key]; {
		case key == format4Key:
			timers, err = s.decodeFormat4(data)
		case strings.HasPrefix(key, roomPrefix):
			err = s.decodeRoom(content.RoomID(key[len(roomPrefix):]), data)
		case strings.HasPrefix(key, flagsPrefix):
			var flags Flags
			err = json.Unmarshal(data, &flags)
			s.Flags.byOwner[key[len(flagsPrefix):]] = flags
		case strings.HasPrefix(key, listPrefix):
			var entries []string
			err = json.Unmarshal(data, &entries)
			s.Lists.restore(key[len(listPrefix):], entries)
		case strings.HasPrefix(key, boardPrefix):
			var notes []Note
			err = json.Unmarshal(data, &notes)
			s.Boards.restore(key[len(boardPrefix):], notes)
		case strings.HasPrefix(key, game.StandingPrefix):
			var standing game.Standing
			err = json.Unmarshal(data, &standing)
			s.Leaders.insert(standing)
		case strings.HasPrefix(key, game.UnrankedPrefix):
			s.Leaders.unranked[key[len(game.UnrankedPrefix):]], err = decodeTick(data)
		case strings.HasPrefix(key, game.FirstPrefix):
			s.firsts[key[len(game.FirstPrefix):]], err = decodeTick(data)
		case strings.HasPrefix(key, timerPrefix):
			var t Timer
			err = json.Unmarshal(data, &t)
			if err == nil {
				timers = append(timers, t)
			}
		}
		if err != nil {
			damage = append(damage, fmt.Errorf("%s: %w", key, err))
		}
	}
	s.restoreTimers(timers)
	slices.SortFunc(s.summoned, func(a, b *Monster) int { return cmp.Compare(a.ID, b.ID) })
	slices.SortFunc(s.scriptMade, func(a, b madeThing) int { return cmp.Compare(a.serial, b.serial) })
	return s, errors.Join(damage...)
}

func decodeTick(data []byte) (at game.Tick, err error) {
	err = json.Unmarshal(data, &at)
	return at, err
}

func (s *State) decodeRoom(id content.RoomID, data []byte) error {
	var record roomRecord
	if err := json.Unmarshal(data, &record); err != nil {
		return err
	}
	s.restoreRoom(id, &record)
	return nil
}

// restoreRoom rebuilds a room's state from its record, without fitting it. A room that is not in the layout is never
// fitted, and keeps its record in case it comes back.
func (s *State) restoreRoom(id content.RoomID, record *roomRecord) *Room {
	room := s.Ensure(id)
	room.isSaved = true
	room.Floor = record.Floor
	room.Taken = record.Taken
	room.Doors = record.Doors
	room.Values = record.Values
	room.Memory = record.Memory
	room.ExitEdits = record.ExitEdits
	room.Resets = record.ResetClock
	for _, f := range room.Floor {
		if f.Serial != 0 {
			s.scriptMade = append(s.scriptMade, madeThing{room, f.Serial})
		}
	}
	for _, saved := range record.SpawnPoints {
		point := &SpawnPoint{
			Home: room, Kind: saved.Kind, RespawnAt: saved.RespawnAt, IsSummoned: saved.IsSummoned,
			IsEarly: saved.IsEarly, Victors: saved.Victors,
		}
		if saved.Monster != nil {
			s.restoreMonster(point, saved.Monster)
		}
		switch {
		case !point.IsSummoned:
			room.SpawnPoints = append(room.SpawnPoints, point)
		case point.Monster != nil:
			room.summoned = append(room.summoned, point)
			s.summoned = append(s.summoned, point.Monster)
		}
	}
	return room
}

func (s *State) restoreMonster(point *SpawnPoint, record *monsterRecord) {
	kind := cmp.Or(record.Kind, point.Kind)
	fighter := unfittedFighter(&game.Monster{ID: record.ID, Kind: kind, Room: record.Room, Dice: game.Dice(record.ID)})
	fighter.Stolen = record.Stolen
	fighter.Thefts = record.Thefts
	point.Monster = &Monster{
		Monster: fighter, SpawnPoint: point, Carries: record.Carries, Resells: record.Resells,
		SoldOut: record.SoldOut, Flags: record.Flags, lootDigest: record.LootDigest, ScriptDigest: record.ScriptDigest,
		Memory: record.Memory, Leader: record.Leader, StaffMade: record.StaffMade,
	}
	room := s.Ensure(record.Room)
	room.Monsters = append(room.Monsters, point.Monster)
	s.Flags.bytes += record.Flags.Size()
}

// unfittedFighter returns a copy of a monster with no reference to its content. State.RefitMonster restores the rest.
func unfittedFighter(m *game.Monster) *game.Monster {
	return &game.Monster{
		ID: m.ID, Kind: m.Kind, Room: m.Room, Dice: m.Dice, MoveCount: m.MoveCount, Cornered: m.Cornered,
		Fighter: game.Fighter{Health: max(1, m.Health), MaxHealth: max(1, m.MaxHealth)},
		Stolen:  m.Stolen,
		Thefts:  m.Thefts,
	}
}

func (s *State) restoreTimers(timers []Timer) {
	monsters := make(map[entity.ID]*Monster)
	for _, room := range s.roomOrder {
		for _, m := range room.Monsters {
			monsters[m.ID] = m
		}
	}
	for _, t := range timers {
		t.Owner.Monster = monsters[t.MonsterID]
		if t.Owner.Kind == content.ScriptedMonster && t.Owner.Monster == nil {
			s.changes.add(t.key(), nil)
		} else {
			s.ScriptTimers.timers = append(s.ScriptTimers.timers, t)
		}
	}
	slices.SortStableFunc(s.ScriptTimers.timers, func(a, b Timer) int { return cmp.Compare(a.At, b.At) })
}

// Attach gives a decoded state its zone. The flags of what has been edited away are kept, but count against no limit.
func (s *State) Attach(z *game.Zone) {
	s.Zone = z
	z.Answer = s.answer
	for key, flags := range s.Flags.byOwner {
		_, id, _ := strings.Cut(key, " ")
		if id == RealmOwner.ID || z.Layout.Room(content.RoomID(id)) != nil || z.Catalog.Items[id] != nil {
			s.Flags.bytes += flags.Size()
		}
	}
}

// format4Key is the key of the single record in which format 4 of the store kept a realm. The store's migration puts it there.
const format4Key = "format4"

// decodeFormat4 splits the record under format4Key into separate records. They replace it in the store at the realm's next save.
func (s *State) decodeFormat4(data []byte) ([]Timer, error) {
	var rooms map[content.RoomID]*struct {
		roomRecord
		Scripts struct {
			Flags  map[string]Flags `json:"flags"`
			Timers []Timer          `json:"timers"`
		} `json:"scripts"`
	}
	if err := json.Unmarshal(data, &rooms); err != nil {
		return nil, err
	}
	s.changes.add(format4Key, nil)
	var timers []Timer
	for _, id := range slices.Sorted(maps.Keys(rooms)) {
		switch old := rooms[id]; {
		case old == nil:
		case id == "": // Format 4 kept the memory of scripts as if it were a room with no ID.
			for _, owner := range slices.Sorted(maps.Keys(old.Scripts.Flags)) {
				s.Flags.byOwner[owner] = old.Scripts.Flags[owner]
				s.changes.add(flagsPrefix+owner, old.Scripts.Flags[owner])
			}
			timers = old.Scripts.Timers
			for _, t := range timers {
				s.changes.add(t.key(), t)
			}
		default:
			for i := range old.Floor {
				old.Floor[i].Thing = s.identify(old.Floor[i].Thing)
			}
			room := s.restoreRoom(id, &old.roomRecord)
			s.changes.add(roomPrefix+string(id), room.record())
		}
	}
	return timers, nil
}
