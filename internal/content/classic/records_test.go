package classic

import (
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native/roundtrip"
)

func TestCircleRooms(t *testing.T) {
	w := testWorld(t, "saltings").load(t).warns()
	equal(t, "counts", countsOf(w.Layout), counts{7, 11, 4, 8, 2})
	yard := w.Layout.Start()
	equal(t, "start", []any{yard.ID, yard.Number, yard.Name}, []any{content.RoomID("30/3001"), 3001, "The Weighing Yard"})
	equal(t, "description", yard.Description, "Sacks of grey salt lean against a beam balance that is taller than the café behind it. A causeway runs out over the mud.")
	equal(t, "exits", w.exits(3001), "north 3002, east 3003, south 8401")
	equal(t, "what lies north", yard.Exits[0].Description, "Tapers burn in a window.")
	equal(t, "details and scenery", yard.Details, []content.Detail{
		{Keywords: "balance beam", Text: "One pan is rusted to the ground."}, {Keywords: "west", Text: "Only mud lies that way."},
	})
	equal(t, "flags", []bool{yard.Safe, yard.Dark, w.room(3002).NoWander, w.room(3004).Dark, w.room(8403).Deadly}, []bool{true, false, true, true, true})
	equal(t, "door", *w.room(3003).Exit("down").Door, content.Door{Name: "grating", Keywords: "iron", Key: "30/3074", State: content.Locked, Pickproof: true})
	equal(t, "lines that look like a record and a comment", w.room(3003).Description, "A slate says:\n\n# of pans boiled\n* none today")
	equal(t, "unknown lines", w.passed("lines"), 0)
}

func TestTBARooms(t *testing.T) {
	w := testWorld(t, "saltings").load(t)
	contains(t, w.room(8401).Description, "Ripples ~ like this ~ cross the sand on both")
	equal(t, "exits", w.exits(8401), "north 3001, southeast 8402")
	equal(t, "exits", w.exits(8402), "east 8403 closed, northwest 8401")
	equal(t, "door 3 is hidden", w.room(8402).Exit("east").Hidden, true)
	equal(t, "triggers and quests", []int{w.Triggers, len(w.Layout.Realm.Quests)}, []int{1, 1})
}

func TestRoomZeroIsAPlaceOnlyInCircle(t *testing.T) {
	for numbers, want := range map[string]string{"0 0 0": "north 0", "0 0 0 0 0 0": ""} {
		w := files{"0.wld": "#0\nNought~\n~\n" + numbers + "\nS\n#1\nOne~\n~\n" + numbers + "\nD0\n~\n~\n0 -1 0\nS\n$\n"}.load(t).warns()
		equal(t, numbers, w.exits(1), want)
	}
}

func TestCircleDropsWhatFollowsATilde(t *testing.T) {
	world := testWorld(t, "saltings")
	world.edit(t, "wld/30.wld", "The Taper Shop~", "The Taper Shop~ was ~ a bakery").load(t).warns().sameAs(world.load(t))
}

func TestZones(t *testing.T) {
	world := testWorld(t, "saltings")
	w := world.load(t)
	town, pans := *w.room(3001).Area, *w.room(8401).Area
	equal(t, "Circle's", []any{town.Title, town.Author, town.Credits, town.Reset, town.BusyReset},
		[]any{"Brinewick", "Odile Pann", "Raked together by Odile Pann", 720, content.Never})
	equal(t, "tba's", pans, content.Area{
		ID: "84", Title: "The Outer Pans", Author: "Tam Quillon", Levels: [2]int{3, 7}, Entrance: "84/8401", Reset: 1500, BusyReset: 1500, BusyRestock: 1500,
	})
	// Circle 3.0 does not state the lowest vnum of a zone.
	world.edit(t, "zon/30.zon", "3000 3099", "3099").load(t).warns().sameAs(w)
	equal(t, "mode 0", world.edit(t, "zon/30.zon", "12 1", "12 0").load(t).room(3001).Area.Reset, content.Never)
	equal(t, "a closed zone's entrance", world.edit(t, "zon/84.zon", "25 2 0", "25 2 a").load(t).room(8401).Area.Entrance, "")
	equal(t, "the range decides", world.edit(t, "wld/30.wld", "30 12 0", "84 12 0").load(t).room(3002).Area.ID, "30")
}

func TestCircleMonsters(t *testing.T) {
	w := testWorld(t, "saltings").load(t)
	raker, crab := w.monster(3062), w.monster(8411)
	equal(t, "words", []string{raker.Name, raker.Keywords, raker.Line, raker.Description},
		[]string{"a salt raker", "raker salt", "A salt raker leans on the wall.", "His hands are cracked."})
	equal(t, "the raker", []any{raker.Level, raker.Coins, raker.Assists, raker.Wanders, raker.Aggressive}, []any{2, 7, true, false, false})
	equal(t, "the crab", []any{crab.Name, crab.Level, crab.Coins, crab.Aggressive}, []any{"a pan crab", 6, 19, true})
	equal(t, "a keeper is peaceful", w.monster(3061).Peaceful, true)
}

func TestHalfDamageIsReadFromEachForm(t *testing.T) {
	for _, c := range []struct {
		world, file, old, new string
		vnum                  int
	}{
		{"saltings", "mob/30.mob", "bm 0 -40", "bm h -40", 3062},
		{"saltings", "mob/84.mob", "34 0 0 0 0", "34 0 0 0 i", 8411},
		{"highmoor", "cairn.are", "2|32 0", "2|32 128", 6211},
		{"highmoor", "peat.are", "ABF 0", "ABF H", 6112},
		// This record has the flag before the edit.
		{"highmoor", "tarn.are", "AB 0 H 0", "AB 0 0 0", 6311},
	} {
		world := testWorld(t, c.world)
		if world.load(t).monster(c.vnum).Traits["sanctuary"] == world.edit(t, c.file, c.old, c.new).load(t).monster(c.vnum).Traits["sanctuary"] {
			t.Errorf("%q in %s changes nothing", c.new, c.file)
		}
	}
}

func TestCircleObjects(t *testing.T) {
	w := testWorld(t, "saltings").load(t)
	rake, crock, plate := w.item(3071), w.item(3073), w.item(8421)
	equal(t, "the rake", []any{rake.Name, rake.Description, rake.Slot, rake.Price}, []any{"a salt rake", "Three teeth are gone.", content.Weapon, 46})
	equal(t, "the crock", []any{crock.Fixed, crock.Holds > 0, *crock.Lid}, []any{true, true, content.Door{Name: "lid", Key: "30/3074", State: content.Locked}})
	equal(t, "the plate", []any{plate.Slot, plate.Level, plate.Price, plate.Traits["armor_class"] < 0}, []any{content.Body, 3, 170, true})
	equal(t, "uses", []bool{w.item(3072).Light, w.item(3075).Skill != nil, w.item(8422).Skill != nil}, []bool{true, true, true})
	equal(t, "a note", w.item(8423).Text, "High water is at dusk.")
}

func TestShops(t *testing.T) {
	w := testWorld(t, "saltings").load(t)
	equal(t, "Circle's old form", *w.monster(3061).Shops[0], content.Shop{
		ID: "30/3061", Keeper: "30/3061", Rooms: []content.RoomID{"30/3002"}, Sells: []string{"30/3072"}, SellsOnce: []string{"30/3075"},
		Buys: true, Sorts: []string{"light"}, Charges: 135, Pays: 45,
	})
	equal(t, "its modern form", *w.monster(8412).Shops[0], content.Shop{
		ID: "84/8412", Keeper: "84/8412", Rooms: []content.RoomID{"84/8401", "84/8402"}, Sells: []string{"84/8422"},
		Buys: true, Sorts: []string{"drink", "food", "weapon"}, Charges: 115, Pays: 35,
	})
	equal(t, "Merc's", *testWorld(t, "highmoor").load(t).monster(6111).Shops[0], content.Shop{
		ID: "peat/6111", Keeper: "peat/6111", Sells: []string{"peat/6121", "peat/6122"}, Buys: true, Sorts: []string{"potion", "weapon"}, Charges: 125, Pays: 55,
	})
}

func TestMercAreasAndRooms(t *testing.T) {
	w := testWorld(t, "highmoor").load(t).warns()
	equal(t, "counts", countsOf(w.Layout), counts{4, 7, 4, 5, 1})
	var areas [][]any
	for _, a := range w.Layout.Realm.Areas {
		areas = append(areas, []any{a.ID, a.Title, a.Author, a.Levels})
	}
	equal(t, "the three headers", areas, [][]any{
		{"peat", "Peat Cuttings", "Wenna", [2]int{2, 6}}, {"cairn", "The Old Cairn", "Garrick", [2]int{7, 11}}, {"tarn", "Black Tarn", "Isolt", [2]int{9, 14}},
	})
	equal(t, "exits", w.exits(6101), "north 6102 closed, up 6201")
	equal(t, "flags", []any{w.room(6101).Safe, w.room(6201).Dark, w.room(6201).Maze}, []any{true, true, 4})
	equal(t, "details", w.room(6102).Details, []content.Detail{{Keywords: "bank", Text: "Spade marks shine in it."}})
	equal(t, "programs, help and sections", []int{w.Triggers, len(w.Layout.Realm.Manual), w.passed("lines")}, []int{2, 2, 1})
}

func TestMercMonsters(t *testing.T) {
	w := testWorld(t, "highmoor").load(t)
	adder, wight, kelpie := w.monster(6112), w.monster(6211), w.monster(6311)
	equal(t, "ROM's", []any{adder.Name, adder.Level, adder.Coins, adder.Aggressive, adder.Traits["spec_poison"] == 1}, []any{"a moor adder", 3, 13, true, true})
	equal(t, "Merc's", []any{wight.Level, wight.Aggressive, wight.Wanders, wight.Health > adder.Health}, []any{9, true, false, true})
	equal(t, "ROT's", []any{kelpie.Name, kelpie.Level, kelpie.Coins}, []any{"a kelpie", 13, 260})
}

func TestMercObjects(t *testing.T) {
	w := testWorld(t, "highmoor").load(t)
	spade := w.item(6121)
	equal(t, "the spade", []any{spade.Slot, spade.Level, spade.Price, spade.Description}, []any{content.Weapon, 3, 230, "Its blade has a wing."})
	equal(t, "the flask", []any{w.item(6122).Use, w.passed("spells")},
		[]any{map[string]int{"cure_light": 6, "detect_magic": 6, "on_self": 1}, 0})
	equal(t, "the creel", w.item(6123).Lid.State, content.Closed)
	equal(t, "the portal", w.item(6124).LeadsTo, "tarn/6301")
	equal(t, "the torc, with figures from its wearer", []any{w.item(6221).Slot, w.item(6221).Level, w.item(6221).Traits["armor_class"] < 0}, []any{content.Slot("neck"), 7, true})
}

func TestOlderFormsWithinROM(t *testing.T) {
	world := testWorld(t, "highmoor")
	world.edit(t, "cairn.are", "#MOBILES", "#MOBOLD", "#OBJECTS", "#OBJOLD").
		edit(t, "peat.are", "weapon 0 AN\naxe 2 4 chop", "5 0 8193\n5 2 4 25", "stand stand female", "8 8 2", "6 'cure light' 'detect magic' '' ''", "6 16 20 0 0").
		load(t).warns().sameAs(world.load(t))
}

func TestMapsKeepTheirLines(t *testing.T) {
	const drawn = "  +--+\n  |  |--x\n  +--+"
	w := testWorld(t, "saltings").edit(t, "wld/30.wld", "Soot falls softly.", "It is chalked here:\n\n"+drawn).load(t)
	equal(t, "description", w.room(3004).Description, "It is chalked here:\n\n"+drawn)
	if err := roundtrip.Check(w.Layout); err != nil {
		t.Error(err)
	}
}

func TestCredits(t *testing.T) {
	world := testWorld(t, "saltings")
	world["doc/license.txt"] = "Make no profit."
	realm := world.load(t).Layout.Realm
	contains(t, realm.Credits, "tbaMUD", "DikuMUD", "The Saltings were made up")
	contains(t, realm.Welcome, "DikuMUD", "credits")
	equal(t, "licence", realm.Licence, "Make no profit.")
	credits := testWorld(t, "highmoor").load(t).Layout.Realm.Credits
	contains(t, credits, "ROM", "High Moor was made up")
	equal(t, "other help is among them", strings.Contains(credits, "spade"), false)
}

func TestTheInventedWorldsAreTheSameAsRealmFiles(t *testing.T) {
	for _, name := range []string{"saltings", "highmoor"} {
		if err := roundtrip.Check(testWorld(t, name).load(t).Layout); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestHabitsAreReadAsTheServersReadThem(t *testing.T) {
	saltings := testWorld(t, "saltings")
	highmoor := testWorld(t, "highmoor")
	helper := saltings.edit(t, "mob/84.mob", "34 0 0 0 0", "fm 0 0 0 0").load(t).monster(8411)
	equal(t, "tba's helper", []bool{helper.Assists, helper.Aggressive}, []bool{true, false})
	equal(t, "one that stands", saltings.edit(t, "mob/30.mob", "bm 0 -40", "m 0 -40").load(t).monster(3062).Wanders, true)
	equal(t, "one that sits", saltings.edit(t, "mob/30.mob", "bm 0 -40", "m 0 -40", "8 8 1", "6 6 1").load(t).monster(3062).Wanders, false)
	equal(t, "ROM's healer", highmoor.edit(t, "peat.are", "ABF 0", "ABa 0").load(t).monster(6112).Peaceful, true)
	equal(t, "ROM's effect on a wearer", highmoor.edit(t, "peat.are", "230 G", "230 G\nF\nA 18 2 T").load(t).item(6121).Traits["fly"], 1)
	equal(t, "locked, and not closed", saltings.edit(t, "obj/30.obj", "55 13", "55 9").load(t).item(3073).Lid.State, content.Open)
	equal(t, "two places to wear", saltings.edit(t, "obj/30.obj", "18 0 a\n", "11 0 ack\n").load(t).item(3074).Slot, "about")
	equal(t, "poisoned food", saltings.edit(t, "obj/30.obj", "18 0 a\n0 0 0 0", "19 0 a\n5 0 0 1").load(t).item(3074).Values["tainted"], 1)
}
