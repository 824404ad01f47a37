package classic

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native/roundtrip"
)

func TestServicesAreStockOrNamed(t *testing.T) {
	world := testWorld(t, "saltings")
	object := func(vnum int, keywords string) string {
		return fmt.Sprintf("#%d\n%s~\na thing~\nIt is here.~\n~\n13 0 0\n0 0 0 0\n0 0 0\nE\n%[2]s~\nIt is broken.\n~\n", vnum, keywords)
	}
	world["obj/index"] = "stock.obj\n" + world["obj/index"]
	world["obj/stock.obj"] = strings.Replace(object(3099, "board"), "board", "boards", 1) +
		object(3098, "anchor") + object(3034, "teller") + object(3035, "safe") + "$~\n"
	world["realm.toml"] = "banks = [3035, 77]\nguilds = [8411]\npost_offices = [8412]\ninns = [8411]\npet_shops = [8401]\n"
	w := world.load(t).warns("realm.toml: there is no object 77")
	items := w.Layout.Realm.Catalog.Items
	monsters := w.Layout.Realm.Catalog.Monsters
	equal(t, "boards", []any{items["30/3099"].Board, len(items["30/3099"].Details), items["30/3098"].Board}, []any{true, 0, false})
	equal(t, "banks", []bool{items["30/3034"].Bank, items["30/3035"].Bank, items["30/3099"].Bank}, []bool{true, true, false})
	equal(t, "monsters", []any{monsters["84/8411"].Traits["guild"], monsters["84/8411"].Inn, monsters["84/8412"].Post}, []any{1, true, true})
	equal(t, "pets", w.room(8401).PetShop, content.RoomID("84/8402"))
	if err := roundtrip.Check(w.Layout); err != nil {
		t.Error(err)
	}
}

func TestEveryTypeOfQuest(t *testing.T) {
	world := testWorld(t, "saltings")
	var file string
	for goal, target := range []int{3074, 8402, 8411, 8411, 8411, 3074, 8402, 8402} {
		file += fmt.Sprintf("#%d\nA task~\ntask~\nGo.~\nGood.~\nA pity.~\n%d 8412 1 %d %d %d 3074\n5 2 3 9 4 8411 2\n20 30 3074\nS\n",
			8480+goal, goal, target, 8479+goal, 8481+goal)
	}
	world["qst/84.qst"] = file + "$~\n"
	w := world.load(t)
	var stages []string
	for _, q := range w.Layout.Realm.Quests {
		stages = append(stages, fmt.Sprint(q.Stages[0].Goal, " ", q.Stages[0].Target, " ", q.Stages[0].Count))
	}
	equal(t, "stages", stages, []string{
		"get 30/3074 2", "visit 84/8402 1", "find 84/8411 1", "slay 84/8411 2", "rescue 84/8411 1", "fetch 30/3074 2", "clear 84/8402 1",
	})
	equal(t, "quests of no type", w.passed("quests"), 1)
	equal(t, "terms", *w.Layout.Realm.Quest("84/8485"), content.Quest{
		ID: "84/8485", Name: "A task", Giver: "84/8412", Offer: "Go.", After: []string{"84/8484"}, Next: "84/8486", Level: 3, MostLevel: 9,
		Requires: "30/3074", Seconds: 300, Abandoned: "A pity.", Penalty: 2, Repeatable: true, Exclusive: true,
		Stages: []content.Stage{{Goal: content.Fetch, Target: "30/3074", Count: 2, To: "84/8411", Done: "Good."}},
		Reward: content.Reward{Coins: 20, Experience: 30, Points: 5, Items: []string{"30/3074"}},
	})
	if err := roundtrip.Check(w.Layout); err != nil {
		t.Error(err)
	}
}
