package editor

import (
	"image"

	"catacomb/internal/content"
)

// A neighbour is an exit seen from either end. Its step is zero unless it is a point of the compass.
type neighbour struct {
	to   *Room
	step image.Point
}

// A mapLayout is a map being laid out. Rooms that compass exits join are an island, which keeps its shape. Another floor,
// or a room whose cell is taken, starts a new island near the room that leads to it, with a clear cell all round.
type mapLayout struct {
	neighbours map[*Room][]neighbour
	placed     map[*Room]bool
	crowded    map[image.Point]bool // a room's cell, or next to one
}

// layOut starts from the first room, and not the builder's, so that the map keeps still while they walk.
func layOut(rooms []*Room) {
	s := mapLayout{neighboursOf(rooms), make(map[*Room]bool), make(map[image.Point]bool)}
	for _, first := range rooms {
		if s.placed[first] {
			continue
		}
		for queue := s.placeIsland(first, image.Point{}); len(queue) > 0; queue = queue[1:] {
			for _, t := range s.neighbours[queue[0]] {
				if !s.placed[t.to] {
					queue = append(queue, s.placeIsland(t.to, image.Pt(queue[0].X, queue[0].Y).Add(t.step))...)
				}
			}
		}
	}
}

func neighboursOf(rooms []*Room) map[*Room][]neighbour {
	byID := make(map[string]*Room)
	ties := make(map[*Room][]neighbour)
	for _, room := range rooms {
		byID[room.ID] = room
	}
	for _, room := range rooms {
		for _, exit := range room.Exits {
			var step image.Point
			if way := content.DirectionOf(exit.Way); way != nil {
				step = image.Pt(way.Right, way.Down)
			}
			if to := byID[exit.To]; to != nil {
				ties[room], ties[to] = append(ties[room], neighbour{to, step}), append(ties[to], neighbour{room, step.Mul(-1)})
			}
		}
	}
	return ties
}

// placeIsland places the island of a room, and returns its rooms.
func (s mapLayout) placeIsland(first *Room, near image.Point) []*Room {
	island := []*Room{first}
	cells := []image.Point{{}}
	taken := map[image.Point]bool{{}: true}
	s.placed[first] = true
	for i := 0; i < len(island); i++ {
		for _, t := range s.neighbours[island[i]] {
			if cell := cells[i].Add(t.step); !s.placed[t.to] && !taken[cell] {
				island = append(island, t.to)
				cells = append(cells, cell)
				taken[cell] = true
				s.placed[t.to] = true
			}
		}
	}
	shift := s.findSpace(cells, near)
	for i, room := range island {
		cell := cells[i].Add(shift)
		room.X = cell.X
		room.Y = cell.Y
		for n := range 9 {
			s.crowded[cell.Add(image.Pt(n%3-1, n/3-1))] = true
		}
	}
	return island
}

// findSpace looks in ever wider rings for where some cells can go.
func (s mapLayout) findSpace(cells []image.Point, near image.Point) image.Point {
	fits := func(shift image.Point) bool {
		for _, cell := range cells {
			if s.crowded[cell.Add(shift)] {
				return false
			}
		}
		return true
	}
	for ring := 0; ; ring++ {
		for along := range ring + 1 {
			for _, p := range [...]image.Point{{along, ring}, {-along, ring}, {ring, along}, {ring, -along}} {
				if fits(near.Add(p)) {
					return near.Add(p)
				} else if fits(near.Sub(p)) {
					return near.Sub(p)
				}
			}
		}
	}
}
