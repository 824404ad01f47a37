package realm

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
)

// tangle returns a realm whose exits mostly follow a grid, and otherwise lead anywhere or only one way.
func tangle(t *testing.T, dice *game.Dice) *content.Layout {
	const side = 6
	var area strings.Builder
	for i := range side * side {
		fmt.Fprintf(&area, "[room.r%d]\nname = 'Room %[1]d'\n", i)
		for _, way := range content.Directions[:8] {
			row, col := i/side+way.Down, i%side+way.Right
			to := row*side + col
			if min(row, col) < 0 || max(row, col) >= side || dice.Roll(1, 3) == 1 {
				continue
			}
			if dice.Roll(1, 5) == 1 {
				to = dice.Roll(0, side*side-1)
			}
			fmt.Fprintf(&area, "exits.%s = { to = 'r%d', hidden = %t }\n", way.Name, to, dice.Roll(1, 9) == 1)
		}
	}
	return load(t, oneArea(area.String()))
}

func TestEveryLinkOfTheMapIsAnExit(t *testing.T) {
	dice := game.Dice(1)
	layouts := []*content.Layout{lowWater(t, 1).Zone.Layout}
	for range 20 {
		layouts = append(layouts, tangle(t, &dice))
	}
	for _, layout := range layouts {
		checkMaps(t, layout, &dice)
	}
}

func TestEveryLinkOfAPublishedWorldsMapIsAnExit(t *testing.T) {
	layout, _ := published(t, "tbamud")
	checkMaps(t, layout, new(game.Dice(1)))
}

// checkMaps draws the map from every room, for a hero who has seen some of the rooms, and again when they have seen more.
func checkMaps(t *testing.T, layout *content.Layout, dice *game.Dice) {
	z := crowded(layout, 1)
	r, h, links := actions.In(z), z.Hero(1), 0
	for range 3 {
		for i := range layout.Rooms {
			if dice.Roll(1, 2) == 1 {
				state.Of(h).See(&layout.Rooms[i])
			}
		}
		for _, room := range layout.Rooms {
			z.MoveHero(h, room.ID)
			r.Room(room.ID)
			links += checkLinks(t, r, new(view.NewSurroundings(r.State, h).Nearby))
		}
	}
	if links < len(layout.Rooms) {
		t.Errorf("only %d links were drawn", links)
	}
}

func checkLinks(t *testing.T, r *actions.Realm, chart *event.Map) (links int) {
	roomAt := func(cell int) *content.Room {
		if !chart.Cells[cell].Seen {
			return nil
		}
		return r.Shuffled(r.Layout.Realm.RoomByNumber(int(chart.Cells[cell].Room)))
	}
	// A link leads to an empty cell only if the exit's room has not been seen.
	leads := func(from int, way string, to int) bool {
		if roomAt(from) == nil || roomAt(from).Exit(way) == nil {
			return false
		}
		end := roomAt(from).Exit(way).Room()
		if roomAt(to) == nil {
			return !state.Of(r.Heroes[0]).HasSeen(end)
		}
		return end.ID == roomAt(to).ID
	}
	for i, cell := range chart.Cells {
		for _, link := range []struct {
			isDrawn   bool
			to        int
			way, back string
		}{
			{cell.East, i + 1, "east", "west"}, {cell.South, i + chart.Cols, "south", "north"},
			{cell.SouthEast, i + chart.Cols + 1, "southeast", "northwest"}, {cell.SouthWest, i + chart.Cols - 1, "southwest", "northeast"},
		} {
			if !link.isDrawn {
				continue
			}
			links++
			goes, comes := leads(i, link.way, link.to), leads(link.to, link.back, i)
			if !goes && !comes || cell.Here && !goes || chart.Cells[link.to].Here && !comes {
				t.Fatalf("around %s, no exit matches the link %s of cell %d", r.Heroes[0].Room, link.way, i)
			}
		}
	}
	return links
}
