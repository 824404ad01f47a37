// Package grid is what games on an open square of rooms share: the turn, the map and their words.
package grid

import (
	"strconv"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// The sizes that a grid may have.
const (
	MinSize = 5
	MaxSize = 10
)

// Words that never change.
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

func init() { event.Register[Turn](event.Type{Name: "turn"}) }

// Layout returns the grid with so many rooms a side, or nil.
func Layout(size int) *content.Layout { return layouts[size] }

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

// Neighbours returns the rooms next to one, each by its place in the layout.
func Neighbours(size, place int) []int { return neighbours[size][place] }

// MovesToExit counts those to the south-east corner.
func MovesToExit(size, row, col int) int { return 2*(size-1) - row - col }

// Toward returns the room that a way leads to from a hero's, if it leads anywhere.
func Toward(z *game.Zone, h *game.Hero, way string) (content.RoomID, bool) {
	for _, exit := range z.Layout.Room(h.Room).Exits {
		if exit.Verb == way {
			return exit.To, true
		}
	}
	return "", false
}

// Ways returns those out of a room, for a Status.
func Ways(z *game.Zone, room *content.Room) []game.ExitView {
	ways := make([]game.ExitView, len(room.Exits))
	for i, exit := range room.Exits {
		ways[i] = game.ExitView{Direction: exit.Verb, To: &z.Layout.Room(exit.To).Number}
	}
	return ways
}

// A Turn is where a hero stands.
type Turn struct {
	Hero   string `json:"hero"`
	Row    int    `json:"row"`
	Col    int    `json:"col"`
	Health int    `json:"health"`
	Smell  int    `json:"smell"`
	Of     string `json:"of,omitempty"` // what they smell of
}

func (e Turn) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Turn) Blocks(event.View) []event.Block {
	of := "."
	if e.Of != "" {
		of = ": " + e.Of + "."
	}
	return []event.Block{
		event.Heading(e.Hero + " at " + strconv.Itoa(e.Row) + "," + strconv.Itoa(e.Col) + " with " + strconv.Itoa(e.Health) + " health"),
		event.Lines("You smell " + strconv.Itoa(e.Smell) + " monsters nearby" + of),
	}
}
