// Package content defines the worlds that games are played in: rooms, exits, monsters, items, shops and quests. The
// packages beneath it read each file format into these types, and the games read the result.
//
// A world does not change once it is built, except that a Patch changes a draft.
package content

import (
	"cmp"
	"slices"
)

// A RoomID names a room within its layout, such as "2,3" in a catacomb or "town/square" in a realm.
type RoomID string

// A Layout is the rooms of a world and the exits between them. It does not change once it is built, so any number of
// zones and goroutines can share it.
//
// The Digest is made from the JSON of the exported fields of Layout, Room, Exit, Object, Lair and Pile. Do not rename
// or reorder those fields, and leave a new one out of the JSON when it is empty.
type Layout struct {
	// Name is the lower-case word that a player types after "play".
	Name  string
	Title string
	// Digest changes whenever any other part of the layout changes.
	Digest string
	// Rooms has the starting room first.
	Rooms   []Room
	Objects []Object
	// Synonyms maps a word to the word that it stands for. Both are in lower case.
	Synonyms map[string]string
	Lairs    []Lair
	// Piles has at most one pile for each room.
	Piles []Pile
	// Victories lists the rooms that win the game. Each one leads to GameOver or has no exit.
	Victories []RoomID
	// Realm is nil unless the world is a realm. The Digest of a realm is made from its files instead.
	Realm *Realm `json:"-"`

	start   *Room
	byID    map[RoomID]*Room
	objects map[string]*Object
	words   map[string]bool
}

// A Room is one place in a Layout.
type Room struct {
	ID RoomID
	// Number is the room's number as players see it.
	Number      int
	Name        string
	Description string
	// Exits are tried in order, and the first that applies is taken.
	Exits []Exit
	// RealmRoom is nil outside a realm.
	*RealmRoom `json:"-"`

	row, col int
	verbs    *exitVerbs
	objects  []*Object
}

// exitVerbs are the verbs of a room's exits. Rooms with the same verbs share them, because a realm has many rooms but few such sets.
type exitVerbs struct{ words, ways []string }

// An Exit is a way out of a room.
type Exit struct {
	// Verb is the lower-case word that takes the exit.
	Verb string
	// To is a room of the layout, or GameOver.
	To RoomID
	// Needs is the Name of an object that the hero must carry, or empty.
	Needs string

	// Door, Description and Hidden are used only in realms.
	Door *Door `json:"-"`
	// Description is what a hero sees on looking that way.
	Description string `json:"-"`
	// Hidden keeps the exit out of the list of exits.
	Hidden bool `json:"-"`

	room      *Room
	direction *Direction
}

// Direction returns the direction of an exit in a realm, or nil if the exit has a word of its own.
func (e *Exit) Direction() *Direction { return e.direction }

// Room returns the room that an exit in a realm leads to.
func (e *Exit) Room() *Room { return e.room }

// GameOver is where an exit leads if it ends the game.
const GameOver RoomID = ""

// These exit verbs have special meanings.
const (
	// Forced marks an exit that a hero takes automatically on arrival.
	Forced = "forced"
	// AnyVerb marks an exit that is taken when no other exit applies.
	AnyVerb = "*"
)

// An Object is something that a hero can carry in an adventure. Every hero has a separate copy.
type Object struct {
	// Name is in upper case.
	Name        string
	Description string
	// Room is where the object starts.
	Room RoomID
	// Carried makes the object start with the hero instead of in a room.
	Carried bool
}

// A Lair is a monster that a world's builder has placed.
type Lair struct {
	Name, Description    string
	Room                 RoomID
	Health               int
	MinDamage, MaxDamage int
	Gold                 int
}

// A Pile is gold that every hero finds once per run.
type Pile struct {
	Room   RoomID `json:"room"`
	Amount int    `json:"amount"`
}

// Index prepares a layout for play. Nothing may change it afterwards.
func (l *Layout) Index() *Layout {
	l.words = make(map[string]bool)
	l.byID = make(map[RoomID]*Room, len(l.Rooms))
	roomWithVerbs := make(map[string]*Room)
	var verbs []byte
	for i := range l.Rooms {
		room := &l.Rooms[i]
		l.byID[room.ID] = room
		verbs = verbs[:0]
		for j := range room.Exits {
			room.Exits[j].Verb = ExpandDirection(room.Exits[j].Verb)
			verbs = append(append(verbs, room.Exits[j].Verb...), 0)
		}
		if first := roomWithVerbs[string(verbs)]; first != nil {
			room.verbs = first.verbs
			continue
		}
		room.index()
		roomWithVerbs[string(verbs)] = room
		for _, word := range room.verbs.words {
			l.words[word] = true
		}
	}
	l.objects = make(map[string]*Object, len(l.Objects))
	for i := range l.Objects {
		object := &l.Objects[i]
		l.objects[object.Name] = object
		if room := l.byID[object.Room]; room != nil && !object.Carried {
			room.objects = append(room.objects, object)
		}
	}
	if l.Realm != nil {
		l.Realm.index(l)
	}
	return l
}

func (r *Room) index() {
	r.verbs = new(exitVerbs)
	for i := range r.Exits {
		verb := r.Exits[i].Verb
		if DirectionOf(verb) != nil && !slices.Contains(r.verbs.ways, verb) {
			r.verbs.ways = append(r.verbs.ways, verb)
		}
		if verb != Forced {
			r.verbs.words = append(r.verbs.words, verb)
		}
	}
	slices.Sort(r.verbs.words)
	r.verbs.words = slices.Compact(r.verbs.words)
}

// Room returns the room with an ID, or nil.
func (l *Layout) Room(id RoomID) *Room { return l.byID[id] }

// Start returns the room in which heroes begin.
func (l *Layout) Start() *Room {
	// A draft has no list of rooms, so it records its start separately.
	if l.start != nil {
		return l.start
	}
	return &l.Rooms[0]
}

// Object returns the object with a name, or nil.
func (l *Layout) Object(name string) *Object { return l.objects[name] }

// HasWord reports whether a word is the verb of an exit in any room.
func (l *Layout) HasWord(word string) bool { return l.words[word] }

// Words returns the verbs of all the room's exits in sorted order, including secret ones.
func (r *Room) Words() []string { return r.verbs.words }

// Directions returns the verbs of the exits that are ordinary directions, in the order of Exits. It includes hidden exits.
func (r *Room) Directions() []string { return r.verbs.ways }

// Objects returns the objects that start in the room.
func (r *Room) Objects() []*Object { return r.objects }

// DirectionTo returns the ordinary direction that leads to a room, or nil.
func (r *Room) DirectionTo(to RoomID) *Direction {
	for _, exit := range r.Exits {
		if exit.To == to {
			if way := DirectionOf(exit.Verb); way != nil {
				return way
			}
		}
	}
	return nil
}

// Exit returns the room's first exit with a verb, or nil.
func (r *Room) Exit(verb string) *Exit {
	for i := range r.Exits {
		if r.Exits[i].Verb == verb {
			return &r.Exits[i]
		}
	}
	return nil
}

// MazeWays are the directions that a maze shuffles, in order.
var MazeWays = []string{"north", "east", "south", "west", "up", "down"}

// Shuffled returns a copy of a maze room with its exits rearranged. The exit that led MazeWays[i] leads ways[i] in the
// copy.
func (r *Room) Shuffled(ways []string) *Room {
	shuffled := *r
	shuffled.Exits = slices.Clone(r.Exits)
	for i := range shuffled.Exits {
		exit := &shuffled.Exits[i]
		if way := slices.Index(MazeWays[:len(ways)], exit.Verb); way >= 0 {
			exit.Verb = ways[way]
			exit.direction = DirectionOf(ways[way])
		}
	}
	// The exits are sorted again, because their original order would reveal the shuffle.
	sortByDirection(shuffled.Exits)
	return &shuffled
}

// WithExits returns a copy of a realm's room that has other exits. Each must lead to a room of the layout.
func (r *Room) WithExits(l *Layout, exits []Exit) *Room {
	changed := *r
	changed.Exits = exits
	sortByDirection(exits)
	changed.index()
	changed.linkExits(l)
	return &changed
}

func sortByDirection(exits []Exit) {
	// Converting to uint makes the -1 of any other verb sort last.
	slices.SortStableFunc(exits, func(a, b Exit) int {
		return cmp.Compare(uint(slices.Index(MazeWays, a.Verb)), uint(slices.Index(MazeWays, b.Verb)))
	})
}
