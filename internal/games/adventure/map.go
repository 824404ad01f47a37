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

func init() {
	event.Register[Atlas](event.Type{Name: "atlas"})
}

// An adventure's chart is a window with the hero in the middle.
const sketchRows, sketchCols = 5, 7

// sketch lays the seen rooms around a hero on a grid, by their compass exits.
// Adventure worlds need not fit one, so a room that would overlap is left out.
func sketch(z *game.Zone, h *game.Hero) *event.Map {
	chart := &event.Map{Rows: sketchRows, Cols: sketchCols, Cells: make([]event.Cell, sketchRows*sketchCols), Passages: true}
	var rooms [sketchRows * sketchCols]content.RoomID
	centre := len(rooms) / 2
	rooms[centre] = h.Room
	chart.Cells[centre] = event.Cell{Seen: true, Here: true}

	for queue := []int{centre}; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		for _, way := range content.Compass {
			row := at/sketchCols + way.Down
			col := at%sketchCols + way.Right
			exit := exitFor(h, z.Layout.Room(rooms[at]), way.Name)
			if exit == nil || min(row, col) < 0 || row >= sketchRows || col >= sketchCols {
				continue
			}
			next := row*sketchCols + col
			_, seen := h.Seen[exit.To]
			switch {
			case seen && !slices.Contains(rooms[:], exit.To) && !chart.Cells[next].Seen:
				rooms[next] = exit.To
				chart.Cells[next].Seen = true
				queue = append(queue, next)
			case seen && rooms[next] != exit.To, !seen && chart.Cells[next].Seen:
				continue
			}
			if first := &chart.Cells[min(at, next)]; way.Down == 0 {
				first.East = true
			} else {
				first.South = true
			}
		}
	}
	for _, other := range z.Heroes {
		if i := slices.Index(rooms[:], other.Room); i >= 0 && other != h {
			chart.Cells[i].Heroes++
		}
	}
	return chart
}

// An Atlas is the map of an adventure: the rooms nearby drawn, and all listed.
type Atlas struct {
	Nearby event.Map   `json:"nearby"`
	Rooms  []AtlasRoom `json:"rooms"`
	More   int         `json:"more,omitempty"` // seen, but too many to list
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

func atlas(z *game.Zone, h *game.Hero) Atlas {
	atlas := Atlas{Nearby: *sketch(z, h)}
	byNumber := func(a, b content.RoomID) int {
		return cmp.Or(cmp.Compare(z.Layout.Room(a).Number, z.Layout.Room(b).Number), cmp.Compare(a, b))
	}
	seen := slices.SortedFunc(maps.Keys(h.Seen), byNumber)
	if len(seen) > maxAtlasRooms {
		atlas.More = len(seen) - maxAtlasRooms
		first := min(max(0, slices.Index(seen, h.Room)-maxAtlasRooms/2), atlas.More)
		seen = seen[first : first+maxAtlasRooms]
	}
	for _, id := range seen {
		room := z.Layout.Room(id)
		others := slices.DeleteFunc(z.HeroesIn(id), func(other *game.Hero) bool { return other == h })
		atlas.Rooms = append(atlas.Rooms, AtlasRoom{room.Number, room.Name, waysOut(z, h, room), id == h.Room, game.Names(others)})
	}
	return atlas
}

func waysOut(z *game.Zone, h *game.Hero, room *content.Room) []game.ExitView {
	ways := make([]game.ExitView, len(room.Ways()))
	for i, direction := range room.Ways() {
		ways[i].Direction = direction
		if exit := exitFor(h, room, direction); exit != nil {
			if _, seen := h.Seen[exit.To]; seen {
				ways[i].To = &z.Layout.Room(exit.To).Number
			}
		}
	}
	return ways
}

func (e Atlas) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Atlas) Blocks(event.View) []event.Block {
	return []event.Block{{Kind: event.MapBlock, Text: grid.DrawPassages(e.Nearby), Chart: &e.Nearby}, event.Lines(e.Spoken())}
}

// Spoken is the atlas without its drawing.
func (e Atlas) Spoken() string {
	lines := []string{"Rooms you have seen:"}
	for _, room := range e.Rooms {
		var ways []string
		for _, way := range room.Ways {
			if way.To == nil {
				ways = append(ways, way.Direction)
			} else {
				ways = append(ways, fmt.Sprintf("%s to %d", way.Direction, *way.To))
			}
		}
		line := "  " + roomTitle(room.Number, room.Name)
		if len(ways) > 0 {
			line += " (" + strings.Join(ways, ", ") + ")"
		}
		if who := room.Heroes; room.Here {
			line += ". Here: " + text.List(append([]string{"you"}, who...), "and")
		} else if len(who) > 0 {
			line += ". Here: " + text.List(who, "and")
		}
		lines = append(lines, line)
	}
	if e.More > 0 {
		lines = append(lines, fmt.Sprintf("  and %d more", e.More))
	}
	return strings.Join(lines, "\n")
}
