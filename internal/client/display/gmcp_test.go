package display

import (
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

func TestAnExitHasTheNumberThatItsRoomWillReport(t *testing.T) {
	const large = content.FirstMadeNumber + 5
	spec := game.Spec{World: "fen"}
	for name, rooms := range map[string][2]game.Status{
		"an adventure with a large room number": {{Room: 1, FirstRoom: spec.FirstRoom()}, {Room: large, FirstRoom: spec.FirstRoom()}},
		"an area with a made room number":       {{Area: "Marsh", Room: 1, FirstRoom: spec.FirstRoom()}, {Area: "Marsh", Room: large}},
	} {
		for i, here := range rooms {
			there := rooms[1-i]
			here.Game = spec
			if got, want := mapperNumber(&here, there.Room), there.FirstRoom+there.Room; got != want {
				t.Errorf("in %s, the exit from room %d leads to %d, want %d", name, here.Room, got, want)
			}
		}
	}
}
