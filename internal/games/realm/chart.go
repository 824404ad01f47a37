package realm

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/text"
)

func init() {
	Game.Add(game.Mapping(func(z *game.Zone, h *game.Hero) {
		z.Show(h, Surroundings{Area: z.Layout.Room(h.Room).Area.Title, Nearby: *chart(z, h)})
	}))
	event.Register[Surroundings](event.Type{Name: "surroundings", Reach: event.Present, Built: true})
}

// A chart is a window with the hero in the middle.
const chartRows, chartCols = 5, 7

// chart lays the seen rooms around a hero on a grid. A realm need not fit one, so a room that would overlap is left out.
func chart(z *game.Zone, h *game.Hero) *event.Chart {
	c := &event.Chart{Rows: chartRows, Cols: chartCols, Cells: make([]event.Cell, chartRows*chartCols), Passages: true}
	var rooms [chartRows * chartCols]*content.Room
	var queued [len(rooms)]int
	seen, centre := own(h).seen, len(rooms)/2
	rooms[centre], c.Cells[centre].Here = z.Layout.Room(h.Room), true
	for queue, i := append(queued[:0], centre), 0; i < len(queue); i++ {
		at, rm := queue[i], rulesOf(z).today(rooms[queue[i]])
		cell := &c.Cells[at]
		cell.Seen, cell.Room, cell.Heroes = true, int32(rm.Number), uint16(min(len(z.Near(rm.ID)), math.MaxUint16))
		c.SetLabel(at, rm.Name)
		for j := range rm.Exits {
			exit := &rm.Exits[j]
			way, to := exit.Direction(), exit.Room()
			if way == nil {
				continue
			}
			row, col := at/chartCols+way.Down, at%chartCols+way.Right
			next := row*chartCols + col
			if min(row, col) < 0 || row >= chartRows || col >= chartCols {
				continue
			}
			isSeen := rooms[next] == to || seen[int32(to.Number)]
			switch {
			case exit.Hidden && !isSeen:
				continue
			case next == at:
				cell.Up, cell.Down = cell.Up || way.Name == "up", cell.Down || way.Name == "down"
				continue
			case rooms[next] == to:
			case rooms[next] != nil, isSeen && slices.Contains(rooms[:], to):
				continue
			case isSeen:
				rooms[next], queue = to, append(queue, next)
			}
			link(&c.Cells[min(at, next)], max(at, next)-min(at, next))
		}
	}
	c.Cells[centre].Heroes--
	return c
}

// link opens the passage from a cell to one so many after it.
func link(cell *event.Cell, offset int) {
	switch offset {
	case 1:
		cell.East = true
	case chartCols - 1:
		cell.SouthWest = true
	case chartCols:
		cell.South = true
	default:
		cell.SouthEast = true
	}
}

// Surroundings are the map of a realm.
type Surroundings struct {
	Area   string      `json:"area"`
	Nearby event.Chart `json:"nearby"`
}

func (e Surroundings) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Surroundings) Blocks(event.View) []event.Block {
	return []event.Block{{Kind: event.MapBlock, Text: grid.DrawPassages(e.Nearby), Chart: &e.Nearby}, event.Lines(e.Spoken())}
}

// Spoken names the rooms, nearest first.
func (e Surroundings) Spoken() string {
	centre := len(e.Nearby.Cells) / 2
	lines := []string{"You are at " + e.Nearby.Label(centre) + ", in " + e.Area + "."}
	if e.Nearby.Cells[centre].Up {
		lines[0] += " A way leads up."
	}
	if e.Nearby.Cells[centre].Down {
		lines[0] += " A way leads down."
	}
	for distance := 1; distance < e.Nearby.Rows+e.Nearby.Cols; distance++ {
		for i, cell := range e.Nearby.Cells {
			down, right := i/e.Nearby.Cols-centre/e.Nearby.Cols, i%e.Nearby.Cols-centre%e.Nearby.Cols
			if !cell.Seen || max(down, -down)+max(right, -right) != distance {
				continue
			}
			var legs []string
			for _, way := range content.Compass {
				if steps := down*way.Down + right*way.Right; steps > 0 {
					legs = append(legs, fmt.Sprint(steps, " ", way.Name))
				}
			}
			if lines = append(lines, "  "+e.Nearby.Label(i)+": "+text.List(legs, "and")); cell.Heroes > 0 {
				lines[len(lines)-1] += ", with " + text.Count(int(cell.Heroes), "hero", "heroes")
			}
		}
	}
	return strings.Join(lines, "\n")
}
