package realm

import (
	"testing"

	"catacomb/internal/game/gametest"
)

func TestAQuestHandsOutNoMoreParcelsThanAPackCanTake(t *testing.T) {
	s := gametest.NewStage(t, open(load(t, oneArea(`
		[room.yard]
		name = "Yard"
		monsters = ["clerk"]
		[monster.clerk]
		name = "a clerk"
		[monster.porter]
		name = "a porter"
		[item.box]
		name = "a box"
		[quest.haul]
		giver = "clerk"
		stage = [{ deliver = "box", count = 1000, to = "porter" }]`)), 1, gametest.Pace))
	s.Do("Ann enters")
	s.Do("Ann> talk clerk")
	if held := len(s.Hero("Ann").Pack); held != s.Zone.Catalog.PackSize {
		t.Errorf("the pack holds %d things", held)
	}
}
