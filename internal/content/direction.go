package content

// A Direction is a way that anybody would think to try, unlike a magic word.
type Direction struct {
	Name, Short string
	Towards     string // "You hear Bob fighting ..."
	From        string // "Bob arrives ...", when this way leads back to where he was
	Down, Right int
}

// Directions is all of them.
var Directions = []Direction{
	{"north", "n", "to the north", "from the north", -1, 0},
	{"south", "s", "to the south", "from the south", 1, 0},
	{"east", "e", "to the east", "from the east", 0, 1},
	{"west", "w", "to the west", "from the west", 0, -1},
	{"northeast", "ne", "to the northeast", "from the northeast", -1, 1},
	{"northwest", "nw", "to the northwest", "from the northwest", -1, -1},
	{"southeast", "se", "to the southeast", "from the southeast", 1, 1},
	{"southwest", "sw", "to the southwest", "from the southwest", 1, -1},
	{"up", "u", "above", "from above", 0, 0},
	{"down", "d", "below", "from below", 0, 0},
	{"in", "in", "inside", "from inside", 0, 0},
	{"out", "out", "outside", "from outside", 0, 0},
}

// Compass is the four ways of a grid.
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

// SpellOut returns the full name of a direction, and any other word as it is.
func SpellOut(word string) string {
	if way := DirectionOf(word); way != nil {
		return way.Name
	}
	return word
}

// Towards says where an exit leads, and keeps a magic word secret.
func Towards(word string) string {
	if way := DirectionOf(word); way != nil {
		return way.Towards
	}
	return "nearby"
}
