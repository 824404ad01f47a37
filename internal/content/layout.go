// Package content is the worlds that games are played in. None of it changes once
// it is built. Each format's reader is a package beneath this one.
package content

import (
	"cmp"
	"slices"
)

// RoomID names a room within its layout: "2,3" in a catacomb.
type RoomID string

// A Layout is rooms and the ways between them. It never changes once built,
// so any number of zones and goroutines share one. Its exported fields make
// its Digest, so a new one must be left out of JSON when it is empty.
type Layout struct {
	Name      string // what follows "play", in lower case
	Title     string
	Digest    string // changes whenever anything else does
	Rooms     []Room // the first is the start
	Objects   []Object
	Synonyms  map[string]string // in lower case
	Lairs     []Lair
	Piles     []Pile   // at most one a room
	Victories []RoomID // rooms that win the game, by leading to GameOver or by having no exit
	Realm     *Realm   `json:"-"` // nil unless it is one; its reader makes its Digest from its files

	start   *Room
	byID    map[RoomID]*Room
	objects map[string]*Object
	words   map[string]bool
}

// A Room is one place in a Layout.
type Room struct {
	ID          RoomID
	Number      int // as players are told it
	Name        string
	Description string
	Exits       []Exit     // the first that applies is taken
	*RealmRoom  `json:"-"` // in a realm

	row, col int
	words    []string
	ways     []string
	objects  []*Object
}

// An Exit is a way out of a room.
type Exit struct {
	Verb  string // in lower case
	To    RoomID // a room of the layout, or GameOver
	Needs string // the Name of an object that must be carried, if any

	// In a realm.
	Door        *Door  `json:"-"`
	Description string `json:"-"` // of what lies that way
	Hidden      bool   `json:"-"` // is not listed

	room      *Room
	direction *Direction
}

// Direction returns that of an exit of a realm, or nil if it is named.
func (e *Exit) Direction() *Direction { return e.direction }

// Room returns the one that an exit of a realm leads to.
func (e *Exit) Room() *Room { return e.room }

// GameOver is where an exit leads if it ends the game.
const GameOver RoomID = ""

// Verbs with a meaning of their own.
const (
	Forced  = "forced" // taken on arrival, unasked
	AnyVerb = "*"      // taken when no other exit applies
)

// An Object is something to carry. Every hero has their own.
type Object struct {
	Name        string // in upper case
	Description string
	Room        RoomID // where it starts
	Carried     bool   // starts in the hero's hands instead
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
	alike := make(map[string]*Room) // by their verbs: a realm has many rooms, and few sets of those
	var verbs []byte
	for i := range l.Rooms {
		room := &l.Rooms[i]
		l.byID[room.ID] = room
		verbs = verbs[:0]
		for j := range room.Exits {
			room.Exits[j].Verb = SpellOut(room.Exits[j].Verb)
			verbs = append(append(verbs, room.Exits[j].Verb...), 0)
		}
		if first := alike[string(verbs)]; first != nil {
			room.words = first.words
			room.ways = first.ways
			continue
		}
		room.index()
		alike[string(verbs)] = room
		for _, word := range room.words {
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
	for i := range r.Exits {
		verb := r.Exits[i].Verb
		if DirectionOf(verb) != nil && !slices.Contains(r.ways, verb) {
			r.ways = append(r.ways, verb)
		}
		if verb != Forced {
			r.words = append(r.words, verb)
		}
	}
	slices.Sort(r.words)
	r.words = slices.Compact(r.words)
}

// Room returns the room with that ID, or nil.
func (l *Layout) Room(id RoomID) *Room { return l.byID[id] }

// Start returns the room in which heroes begin.
func (l *Layout) Start() *Room {
	if l.start != nil { // as in a draft
		return l.start
	}
	return &l.Rooms[0]
}

// Object returns the one with that Name, or nil.
func (l *Layout) Object(name string) *Object { return l.objects[name] }

// HasWord reports whether any room has an exit of that word.
func (l *Layout) HasWord(word string) bool { return l.words[word] }

// Words returns every word that leads out of the room, sorted, secret ones too.
func (r *Room) Words() []string { return r.words }

// Ways returns those that are ordinary directions, in the order of Exits. They include hidden ones too.
func (r *Room) Ways() []string { return r.ways }

// Objects returns those that start in the room.
func (r *Room) Objects() []*Object { return r.objects }

// WayTo returns the ordinary direction that leads to a room, or nil.
func (r *Room) WayTo(to RoomID) *Direction {
	for _, exit := range r.Exits {
		if exit.To == to {
			if way := DirectionOf(exit.Verb); way != nil {
				return way
			}
		}
	}
	return nil
}

// Exit returns the first with that verb, or nil.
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

// Shuffled returns a copy of a maze's room, in which what lay along each of MazeWays lies along the one given for it.
func (r *Room) Shuffled(ways []string) *Room {
	shuffled := *r
	shuffled.Exits = slices.Clone(r.Exits)
	for i := range shuffled.Exits {
		exit := &shuffled.Exits[i]
		if way := slices.Index(MazeWays[:len(ways)], exit.Verb); way >= 0 {
			exit.Verb, exit.direction = ways[way], DirectionOf(ways[way])
		}
	}
	// Or the order in which they are listed would give the maze away.
	slices.SortStableFunc(shuffled.Exits, func(a, b Exit) int {
		return cmp.Compare(uint(slices.Index(MazeWays, a.Verb)), uint(slices.Index(MazeWays, b.Verb)))
	})
	return &shuffled
}
