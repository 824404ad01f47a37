package realm

import (
	"slices"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

func TestWhatSpillsFromCorpsesDoesNotPileUp(t *testing.T) {
	s := gametest.NewStage(t, open(weir(t), 1, gametest.Pace))
	s.Do("Ann enters")
	r := actions.In(s.Zone)
	room := r.Room(s.Hero("Ann").Room)
	for range 10 {
		m := actions.LoadMonster(r, room, r.Catalog.Monsters["30/3040"])
		for range 50 {
			actions.Hand(r, actions.Monster(m), r.NewThing("bread"))
		}
		actions.Slay(r, actions.Monster(m))
		corpse := room.Floor[slices.IndexFunc(room.Floor, func(f state.FloorThing) bool { return f.Kind == content.CorpseID })]
		if err := actions.Sacrifice(r, s.Hero("Ann"), corpse.Thing); err != nil {
			t.Fatal(err)
		}
	}
	if len(room.Floor) != 2*content.MaxThings {
		t.Errorf("the floor has %d things", len(room.Floor))
	}
}
