package game

// A direction is a way that anybody would think to try, unlike a magic word.
type direction struct {
	name, short string
	towards     string // "You hear Bob fighting ..."
	from        string // "Bob arrives ...", when this way leads back to where he was
	down, right int
}

var directions = []direction{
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

var compass = directions[:4]

func directionOf(word string) *direction {
	for i := range directions {
		if way := &directions[i]; word == way.name || word == way.short {
			return way
		}
	}
	return nil
}

// Direction returns the full name of an ordinary direction, given that name or
// its short form in lower case.
func Direction(word string) (name string, ok bool) {
	if way := directionOf(word); way != nil {
		return way.name, true
	}
	return word, false
}

// ShortDirection returns the short form of an ordinary direction.
func ShortDirection(name string) string { return directionOf(name).short }

func towards(word string) string {
	if way := directionOf(word); way != nil {
		return way.towards
	}
	return "nearby"
}
