package game

// Keeping is how a game with Persistent zones is saved. Such a zone is too large for a
// snapshot, so each hero's character is a record of its own, and the rooms are kept only at a clean stop.
//
// What Character and Fixtures return is encoded as JSON, and what the New functions
// return is decoded into, on another goroutine. So the zone must not change either afterwards.
type Keeping struct {
	NewCharacter func() any
	// Character returns a copy of a hero's, and the numbers of the rooms that they have seen since the last.
	Character func(*Zone, *Hero) (character any, seen []int32)
	// Embody gives a hero who is about to enter their character and their room. Kept is nil if they have none.
	Embody func(*Zone, *Hero, *Kept)

	NewFixtures func() any
	// Fixtures returns what heroes have changed in the rooms. The zone takes no step afterwards.
	Fixtures func(*Zone) any
	// Furnish gives those to a new zone.
	Furnish func(*Zone, any)
}

// Kept is one character, as it was last saved.
type Kept struct {
	Character any
	Seen      map[int32]bool
}
