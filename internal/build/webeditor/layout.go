package webeditor

import (
	"image"

	"catacomb/internal/content"
)

// A neighbour is a room that an exit joins to another, in either direction. Its step is zero unless the exit is a
// compass direction.
type neighbour struct {
	to   *Room
	step image.Point
}

// A mapLayout gives each room a cell. Rooms that compass exits join form an island, which keeps its shape. A room on
// another floor, or a room whose cell is taken, starts a new island near its neighbour. Empty cells separate the
// islands.
type mapLayout struct {
	neighbours map[*Room][]neighbour
	placed     map[*Room]bool
	// crowded marks each cell that has a room, or is next to a cell that has one.
	crowded map[image.Point]bool
}

// layOut sets the cell of every room. It starts from the first room and not the builder's, so that the map keeps still
// while they walk.
func layOut(rooms []*Room) {
	s := mapLayout{neighboursOf(rooms), make(map[*Room]bool), make(map[image.Point]bool)}
	for _, first := range rooms {
		if s.placed[first] {
			continue
		}
		for queue := s.placeIsland(first, image.Point{}); len(queue) > 0; queue = queue[1:] {
			for _, next := range s.neighbours[queue[0]] {
				if !s.placed[next.to] {
					queue = append(queue, s.placeIsland(next.to, image.Pt(queue[0].X, queue[0].Y).Add(next.step))...)
				}
			}
		}
	}
}

func neighboursOf(rooms []*Room) map[*Room][]neighbour {
	byID := make(map[string]*Room)
	neighbours := make(map[*Room][]neighbour)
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
				neighbours[room] = append(neighbours[room], neighbour{to, step})
				neighbours[to] = append(neighbours[to], neighbour{room, step.Mul(-1)})
			}
		}
	}
	return neighbours
}

// placeIsland places the island that has a room, and returns the island's rooms.
func (s mapLayout) placeIsland(first *Room, near image.Point) []*Room {
	island := []*Room{first}
	cells := []image.Point{{}}
	taken := map[image.Point]bool{{}: true}
	s.placed[first] = true
	for i := 0; i < len(island); i++ {
		for _, next := range s.neighbours[island[i]] {
			if cell := cells[i].Add(next.step); !s.placed[next.to] && !taken[cell] {
				island = append(island, next.to)
				cells = append(cells, cell)
				taken[cell] = true
				s.placed[next.to] = true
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

// findSpace searches in ever wider rings for an offset at which all the cells are free.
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
				}
				if fits(near.Sub(p)) {
					return near.Sub(p)
				}
			}
		}
	}
}
