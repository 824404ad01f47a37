package game

import (
	"fmt"
	"slices"
)

// RoomID names a room within its layout: "2,3" in a catacomb.
type RoomID string

// A Layout is rooms and the ways between them. It never changes once built,
// so any number of zones and goroutines share one.
type Layout struct {
	Name      string // what follows "play", in lower case
	Title     string
	Digest    string // changes whenever anything else does
	Rooms     []Room // the first is the start
	Objects   []Object
	Synonyms  map[string]string // in lower case
	Lairs     []Lair
	Piles     []Pile   // at most one a room
	Victories []RoomID // rooms that win the game, by leading to an Ending or by having no exit

	byID    map[RoomID]*Room
	objects map[string]*Object
}

// A Room is one place in a Layout.
type Room struct {
	ID          RoomID
	Number      int // as players are told it
	Name        string
	Description string
	Exits       []Exit // the first that applies is taken

	row, col int
	verbs    []string  // every word that leads somewhere, sorted
	ways     []string  // those that are ordinary directions, in the order of Exits
	objects  []*Object // that start here
}

// An Exit is a way out of a room.
type Exit struct {
	Verb  string // in lower case
	To    RoomID // a room of the layout, or Ending
	Needs string // the Name of an object that must be carried, if any
}

// Ending is where an exit leads if it ends the game.
const Ending RoomID = ""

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

// Index prepares a layout for play. Nothing may change it afterwards.
func (l *Layout) Index() *Layout {
	l.byID = make(map[RoomID]*Room, len(l.Rooms))
	for i := range l.Rooms {
		l.byID[l.Rooms[i].ID] = &l.Rooms[i]
		l.Rooms[i].index()
	}
	l.objects = make(map[string]*Object, len(l.Objects))
	for i := range l.Objects {
		object := &l.Objects[i]
		l.objects[object.Name] = object
		if room := l.byID[object.Room]; room != nil && !object.Carried {
			room.objects = append(room.objects, object)
		}
	}
	return l
}

func (r *Room) index() {
	for i := range r.Exits {
		verb, ordinary := Direction(r.Exits[i].Verb)
		r.Exits[i].Verb = verb
		if ordinary && !slices.Contains(r.ways, verb) {
			r.ways = append(r.ways, verb)
		}
		if verb != Forced {
			r.verbs = append(r.verbs, verb)
		}
	}
	slices.Sort(r.verbs)
	r.verbs = slices.Compact(r.verbs)
}

// Room returns the room with that ID, or nil.
func (l *Layout) Room(id RoomID) *Room { return l.byID[id] }

func (l *Layout) start() *Room { return &l.Rooms[0] }
func (l *Layout) last() *Room  { return &l.Rooms[len(l.Rooms)-1] }

// wayTo returns the ordinary direction that leads to a room, or nil.
func (r *Room) wayTo(to RoomID) *direction {
	for _, exit := range r.Exits {
		if exit.To == to {
			if way := directionOf(exit.Verb); way != nil {
				return way
			}
		}
	}
	return nil
}

// The sizes that a catacomb may have.
const (
	MinSize = 5
	MaxSize = 10
)

// arenaFloor is the only room of an arena, and of a camp.
const arenaFloor RoomID = "here"

var (
	oneRoom = (&Layout{Rooms: []Room{{ID: arenaFloor, Number: 1}}}).Index()
	grids   = buildGrids()
)

func buildGrids() map[int]*Layout {
	all := make(map[int]*Layout)
	for size := MinSize; size <= MaxSize; size++ {
		grid := new(Layout)
		for i := range size * size {
			room := Room{ID: gridID(i/size, i%size), Number: i + 1, row: i / size, col: i % size}
			for _, way := range compass {
				if row, col := room.row+way.down, room.col+way.right; min(row, col) >= 0 && max(row, col) < size {
					room.Exits = append(room.Exits, Exit{Verb: way.name, To: gridID(row, col)})
				}
			}
			grid.Rooms = append(grid.Rooms, room)
		}
		all[size] = grid.Index()
	}
	return all
}

func gridID(row, col int) RoomID { return RoomID(fmt.Sprintf("%d,%d", row, col)) }
