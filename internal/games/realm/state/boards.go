package state

import (
	"maps"
	"slices"

	"catacomb/internal/game"
)

// A Note is what a hero has written on a board. Package store reads its author, to erase a hero's notes.
type Note struct {
	// Number is never used again in the realm, so that a stale button cannot remove another note.
	Number int         `json:"number"`
	Author game.HeroID `json:"author"`
	Name   string      `json:"name"`
	Words  string      `json:"words"`
}

// A BoardStore has the notes on each kind of board, oldest first. A list is never changed in place, so a record can share it.
type BoardStore struct {
	byKind  map[string][]Note
	count   int
	header  *header
	changes *changeSet
}

// Count returns how many notes the realm has.
func (store *BoardStore) Count() int { return store.count }

// Notes returns the notes on a kind of board. The caller must not change them.
func (store *BoardStore) Notes(kind string) []Note { return store.byKind[kind] }

// Add gives a note its number, puts it on a kind of board, and returns the number.
func (store *BoardStore) Add(kind string, note Note) int {
	store.header.LastNote++
	store.changes.header = true
	note.Number = store.header.LastNote
	store.set(kind, append(slices.Clip(store.byKind[kind]), note))
	return note.Number
}

// Remove takes the notes that pass a test off every board, and reports whether there were any.
func (store *BoardStore) Remove(passes func(Note) bool) (isFound bool) {
	for _, kind := range slices.Sorted(maps.Keys(store.byKind)) {
		if notes := store.byKind[kind]; slices.ContainsFunc(notes, passes) {
			store.set(kind, slices.DeleteFunc(slices.Clone(notes), passes))
			isFound = true
		}
	}
	return isFound
}

func (store *BoardStore) set(kind string, notes []Note) {
	store.restore(kind, notes)
	if len(notes) == 0 {
		store.changes.add(boardPrefix+kind, nil)
	} else {
		store.changes.add(boardPrefix+kind, notes)
	}
}

func (store *BoardStore) restore(kind string, notes []Note) {
	store.count += len(notes) - len(store.byKind[kind])
	store.byKind[kind] = notes
	if len(notes) == 0 {
		delete(store.byKind, kind)
	}
}
