// Package state holds everything that changes in a realm: rooms, things, monsters, characters, and the flags and
// timers of scripts. It tracks what must be saved, and shows nothing to any hero. The realm's other packages all use
// it.
//
// A room has no state until a hero or a script comes near it, so memory grows with use and not with the size of the realm.
package state

import (
	"catacomb/internal/content"
	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

// A State is one realm in play.
type State struct {
	*game.Zone
	// Edition counts the edits of the realm's content since it was opened. A room is fitted to an edit, which means
	// brought into line with it, only when the room is next used.
	Edition int
	// Placed counts the things that are where a reset put them, in the rooms that are fitted to this edition.
	Placed       Tally
	Occupancy    Occupancy
	Flags        FlagStore
	Lists        ListStore
	ScriptTimers TimerQueue
	Boards       BoardStore
	Leaders      Leaders

	rooms map[content.RoomID]*Room
	// roomOrder lists the same rooms, because the rules must not depend on the order of a map.
	roomOrder []*Room
	// unswept is how many of roomOrder, from its start, Sweep has yet to visit since the last edit.
	unswept int

	// summoned has the living monsters that scripts have spawned, oldest first.
	summoned   []*Monster
	scriptMade []madeThing
	header     header
	nextID     entity.ID
	changes    changeSet
	// firsts says when each quest that is announced was first finished.
	firsts map[string]game.Tick
	// heardHour is what Hours gave at the last call of TakeHours.
	heardHour int
	// prose has each of the builders' texts with formulas that has been shown since the last edit.
	prose map[string]ruleset.Text
	// formulas has each formula of a quest, a shop or a choice that has been needed since the last edit.
	formulas    map[string]ruleset.Formula
	roomSubject roomSubject
}

// New returns the state of a realm that nobody has played.
func New(z *game.Zone) *State {
	s := &State{Zone: z, Placed: make(Tally), Occupancy: make(Occupancy), rooms: make(map[content.RoomID]*Room), nextID: 1}
	s.Flags = FlagStore{byOwner: make(map[string]Flags), changes: &s.changes}
	s.Lists = ListStore{byKey: make(map[string][]string), changes: &s.changes}
	s.Boards = BoardStore{byKind: make(map[string][]Note), header: &s.header, changes: &s.changes}
	s.Leaders = Leaders{byBoard: make(map[string][]leader), unranked: make(map[string]game.Tick), changes: &s.changes}
	s.firsts = make(map[string]game.Tick)
	s.ScriptTimers = TimerQueue{changes: &s.changes}
	if z != nil {
		z.Answer = s.answer
	}
	return s
}

// idReserve is how many IDs are set aside by one save of the header.
const idReserve = 10_000

// NewID returns an identity that nothing in this realm has had.
func (s *State) NewID() entity.ID { return s.newIDs(1) }

// newIDs returns the first of a run of identities. The saved header stays ahead of them,
// so a button from before a crash never names something that was made after it.
func (s *State) newIDs(count int) entity.ID {
	first := s.nextID
	s.nextID += entity.ID(count)
	if s.nextID+idReserve/2 > s.header.IDCeiling {
		s.header.IDCeiling = s.nextID + idReserve
		s.changes.header = true
	}
	return first
}

// NoteEdit marks every room as out of date, after the zone has been given new content.
func (s *State) NoteEdit() {
	s.Edition++
	s.prose = nil
	s.formulas = nil
	s.Placed = make(Tally)
	s.unswept = len(s.roomOrder)
}

// IsDraft reports whether this is the copy of a realm in which its builders work.
func (s *State) IsDraft() bool { return s.Policy().Editable }

// IsBuilding reports whether a hero is in a draft as its builder, and not testing it as a player.
func (s *State) IsBuilding(h *game.Hero) bool { return s.IsDraft() && !Of(h).Testing }

// These are the prices of common work, in the units of game.WorkBudget.
const (
	// LookupWork is the price of reading one entry of a list or a map.
	LookupWork = 1
	// MatchWork is the price of matching a player's words against one name.
	MatchWork = 12
	// ThingWork is the price of making or describing one thing.
	ThingWork = 4
	// MonsterWork is the price of making or refitting one monster.
	MonsterWork = 16
)
