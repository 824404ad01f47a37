package display

import (
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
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

func TestItemsHaveTheMarksAndIconsThatClientsKnow(t *testing.T) {
	status := &game.Status{
		NPCs:  []game.ItemView{{ID: "tib", Ref: "#1"}, {ID: "rat", Ref: "#2", Actions: []event.Choice{{Line: "attack #2"}}}},
		Items: []game.ItemView{{ID: "chest", Ref: "#3", Container: true}},
	}
	want := []listedItem{{"tib", "", "mx", 1, "humanoid"}, {"rat", "", "m", 1, "monster"}, {"chest", "", "c", 1, "container"}}
	if got := roomItemsOf(status, nil).Items; !slices.Equal(got, want) {
		t.Errorf("the items are %v, want %v", got, want)
	}
}
