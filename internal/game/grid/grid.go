// Package grid has what the games on a square grid of rooms share: their layouts, the event for a turn, and the map.
package grid

import (
	"catacomb/internal/content"
	"catacomb/internal/game"
)

// These limit the number of rooms on each side of a grid.
const (
	MinSize = 5
	MaxSize = 10
)

// Every game on a grid uses this prompt and this refusal. Their wording must not change.
const (
	Question = "Which way do you want to go (north, south, east, west)?"
	NoWay    = "You can't move that way!"
)

var layouts = func() map[int]*content.Layout {
	all := make(map[int]*content.Layout)
	for size := MinSize; size <= MaxSize; size++ {
		all[size] = content.Grid(size)
	}
	return all
}()

// Layout returns the grid that has size rooms on each side, or nil if there is no such grid.
func Layout(size int) *content.Layout { return layouts[size] }

// neighbours has the answers of Neighbours, by size and then by room.
var neighbours = func() (all [MaxSize + 1][][]int) {
	for size := MinSize; size <= MaxSize; size++ {
		for _, room := range layouts[size].Rooms {
			var next []int
			for _, exit := range room.Exits {
				next = append(next, layouts[size].Room(exit.To).Number-1)
			}
			all[size] = append(all[size], next)
		}
	}
	return all
}()

// Neighbours returns the rooms next to a room. Each room is given by its index in the layout.
func Neighbours(size, place int) []int { return neighbours[size][place] }

// MovesToExit returns the number of moves from a room to the exit, which is in the south-east corner.
func MovesToExit(size, row, col int) int { return 2*(size-1) - row - col }

// Toward returns the room that a way leads to from a hero's room, and reports whether there is such a way.
func Toward(z *game.Zone, h *game.Hero, way string) (content.RoomID, bool) {
	for _, exit := range z.Layout.Room(h.Room).Exits {
		if exit.Verb == way {
			return exit.To, true
		}
	}
	return "", false
}

// AppendExits appends the exits of a room, for a Status.
func AppendExits(ways []game.ExitView, z *game.Zone, room *content.Room) []game.ExitView {
	for i := range room.Exits {
		exit := &room.Exits[i]
		ways = append(ways, game.ExitView{Direction: exit.Verb, To: &z.Layout.Room(exit.To).Number})
	}
	return ways
}
