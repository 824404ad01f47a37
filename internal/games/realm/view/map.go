package view

import (
	"math"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/games/realm/state"
)

// A map is a window of this many rooms, with the hero in the middle.
const mapRows, mapCols = 5, 7

// A mapper lays rooms out on a grid, nearest first. A realm need not fit a grid, so a room that would overlap another is left out.
type mapper struct {
	state *state.State
	hero  *game.Hero
	cells []event.Cell
	names [mapRows * mapCols]string
	// rooms has the room in each cell. It includes rooms that the hero has not seen, so that no other room is drawn in
	// their place.
	rooms [mapRows * mapCols]*content.Room
	// isLinked marks the cells whose own exits have been drawn. No other link may be added to such a cell.
	isLinked [mapRows * mapCols]bool
	// queue has the cells of the rooms that the hero has seen, nearest first. Its length is queued.
	queue  [mapRows * mapCols]int
	queued int
}

// drawMap draws the rooms around a hero that they have seen. Each link in it is an exit of the nearer of its two rooms.
func drawMap(s *state.State, h *game.Hero, drawn *event.Map) {
	const centre = mapRows * mapCols / 2
	drawn.Reset(mapRows, mapCols)
	drawn.Passages = true
	m := mapper{state: s, hero: h, cells: drawn.Cells}
	m.rooms[centre] = s.Peek(h.Room).Room
	m.enqueue(centre)
	for i := 0; i < m.queued; i++ {
		m.draw(m.queue[i])
	}
	m.cells[centre].Here = true
	m.cells[centre].Heroes--
	for cell := range m.names {
		drawn.SetLabel(cell, m.names[cell])
	}
}

func (m *mapper) enqueue(at int) {
	m.queue[m.queued] = at
	m.queued++
}

func (m *mapper) draw(at int) {
	room := m.state.Shuffled(m.rooms[at])
	cell := &m.cells[at]
	cell.Seen = true
	cell.Room = int32(room.Number)
	cell.Heroes = uint16(min(m.state.CountSeen(m.hero, room.ID), math.MaxUint16))
	m.names[at] = room.Name
	for i := range room.Exits {
		if exit := &room.Exits[i]; exit.Direction() != nil {
			m.drawExit(at, exit)
		}
	}
	m.isLinked[at] = true
}

func (m *mapper) drawExit(at int, exit *content.Exit) {
	way := exit.Direction()
	to := exit.Room()
	row := at/mapCols + way.Down
	col := at%mapCols + way.Right
	next := row*mapCols + col
	if min(row, col) < 0 || row >= mapRows || col >= mapCols || m.isLinked[next] {
		return
	}
	isSeen := state.Of(m.hero).HasSeen(to)
	switch {
	case exit.Hidden && !isSeen:
		return
	case next == at:
		cell := &m.cells[at]
		cell.Up = cell.Up || way.Name == "up"
		cell.Down = cell.Down || way.Name == "down"
		return
	case m.rooms[next] == to:
	case m.rooms[next] != nil, isSeen && m.has(to):
		return
	default:
		m.rooms[next] = to
		if isSeen {
			m.enqueue(next)
		}
	}
	link(&m.cells[min(at, next)], max(at, next)-min(at, next))
}

func (m *mapper) has(room *content.Room) bool {
	for _, at := range m.queue[:m.queued] {
		if m.rooms[at].Number == room.Number {
			return true
		}
	}
	return false
}

// link opens the passage from a cell to the one that is offset cells after it.
func link(cell *event.Cell, offset int) {
	switch offset {
	case 1:
		cell.East = true
	case mapCols - 1:
		cell.SouthWest = true
	case mapCols:
		cell.South = true
	default:
		cell.SouthEast = true
	}
}

// Surroundings is the answer to the command map.
type Surroundings struct {
	Area   string    `json:"area"`
	Nearby event.Map `json:"nearby"`

	words *wording.Catalog
}

// NewSurroundings returns the map around a hero.
func NewSurroundings(s *state.State, h *game.Hero) Surroundings {
	e := Surroundings{Area: s.Peek(h.Room).Area.Title, words: s.Words}
	drawMap(s, h, &e.Nearby)
	return e
}

func (e Surroundings) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Surroundings) Blocks(event.View) []event.Block {
	return []event.Block{{Kind: event.MapBlock, Text: grid.DrawPassages(e.Nearby, e.words), Map: &e.Nearby}, event.Lines(e.Spoken())}
}

// Spoken describes the map for a screen reader. It names the rooms, nearest first.
func (e Surroundings) Spoken() string {
	centre := len(e.Nearby.Cells) / 2
	here := e.Nearby.Cells[centre]
	lines := []string{e.words.Text("map_here", "room", e.Nearby.Label(centre), "area", e.Area, "up", here.Up, "down", here.Down)}
	for distance := 1; distance < e.Nearby.Rows+e.Nearby.Cols; distance++ {
		for i, cell := range e.Nearby.Cells {
			down := i/e.Nearby.Cols - centre/e.Nearby.Cols
			right := i%e.Nearby.Cols - centre%e.Nearby.Cols
			if !cell.Seen || max(down, -down)+max(right, -right) != distance {
				continue
			}
			var legs []string
			for _, way := range content.Compass {
				if steps := down*way.Down + right*way.Right; steps > 0 {
					legs = append(legs, e.words.Text("map_leg", "n", steps, "way", way.Name))
				}
			}
			lines = append(lines, "  "+e.words.Text("map_room", "room", e.Nearby.Label(i), "legs", e.words.And(legs), "n", int(cell.Heroes)))
		}
	}
	return strings.Join(lines, "\n")
}
