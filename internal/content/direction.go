package content

// A Direction is an ordinary way out of a room, such as north. An exit may instead have a word of its own, such as a
// magic word.
type Direction struct {
	Name, Short string
	// Towards completes a sentence such as "You hear Bob fighting ...".
	Towards string
	// Down and Right are the step that the direction takes on a map.
	Down, Right int
}

// Directions lists every direction.
var Directions = []Direction{
	{"north", "n", "to the north", -1, 0},
	{"south", "s", "to the south", 1, 0},
	{"east", "e", "to the east", 0, 1},
	{"west", "w", "to the west", 0, -1},
	{"northeast", "ne", "to the northeast", -1, 1},
	{"northwest", "nw", "to the northwest", -1, -1},
	{"southeast", "se", "to the southeast", 1, 1},
	{"southwest", "sw", "to the southwest", 1, -1},
	{"up", "u", "above", 0, 0},
	{"down", "d", "below", 0, 0},
	{"in", "in", "inside", 0, 0},
	{"out", "out", "outside", 0, 0},
}

// Compass lists the four directions of a grid.
var Compass = Directions[:4]

// DirectionOf returns the direction with that name or short form, in lower case, or nil.
func DirectionOf(word string) *Direction {
	for i := range Directions {
		if way := &Directions[i]; word == way.Name || word == way.Short {
			return way
		}
	}
	return nil
}

// ExpandDirection expands the short form of a direction to its full name. It returns any other word unchanged.
func ExpandDirection(word string) string {
	if way := DirectionOf(word); way != nil {
		return way.Name
	}
	return word
}

// Towards says where an exit leads. For an exit that is not a direction it says "nearby", so that a magic word stays
// secret.
func Towards(word string) string {
	if way := DirectionOf(word); way != nil {
		return way.Towards
	}
	return "nearby"
}
