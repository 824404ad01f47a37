package state

import (
	"slices"

	"catacomb/internal/game"
)

// Aid says how far staff have helped a character. It never falls, even in a rollback.
type Aid uint8

// These are the degrees of Aid.
const (
	Unaided Aid = iota
	// Aided means that staff have changed the character, or that it has had the use of their powers or of something that they made.
	Aided
	// Funded is Aided, for a character that has had coins of the staff's making. What it buys or pays to others is marked too.
	Funded
)

// MayBeRanked reports whether a character may appear on a board.
func MayBeRanked(h *game.Hero) bool { return Of(h).Aid == Unaided }

// IsStaffMade reports whether staff have made a thing, or anything inside it.
func IsStaffMade(t game.Thing) bool {
	return t.StaffMade || slices.ContainsFunc(Contents(t), IsStaffMade)
}

// AsStaffMade returns a thing with StaffMade set, both on it and on everything inside it.
func AsStaffMade(t game.Thing) game.Thing {
	var inside []game.Thing
	for _, one := range Contents(t) {
		inside = append(inside, AsStaffMade(one))
	}
	t.StaffMade = true
	return WithContents(t, inside)
}

// IsSafe reports whether monsters and deadly rooms leave a hero alone, as they do a builder and unseen staff.
func IsSafe(s *State, h *game.Hero) bool { return h.Unseen || s.IsBuilding(h) }
