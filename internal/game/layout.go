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
	Rooms []Room // the first is the start

	byID map[RoomID]*Room
}

// A Room is one place in a Layout.
type Room struct {
	ID     RoomID
	Number int
	Exits  []Exit // the first that applies is taken

	row, col int
	verbs    []string // every word that leads somewhere, once each
}

// An Exit is a way out of a room.
type Exit struct {
	Verb string // in lower case
	To   RoomID
}

// Index prepares a layout for play. Nothing may change it afterwards.
func (l *Layout) Index() *Layout {
	l.byID = make(map[RoomID]*Room, len(l.Rooms))
	for i := range l.Rooms {
		room := &l.Rooms[i]
		l.byID[room.ID] = room
		for _, exit := range room.Exits {
			room.verbs = append(room.verbs, exit.Verb)
		}
		slices.Sort(room.verbs)
		room.verbs = slices.Compact(room.verbs)
	}
	return l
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

var (
	oneRoom = (&Layout{Rooms: []Room{{ID: "here", Number: 1}}}).Index()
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
