package webeditor

import (
	"image"
	"math/rand/v2"
	"strconv"
	"testing"

	"catacomb/internal/content"
)

func TestAnotherFloorStandsApartAndKeepsItsShape(t *testing.T) {
	hall, tower := &Room{ID: "hall", Exits: []Exit{{Way: "down", To: "cellar"}, {Way: "west", To: "elsewhere/gate"}}}, &Room{ID: "tower", Exits: []Exit{{Way: "southwest", To: "hall"}}}
	cellar, vault := &Room{ID: "cellar", Exits: []Exit{{Way: "east", To: "vault"}}}, &Room{ID: "vault"}
	layOut([]*Room{hall, tower, cellar, vault})
	for room, want := range map[*Room]image.Point{hall: {0, 0}, tower: {1, -1}, cellar: {0, 2}, vault: {1, 2}} {
		if got := image.Pt(room.X, room.Y); got != want {
			t.Errorf("the %s is at %v, not %v", room.ID, got, want)
		}
	}
}

func TestNoTwoRoomsShareACell(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for exits := range 6 {
		rooms, cells := make([]*Room, maxMapRooms), make(map[image.Point]bool)
		for i := range rooms {
			rooms[i] = &Room{ID: strconv.Itoa(i)}
			for range exits {
				way := content.Directions[random.IntN(len(content.Directions))].Name
				rooms[i].Exits = append(rooms[i].Exits, Exit{Way: way, To: strconv.Itoa(random.IntN(maxMapRooms))})
			}
		}
		layOut(rooms)
		for _, room := range rooms {
			cells[image.Pt(room.X, room.Y)] = true
		}
		if len(cells) != len(rooms) {
			t.Errorf("with %d exits each, %d rooms have %d cells", exits, len(rooms), len(cells))
		}
	}
}
