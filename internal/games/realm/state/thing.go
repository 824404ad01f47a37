package state

import (
	"hash/fnv"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

// A thing is a value, and the list inside a container is never changed in place. So a record on its
// way to the store can share both with the realm, which plays on.

// NewThing makes a thing of a kind, with an identity of its own.
func (s *State) NewThing(kind string) game.Thing {
	s.Charge(ThingWork)
	thing := game.Thing{ID: s.NewID(), Kind: kind}
	item := s.Catalog.Item(kind)
	thing.Spent = item.Spent
	if item.Holds > 0 {
		thing.Bag = new(game.Bag)
	}
	if item.Lid != nil {
		thing = WithLidState(thing, item.Lid.State)
	}
	return thing
}

// Identify gives an identity to each thing that lacks one, as things saved by format 4 do. It returns a new list only
// if it changed anything.
func (s *State) Identify(things []game.Thing) []game.Thing {
	if !slices.ContainsFunc(things, lacksID) {
		return things
	}
	things = slices.Clone(things)
	for i, t := range things {
		things[i] = s.identify(t)
	}
	return things
}

func (s *State) identify(t game.Thing) game.Thing {
	if t.ID == 0 {
		t.ID = s.NewID()
	}
	return WithContents(t, s.Identify(Contents(t)))
}

func lacksID(t game.Thing) bool { return t.ID == 0 || slices.ContainsFunc(Contents(t), lacksID) }

// Known returns a copy of a list without the things whose kinds an edit has removed.
func (s *State) Known(things []game.Thing) []game.Thing {
	s.Charge(MatchWork * len(things))
	return slices.DeleteFunc(slices.Clone(things), func(t game.Thing) bool { return s.Catalog.Items[t.Kind] == nil })
}

// Find returns the thing with an ID as it is now.
func Find(things []game.Thing, id entity.ID) (game.Thing, bool) {
	for _, t := range things {
		if t.ID == id {
			return t, true
		}
	}
	return game.Thing{}, false
}

// Without returns a new list that lacks the thing with an ID.
func Without(things []game.Thing, id entity.ID) []game.Thing {
	return slices.DeleteFunc(slices.Clone(things), func(t game.Thing) bool { return t.ID == id })
}

// Contents returns what is inside a thing. Appending to the result does not change the thing.
func Contents(t game.Thing) []game.Thing {
	if t.Bag == nil {
		return nil
	}
	return slices.Clip(t.Bag.Things)
}

// WithContents returns a thing with other contents.
func WithContents(t game.Thing, things []game.Thing) game.Thing {
	if len(things) > 0 || len(Contents(t)) > 0 {
		t.Bag = &game.Bag{Things: things, State: LidState(t)}
	}
	return t
}

// LidState returns the state of a thing's lid. A thing with no lid counts as open.
func LidState(t game.Thing) content.DoorState {
	if t.Bag == nil {
		return content.Open
	}
	return t.Bag.State
}

// WithLidState returns a thing with its lid in another state.
func WithLidState(t game.Thing, doorState content.DoorState) game.Thing {
	t.Bag = &game.Bag{Things: Contents(t), State: doorState}
	return t
}

// Unplaced returns a thing with Placed cleared, both on it and on everything inside it.
func Unplaced(t game.Thing) game.Thing {
	var inside []game.Thing
	for _, one := range Contents(t) {
		inside = append(inside, Unplaced(one))
	}
	t.Placed = false
	return WithContents(t, inside)
}

// CountNested counts a thing with all that is inside it, and says how many containers deep that goes.
func CountNested(t game.Thing) (count, depth int) {
	for _, inside := range Contents(t) {
		insideCount, insideDepth := CountNested(inside)
		count += insideCount
		depth = max(depth, insideDepth)
	}
	if t.Bag != nil {
		depth++
	}
	return count + 1, depth
}

// A Tally counts, by kind, the things that are still where resets put them. A placement's limit is checked against the
// tally. So a key that one hero has taken, or has locked behind its own door, does not stop others from getting
// theirs.
type Tally map[string]int

// Add changes the count for a thing and its contents, if they are placed.
func (tally Tally) Add(t game.Thing, change int) {
	if !t.Placed {
		return
	}
	tally[t.Kind] += change
	for _, inside := range Contents(t) {
		tally.Add(inside, change)
	}
}

// TallyOf counts a list of kinds.
func TallyOf(kinds []string) Tally {
	tally := make(Tally)
	for _, kind := range kinds {
		tally[kind]++
	}
	return tally
}

// Spend takes one from the count of a kind, and reports whether there was one to take.
func (tally Tally) Spend(kind string) bool {
	if tally[kind] <= 0 {
		return false
	}
	tally[kind]--
	return true
}

// MaxPerReset is how many things a reset makes for one floor, or for one room's monsters. Any more are left out.
const MaxPerReset = 1000

// DigestOf identifies a list of placements, so that an edit of it can be noticed after a restart too. It is never 0.
func DigestOf(placements []content.Placement) uint64 {
	digest := fnv.New64a()
	left := MaxPerReset
	var add func([]content.Placement)
	add = func(placements []content.Placement) {
		for i := 0; i < len(placements) && left > 0; i++ {
			left--
			_, _ = digest.Write([]byte(placements[i].Kind + "(")) // A hash never fails to write.
			add(placements[i].Inside)
			_, _ = digest.Write([]byte(")"))
		}
	}
	add(placements)
	return digest.Sum64() | 1
}
