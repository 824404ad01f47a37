package adventure

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/text"
)

// The drawn map has this many cells, and the hero is in the middle one.
const (
	mapRows = 5
	mapCols = 7
)

// drawNearby places the rooms that a hero has seen on a grid, by following their compass exits. An adventure's rooms need
// not fit a grid, so a room that would overlap another is left out.
func drawNearby(z *game.Zone, h *game.Hero, m *event.Map) {
	m.Reset(mapRows, mapCols)
	m.Passages = true
	var rooms [mapRows * mapCols]content.RoomID
	centre := len(rooms) / 2
	rooms[centre] = h.Room
	m.Cells[centre] = event.Cell{Seen: true, Here: true}

	for queue := []int{centre}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, way := range content.Compass {
			row := at/mapCols + way.Down
			col := at%mapCols + way.Right
			exit := exitFor(h, z.Layout.Room(rooms[at]), way.Name)
			if exit == nil || min(row, col) < 0 || row >= mapRows || col >= mapCols {
				continue
			}
			next := row*mapCols + col
			_, seen := h.RoomNotes[exit.To]
			cellIsTaken := m.Cells[next].Seen
			switch {
			case seen && !cellIsTaken && !slices.Contains(rooms[:], exit.To):
				rooms[next] = exit.To
				m.Cells[next].Seen = true
				queue = append(queue, next)
			case seen && rooms[next] != exit.To, !seen && cellIsTaken:
				// A passage here would seem to lead to the wrong room.
				continue
			}
			// A passage is stored in the cell at its north or west end.
			first := &m.Cells[min(at, next)]
			if way.Down == 0 {
				first.East = true
			} else {
				first.South = true
			}
		}
	}
	for _, other := range z.Heroes {
		if i := slices.Index(rooms[:], other.Room); i >= 0 && other != h {
			m.Cells[i].Heroes++
		}
	}
}

// An Atlas is the map of an adventure. It draws the nearby rooms, and lists the rooms that the hero has seen.
type Atlas struct {
	Nearby event.Map   `json:"nearby"`
	Rooms  []AtlasRoom `json:"rooms"`
	// More counts the rooms that the hero has seen, but that the list has no space for.
	More int `json:"more,omitempty"`
}

// An AtlasRoom is a room that the reader has seen.
type AtlasRoom struct {
	Number int             `json:"number"`
	Name   string          `json:"name"`
	Ways   []game.ExitView `json:"ways"`
	Here   bool            `json:"here,omitempty"`
	Heroes []string        `json:"heroes,omitempty"`
}

const maxAtlasRooms = 100

func showMap(z *game.Zone, h *game.Hero) { z.Show(h, atlasOf(z, h)) }

// atlasOf lists the seen rooms by number. If there are too many, it keeps those whose numbers are closest to the hero's
// room.
func atlasOf(z *game.Zone, h *game.Hero) Atlas {
	var atlas Atlas
	drawNearby(z, h, &atlas.Nearby)
	byNumber := func(a, b content.RoomID) int {
		return cmp.Or(cmp.Compare(z.Layout.Room(a).Number, z.Layout.Room(b).Number), cmp.Compare(a, b))
	}
	seen := slices.SortedFunc(maps.Keys(h.RoomNotes), byNumber)
	if len(seen) > maxAtlasRooms {
		atlas.More = len(seen) - maxAtlasRooms
		first := min(max(0, slices.Index(seen, h.Room)-maxAtlasRooms/2), atlas.More)
		seen = seen[first : first+maxAtlasRooms]
	}
	for _, id := range seen {
		room := z.Layout.Room(id)
		others := slices.DeleteFunc(z.HeroesIn(id), func(other *game.Hero) bool { return other == h })
		atlas.Rooms = append(atlas.Rooms, AtlasRoom{
			Number: room.Number,
			Name:   room.Name,
			Ways:   appendExits([]game.ExitView{}, z, h, room),
			Here:   id == h.Room,
			Heroes: game.Names(others),
		})
	}
	return atlas
}

func appendExits(ways []game.ExitView, z *game.Zone, h *game.Hero, room *content.Room) []game.ExitView {
	for _, direction := range room.Directions() {
		way := game.ExitView{Direction: direction}
		if exit := exitFor(h, room, direction); exit != nil {
			if _, seen := h.RoomNotes[exit.To]; seen {
				way.To = &z.Layout.Room(exit.To).Number
			}
		}
		ways = append(ways, way)
	}
	return ways
}

func (e Atlas) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Atlas) Blocks(event.View) []event.Block {
	drawing := event.Block{Kind: event.MapBlock, Text: grid.DrawPassages(e.Nearby, nil), Map: &e.Nearby}
	return []event.Block{drawing, event.Lines(e.Spoken())}
}

// Spoken lists the rooms for a screen reader, and leaves out the drawing.
func (e Atlas) Spoken() string {
	lines := []string{"Rooms you have seen:"}
	for _, room := range e.Rooms {
		lines = append(lines, room.line())
	}
	if e.More > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more", e.More))
	}
	return strings.Join(lines, "\n")
}

// line describes one room in the list.
func (r AtlasRoom) line() string {
	var ways []string
	for _, way := range r.Ways {
		if way.To == nil {
			ways = append(ways, way.Direction)
		} else {
			ways = append(ways, fmt.Sprintf("%s to %d", way.Direction, *way.To))
		}
	}
	line := "  " + roomTitle(r.Number, r.Name)
	if len(ways) > 0 {
		line += " (" + strings.Join(ways, ", ") + ")"
	}
	present := r.Heroes
	if r.Here {
		present = append([]string{"you"}, present...)
	}
	if len(present) > 0 {
		line += ". Here: " + text.List(present, "and")
	}
	return line
}
