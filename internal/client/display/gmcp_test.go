package display

import (
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game"
)

func TestAnExitHasTheNumberThatItsRoomWillReport(t *testing.T) {
	const large = content.FirstGeneratedNumber + 5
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

func TestOnlyThingsWithARefAreListed(t *testing.T) {
	s := exploringDescent()
	s.Items = []game.ItemView{{ID: "axe", Name: "axe"}, {ID: "fen/bun", Ref: "#7", Name: "bun"}}
	s.Items[1].AddAction("Take", "take")
	const want = `{"location":"room","items":[{"id":"fen/bun","name":"bun","attrib":"t","count":1}]}`
	if got := string(marshal(roomItemsOf(s, nil))); got != want {
		t.Errorf("the room's list is %s", got)
	}
	if got := inventoryOf(s).Items; len(got) != 0 {
		t.Errorf("the inventory lists %v", got)
	}
}
