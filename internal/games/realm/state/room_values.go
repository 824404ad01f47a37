package state

import (
	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
)

// A roomSubject lets a formula be about a room with nobody in it.
type roomSubject struct {
	ruleset.Blank
	id content.RoomID
}

// roomContext is valid until the next call, which saves an allocation whenever anyone looks at a room.
func (s *State) roomContext(id content.RoomID) ruleset.Context {
	s.roomSubject.id = id
	return ruleset.Context{Self: &s.roomSubject, Target: ruleset.Nobody, Ask: s.Answer, Luck: 50}
}

// RoomOf returns the room that the subject of a formula is in. One who is nowhere counts as being at the start.
func (s *State) RoomOf(about ruleset.Subject) content.RoomID {
	switch who := about.(type) {
	case *game.Hero:
		return who.Room
	case *game.Monster:
		return who.Room
	case *roomSubject:
		return who.id
	}
	return s.Layout.Start().ID
}

// RoomValue returns a room's number for one of the values of rooms.
func (s *State) RoomValue(id content.RoomID, v *ruleset.Value) int {
	if v.IsStoredInRooms() {
		return s.storedRoomValue(id, v.ID)
	}
	return s.Eval(v.Derived, s.roomContext(id))
}

// storedRoomValue returns what a value was last changed to, or else what the room states, or else the value's start.
func (s *State) storedRoomValue(id content.RoomID, valueID string) int {
	if built := s.Layout.Room(id); built != nil {
		// A room that has yet to catch up with a builder's reset still has its old values.
		if room := s.rooms[id]; room != nil && room.Resets.Applied == s.ManualResets(built.Area) {
			if n, isChanged := room.Values[valueID]; isChanged {
				return n
			}
		}
		if n, isStated := built.Values[valueID]; isStated {
			return n
		}
	}
	v := s.Catalog.Rules.Values.Get(valueID)
	if v == nil || v.Start.IsEmpty() {
		return 0
	}
	// This context cannot ask about a room, so a start that names another room's value cannot loop.
	return ruleset.Clamp(v.Start.Eval(ruleset.ContextOf(ruleset.Nobody)))
}

// BoundRoomValue returns the nearest number to n that a room can have of a value. The bounds are the same whoever changes it.
func (s *State) BoundRoomValue(id content.RoomID, v *ruleset.Value, n int) int {
	c := s.roomContext(id)
	most := ruleset.MaxValue
	if !v.Max.IsEmpty() {
		most = s.Eval(v.Max, c)
	}
	return max(s.Eval(v.Min, c), min(n, most))
}

// redrawWork is the price of saving one hero and drawing their panel again.
const redrawWork = 20

// ChangeRoomValue adds to a room's value or sets it, within its bounds, and returns the change.
func (s *State) ChangeRoomValue(id content.RoomID, v *ruleset.Value, kind ruleset.OutcomeKind, amount int) (change int) {
	before := s.RoomValue(id, v)
	if kind == ruleset.ChangeValue {
		amount += before
	}
	after := s.BoundRoomValue(id, v, amount)
	if after == before || s.Layout.Room(id) == nil {
		return 0
	}
	room := s.Ensure(id)
	if room.Values == nil {
		room.Values = make(map[string]int)
	}
	room.Values[v.ID] = after
	s.MarkChanged(room)
	s.MarkStepChanged()
	// The rest of a crowd see the change when they are next told something.
	near := s.Near(id)
	for i := 0; i < min(len(near), game.CrowdSize) && !s.OverBudget(); i++ {
		s.Charge(redrawWork)
		s.HeroChanged(near[i])
	}
	return after - before
}
