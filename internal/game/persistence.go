package game

import (
	"catacomb/internal/content"
	"catacomb/internal/game/entity"
)

// Persistence saves the zones of a game that are too large for a snapshot. Each character, and each changed part of
// the zone, is a record of its own.
//
// A record is encoded as JSON on another goroutine, so the zone must not change a record after returning it. The
// Decode functions run on that goroutine too, and must not touch any zone.
type Persistence struct {
	// SaveCharacter returns a hero's record, and the numbers of the rooms that they have seen since the last call.
	// It writes over the spare record, which is nil or one that it has returned before.
	SaveCharacter   func(h *Hero, spare any) (record any, seen []int32)
	DecodeCharacter func(record []byte) (character any, err error)
	// LoadCharacter sets the character and the room of a hero who is about to enter. The SavedCharacter is nil for a new hero.
	LoadCharacter func(*Zone, *Hero, *SavedCharacter)

	// TakeChanges returns the records that have changed since the last call. They are saved in the same
	// transaction as the characters of the same step, so a thing is never in two places or in none.
	TakeChanges func(*Zone) []Change
	// DecodeState reads all of a zone's records. It leaves out any damaged records, and names them in its error.
	DecodeState func(records map[string][]byte) (state any, damage error)
	// LoadState gives a new zone what DecodeState returned.
	LoadState func(*Zone, any)

	// Suspend adds a record of what is otherwise never saved, such as fights and groups, to the changes.
	Suspend func(*Zone)
	// Resume puts a hero who has just been added back as that record has them. It returns false if they must enter as usual.
	Resume func(*Zone, *Hero) bool

	// TakeHistory ends each step that has changed any heroes, and returns what they gained and lost in it.
	TakeHistory   func(z *Zone, in Input, changed []*Hero) []HistoryEntry
	DecodeHistory func(record []byte) (any, error)
	// TakePassedOn returns the things that scripts have taken from the zone in a step. No hero is then their last holder.
	TakePassedOn func(*Zone) []entity.ID
	// RollBack carries out a Rollback input. Its hero need not be in the zone.
	RollBack func(*Zone, Input) *RollbackReport

	// AmendBoards carries out a Rename or an Unrank input.
	AmendBoards func(*Zone, Input)
	// Repute describes a hero who is in a zone, and StoredRepute describes a character's record. StoredRepute touches no zone.
	Repute       func(*Zone, *Hero) Repute
	StoredRepute func(realm *content.Layout, record []byte) (Repute, error)
}

// A Change is the new value of one of a zone's records. A nil Record deletes the record.
type Change struct {
	Key    string
	Record any
}

// A SavedCharacter is one hero's character, as it was last saved.
type SavedCharacter struct {
	Character any
	// Seen has the number of each room that the hero has visited.
	Seen map[int32]bool
}
