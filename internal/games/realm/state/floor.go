package state

import (
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

const (
	// MaxInSight is how many things on one floor can be seen and named. Any older ones lie beneath them.
	MaxInSight = 250
	// lootLimit is how full a floor must be before new loot takes the place of old.
	lootLimit = 2 * content.MaxThings
	// MaxScriptMade is how many things that scripts have placed can lie on floors at once. Beyond that, the oldest is removed.
	MaxScriptMade = 2000
)

// A FloorThing is a thing that lies on a floor.
type FloorThing struct {
	game.Thing
	// Serial numbers the things that scripts have placed, in order. It is 0 for any other thing, and for a container that
	// a hero has changed.
	Serial int `json:"serial,omitempty"`
	// IsLoot marks what a monster dropped and no hero has touched. Nothing else is ever removed to make room.
	IsLoot bool `json:"loot,omitempty"`
	// Claimants are the only heroes who may take the thing before ClaimEnds.
	Claimants []game.HeroID `json:"claimants,omitempty"`
	ClaimEnds game.Tick     `json:"claim_ends,omitempty"`
	// DecaysAt is when a corpse goes. It is 0 for any other thing.
	DecaysAt game.Tick `json:"decays_at,omitempty"`
}

// IsClaimedAgainst reports whether the thing is being kept for other heroes than this one.
func (f *FloorThing) IsClaimedAgainst(id game.HeroID, now game.Tick) bool {
	return now < f.ClaimEnds && len(f.Claimants) > 0 && !slices.Contains(f.Claimants, id)
}

// VisibleFloor returns the part of the floor that is in sight.
func (room *Room) VisibleFloor() []FloorThing { return room.Floor[max(0, len(room.Floor)-MaxInSight):] }

// OnFloor returns the entry for the thing with an ID, or nil.
func (room *Room) OnFloor(id entity.ID) *FloorThing {
	for i := len(room.Floor) - 1; i >= 0; i-- {
		if room.Floor[i].ID == id {
			return &room.Floor[i]
		}
	}
	return nil
}

// InSight returns the things that a hero can see on their floor. It leaves out any whose kind has been edited away.
func (s *State) InSight(h *game.Hero) (things []game.Thing) {
	room := s.rooms[h.Room]
	if !IsLitFor(s, h, room) {
		return nil
	}
	for _, f := range room.VisibleFloor() {
		if s.Catalog.Items[f.Kind] != nil && NoticesThing(s, h, f.Thing) {
			things = append(things, f.Thing)
		}
	}
	s.Charge(MatchWork * len(things))
	return things
}

// InReach returns what a hero can see on the floor, and then what they carry and wear.
func (s *State) InReach(h *game.Hero) []game.Thing {
	s.Charge(MatchWork * (len(h.Pack) + len(h.Worn)))
	return slices.Concat(s.InSight(h), h.Pack, h.Worn)
}

// PlaceByReset puts a thing on a floor for a reset. The room need not be saved, since the same reset would be due after a crash.
func (s *State) PlaceByReset(room *Room, f FloorThing) {
	room.Floor = append(room.Floor, f)
	room.ScriptedKinds = nil
	s.Placed.Add(f.Thing, 1)
}

// AddToFloor puts a thing on a floor.
func (s *State) AddToFloor(room *Room, f FloorThing) {
	s.PlaceByReset(room, f)
	s.MarkChanged(room)
}

// RemoveFromFloor removes the thing with an ID and returns it. The thing must be on that floor.
func (s *State) RemoveFromFloor(room *Room, id entity.ID) game.Thing {
	thing := room.OnFloor(id).Thing
	room.Floor = slices.DeleteFunc(room.Floor, func(f FloorThing) bool { return f.ID == id })
	room.ScriptedKinds = nil
	if s.IsFitted(room) {
		s.Placed.Add(thing, -1)
	}
	room.NoteTaken(thing)
	s.MarkChanged(room)
	return thing
}

// NoteTaken remembers that a thing has left the room, if a reset put it there.
func (room *Room) NoteTaken(thing game.Thing) {
	if thing.Placed {
		room.Taken = append(room.Taken, thing.Kind)
	}
}

// OldestLoot returns the loot that must go before more is dropped on a full floor, or nil.
func (room *Room) OldestLoot() *FloorThing {
	if len(room.Floor) < lootLimit {
		return nil
	}
	for i := range room.Floor {
		if room.Floor[i].IsLoot {
			return &room.Floor[i]
		}
	}
	return nil
}

// SpillContents moves to the floor whatever heroes have put in a container that is being removed.
func (s *State) SpillContents(room *Room, container game.Thing) {
	for _, t := range Contents(container) {
		s.Charge(ThingWork)
		if t.Placed {
			s.SpillContents(room, t)
		} else {
			s.AddToFloor(room, FloorThing{Thing: t})
		}
	}
}

// A madeThing says where a script placed a thing, which may have been taken since.
type madeThing struct {
	room   *Room
	serial int
}

// AddScriptMade puts a script's thing on a floor, and removes the realm's oldest such thing if there are too many.
func (s *State) AddScriptMade(room *Room, thing game.Thing) {
	serial := 1
	if len(s.scriptMade) > 0 {
		serial = s.scriptMade[len(s.scriptMade)-1].serial + 1
	}
	if len(s.scriptMade) >= MaxScriptMade {
		oldest := s.scriptMade[0]
		s.scriptMade = s.scriptMade[1:]
		i := slices.IndexFunc(oldest.room.Floor, func(f FloorThing) bool { return f.Serial == oldest.serial })
		if i >= 0 {
			s.RemoveFromFloor(oldest.room, oldest.room.Floor[i].ID)
		}
	}
	s.scriptMade = append(s.scriptMade, madeThing{room, serial})
	s.AddToFloor(room, FloorThing{Thing: thing, Serial: serial})
}
