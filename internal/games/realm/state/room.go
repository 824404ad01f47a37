package state

import (
	"maps"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/script/dg"
)

// A Room is the state of one room.
type Room struct {
	// Room is the room's content. It is nil until the room is fitted, and Sweep clears it again after an edit.
	*content.Room
	ID content.RoomID
	// FittedTo is the Edition that the room's state was last fitted to.
	FittedTo int

	Floor []FloorThing
	// Taken has a kind for each placed thing that has left the floor, or a container on it, since the last restock.
	Taken []string
	// Doors has the state of each door that has changed since the last reset, by the word of its exit.
	Doors map[string]content.DoorState
	// Values has each value that an outcome or a script has changed, by id. It keeps those that the rules no longer have.
	Values map[string]int
	// Memory is what DG triggers keep on the room, and ExitEdits is what they have done to its exits.
	Memory    *dg.Memory
	ExitEdits []ExitEdit
	// Monsters are the monsters that are in the room now.
	Monsters []*Monster
	// SpawnPoints belong to the room, wherever their monsters have gone.
	SpawnPoints []*SpawnPoint
	Resets      ResetClock

	// LastPulse is when the room's monsters last healed and wandered, or 0 if they never have.
	LastPulse game.Tick
	// ShuffleAt is when the exits of a maze are next shuffled.
	ShuffleAt game.Tick
	// FightMark is where the fight in this room stood when it was last checked for a stalemate.
	FightMark FightMark
	// ScriptedKinds caches which kinds on the floor have scripts. Any change to the floor or the content clears it.
	ScriptedKinds *[]string
	DetailButtons ButtonCache

	// summoned has the spawn points of the living monsters that scripts have spawned here.
	summoned []*SpawnPoint
	// isChanged is true while the room is among the changes that have yet to be saved.
	isChanged bool
	// isSaved is true if the store has a record of the room, or soon will.
	isSaved bool
}

// A ResetClock says when each part of a room is next put back. A time of 0 means that nothing needs it.
type ResetClock struct {
	RestockAt game.Tick `json:"restock_at,omitempty"`
	DoorsAt   game.Tick `json:"relatch_at,omitempty"`
	// ScriptAt is when the room's on_reset is next due, and ScriptDigest identifies the script that had the last one.
	ScriptAt     game.Tick `json:"reset_at,omitempty"`
	ScriptDigest uint64    `json:"reset_for,omitempty"`
	// ItemsDigest identifies the items that the room was last fitted to, so that an edit of them is noticed.
	ItemsDigest uint64 `json:"items_digest,omitempty"`
	// Applied counts the builders' manual resets that the room has caught up with.
	Applied int `json:"manual_resets,omitempty"`
}

// A FightMark is the health of both sides of a fight at one round.
type FightMark struct {
	Round, HeroHealth, MonsterHealth int
}

// AtOnce is a time for a reset that is due immediately, even if the area is occupied.
const AtOnce game.Tick = 1

// Peek returns a room's state without bringing it up to date, or nil if it has none. A room with a hero in it is
// always up to date.
func (s *State) Peek(id content.RoomID) *Room { return s.rooms[id] }

// Ensure returns a room's state, and makes an empty one if need be. The room may still have to be fitted.
func (s *State) Ensure(id content.RoomID) *Room {
	room := s.rooms[id]
	if room == nil {
		room = &Room{ID: id, Resets: ResetClock{RestockAt: AtOnce}}
		s.rooms[id] = room
		s.roomOrder = append(s.roomOrder, room)
	}
	return room
}

// Rooms returns every room that has any state. The caller must not change the list.
func (s *State) Rooms() []*Room { return s.roomOrder }

// IsFitted reports whether a room's state matches the latest edit.
func (s *State) IsFitted(room *Room) bool { return room.Room != nil && room.FittedTo == s.Edition }

// NextReset returns when something that is disturbed now in a room will be put back.
func (s *State) NextReset(room *Room) game.Tick {
	current := room.Room
	if !s.IsFitted(room) {
		current = s.Layout.Room(room.ID)
	}
	if current == nil {
		return AtOnce
	}
	return s.Now + game.Tick(current.Area.Reset)*game.Second
}

// ScheduleRestock notes that something which belongs in a room is missing.
func (s *State) ScheduleRestock(room *Room) {
	room.Resets.RestockAt = game.Sooner(room.Resets.RestockAt, s.NextReset(room))
}

// Shuffled returns a room of the layout with its exits as they lie now, which differs only in a maze or after a trigger's edit.
func (s *State) Shuffled(built *content.Room) *content.Room {
	if built.Maze == 0 && len(s.Layout.Realm.Triggers) == 0 {
		return built
	}
	if room := s.rooms[built.ID]; room != nil && s.IsFitted(room) {
		return room.Room
	}
	return built
}

// DoorState returns the state of the door in an exit. The room may be nil, for one that has no state.
func (room *Room) DoorState(exit *content.Exit) content.DoorState {
	if exit.Door == nil {
		return content.Open
	}
	if room != nil {
		if doorState, isChanged := room.Doors[exit.Verb]; isChanged {
			return doorState
		}
	}
	return exit.Door.State
}

// SetDoorState changes one side of a door, until the room's next reset.
func (s *State) SetDoorState(room *Room, exit *content.Exit, doorState content.DoorState) {
	if room.Doors == nil {
		room.Doors = make(map[string]content.DoorState)
	}
	room.Doors[exit.Verb] = doorState
	room.Resets.DoorsAt = s.NextReset(room)
	s.MarkChanged(room)
}

// OtherSide returns the exit that holds the other side of a door, or nil if the door has only one.
func OtherSide(from *content.Room, exit *content.Exit, beyond *content.Room) (back *content.Exit) {
	way := exit.Direction()
	exits := beyond.Exits
	for i := range exits {
		other := &exits[i]
		if other.To != from.ID || other.Door == nil || other == exit {
			continue
		}
		facing := other.Direction()
		isOpposite := way != nil && facing != nil && facing.Down == -way.Down && facing.Right == -way.Right
		if back == nil || isOpposite {
			back = other
		}
	}
	return back
}

// AskForReset has every room of an area put back as it was built, when it is next used.
func (s *State) AskForReset(area *content.Area) {
	resets := maps.Clone(s.header.AreaResets) // The old map may be on its way to the store.
	if resets == nil {
		resets = make(map[string]int)
	}
	resets[area.ID]++
	s.header.AreaResets = resets
	s.changes.header = true
	s.NoteEdit()
}

// AskForFullReset resets every area as AskForReset does, and also erases the flags and timers of scripts.
func (s *State) AskForFullReset() {
	s.header.FullResets++
	s.changes.header = true
	s.Flags.clear()
	s.Lists.clear()
	s.ScriptTimers.RemoveIf(func(Timer) bool { return true })
	s.NoteEdit()
}

// ManualResets returns how many times builders have asked for an area to be reset.
func (s *State) ManualResets(area *content.Area) int {
	return s.header.FullResets + s.header.AreaResets[area.ID]
}
