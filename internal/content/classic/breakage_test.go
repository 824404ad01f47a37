package classic

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content"
)

func TestABadRecordCostsOnlyItself(t *testing.T) {
	for _, c := range []struct {
		world, file, old, new, warning string
		lost                           counts
	}{
		{"saltings", "wld/30.wld", "The Taper Shop~", "The Taper Shop", ":30: room 3002 is left out", counts{Rooms: 1, Exits: 2}},
		{"saltings", "wld/30.wld", "30 12 0", "thirty", ":30: room 3002 is left out: line 34", counts{Rooms: 1, Exits: 2}},
		{"saltings", "wld/84.wld", "It has you.\n~", "It has you.", ":36: room 8403 is left out", counts{Rooms: 1, Exits: 1}},
		{"saltings", "mob/30.mob", "the chandler~", "the chandler", ":1: monster 3061 is left out", counts{Monsters: 1}},
		{"saltings", "obj/30.obj", "a tallow taper~", "a tallow taper", ":15: object 3072 is left out", counts{Objects: 1}},
		{"saltings", "obj/30.obj", "0 0 17 0\n1 6 1\n", "", ":15: object 3072 is left out", counts{Objects: 1}},
		{"saltings", "shp/30.shp", "1.35", "dear", ":1: shop 3061 is left out: line 7", counts{Shops: 1}},
		{"saltings", "zon/30.zon", "M 0 3062 2 3003", "M 0 3062", ":8: the reset M is left out", counts{}},
		{"highmoor", "peat.are", "a horn flask~", "a horn flask", ":54: object 6122 is left out", counts{Objects: 1}},
		{"highmoor", "peat.are", "stone~\nportal", "stone\nportal", ":70: object 6124 is left out", counts{Objects: 1}},
		{"highmoor", "peat.are", "O 0 6124 0 6102", "O 0 6124", ":128: the reset O is left out", counts{}},
		{"highmoor", "peat.are", "#SHOPS\n", "#SHOPS\n6112 5 0\n", ":134: the shop is left out", counts{}},
	} {
		t.Run(c.file+c.warning, func(t *testing.T) {
			world := testWorld(t, c.world)
			all, got := countsOf(world.load(t).Layout), countsOf(world.edit(t, c.file, c.old, c.new).load(t).warns(c.file+c.warning).Layout)
			equal(t, "lost", counts{all.Rooms - got.Rooms, all.Exits - got.Exits, all.Monsters - got.Monsters, all.Objects - got.Objects, all.Shops - got.Shops}, c.lost)
		})
	}
}

func TestSectionsAfterTheLastTildeAreRead(t *testing.T) {
	w := mercWith("M 0 11 1 1").edit(t, "a.are", "D2\n~\n~", "D2\n~\n").load(t).warns("a.are:58: room 2 is left out")
	equal(t, "the resets", w.holds(1), "11")
}

func TestAMissingTildeIsNotFoundInTheFilesEnd(t *testing.T) {
	world := circleWith("")
	world["0.mob"] = strings.Replace(fmt.Sprintf(oldMonster, 11), "imp~", "imp", 1) + "$~\n"
	equal(t, "monsters", countsOf(world.load(t).warns("0.mob:1: monster 11 is left out").Layout).Monsters, 0)
}

func TestAShopWithNoLastTildeSparesTheNext(t *testing.T) {
	world := testWorld(t, "saltings")
	_, second, _ := strings.Cut(world["shp/84.shp"], "#8412")
	w := world.edit(t, "shp/84.shp", "for it.~", "for it.", "$~\n", "#8413"+second).load(t).warns("shp/84.shp:2: shop 8412 is left out")
	equal(t, "the other", w.monster(8412).Shops[0].ID, "84/8413")
}

func TestAROMMonsterThatLacksAStringKeepsItsNumbers(t *testing.T) {
	w := testWorld(t, "highmoor").edit(t, "peat.are", "its back.\n~", "its back.").load(t).warns("peat.are:22: monster 6112 has no race")
	equal(t, "level and coins", []int{w.monster(6112).Level, w.monster(6112).Coins}, []int{3, 13})
}

func TestAMonsterWithUnreadableNumbersStillStands(t *testing.T) {
	for _, c := range []struct {
		family   func(string) files
		file     string
		old, new string
		level    int
	}{
		{circleWith, "0.mob", "1 20 9 1d4+9 1d2+0", "7 20 9 lots some", 7},
		{circleWith, "0.mob", "1 20 9 1d4+9", "7 20 9 ???", 7},
		{circleWith, "0.mob", "2 0 0 S\n1 20 9 1d4+9 1d2+0\n0 0\n8 8 0\n", "", 1},
		{romWith, "a.are", "1 0 1d4+9", "7 0 many", 7},
		{mercWith, "a.are", "1 20 9", "high 20 9", 1},
	} {
		w := c.family("M 0 11 1 1 1").edit(t, c.file, c.old, c.new).load(t)
		equal(t, "warnings", len(w.Warnings), 1)
		contains(t, fmt.Sprint(w.Warnings), c.file, fmt.Sprint("monster 11 cannot be read, so it has those of level ", c.level))
		usual := content.MonsterKind{RealmMonster: content.RealmMonster{Level: c.level}}
		usual.FillFromLevel(w.Layout.Realm.Catalog.Rules)
		if c.file == "a.are" {
			usual.Health = 8*c.level + c.level*c.level/4
		}
		equal(t, c.new, []any{w.holds(1), w.monster(11).Level, w.monster(11).Health}, []any{"11", c.level, usual.Health})
	}
}

func TestNumbersRepeatAndComeInAnyOrder(t *testing.T) {
	room := func(vnum int, name, exits string) string {
		return fmt.Sprintf("#%d\n%s~\n~\n0 0 -1\n%sS\n", vnum, name, exits)
	}
	exit := func(way, to int) string { return fmt.Sprintf("D%d\n~\n~\n0 -1 %d\n", way, to) }
	w := files{"a.wld": room(2_000_000, "Far", "") + room(70_000, "First", exit(1, 5)+exit(0, 5)+exit(0, 2_000_000)+exit(2, 6)+exit(12, 5)) +
		room(5, "Near", "") + room(70_000, "Second", "")}.load(t).warns("a.wld:36: room 70000 is left out")
	equal(t, "the first wins", w.room(70_000).Name, "First")
	equal(t, "the last exit wins", w.exits(70_000), "north 2000000, east 5")
	equal(t, "passed over", []int{w.passed("exits to rooms"), w.passed("exits in directions")}, []int{1, 1})
}

func TestAKeyThatDoesNotExistIsNone(t *testing.T) {
	door := circleWith("D 0 1 0 2").edit(t, "0.wld", "1 -1 2", "1 77 2").load(t).warns().room(1).Exits[0].Door
	equal(t, "door", *door, content.Door{Name: "door", State: content.Locked})
}

func TestListsDecideWhatIsRead(t *testing.T) {
	world := testWorld(t, "saltings")
	want := world.load(t)
	world["wld/99.wld"], world["wld/30.wld.bak"] = twoRooms, twoRooms
	world.edit(t, "wld/index", "84.wld\n$", "31.wld\n84.wld\n30.wld\n$\n99.wld").load(t).warns(`wld/index:2: "31.wld" is listed, and is not there`).sameAs(want)
	delete(world, "wld/index")
	equal(t, "rooms with no index", len(world.load(t).Layout.Rooms), len(want.Layout.Rooms)+2)
}

func TestAnEmptyFileIsReported(t *testing.T) {
	world := testWorld(t, "saltings")
	world["mob/84.mob"] = ""
	world.load(t).warns("mob/84.mob: the file is empty")
}

func TestALostStartRoomIsExplained(t *testing.T) {
	_, err := LoadFS(testWorld(t, "highmoor").edit(t, "peat.are", "The Drove Road~", "The Drove Road").fs(), "test")
	contains(t, fmt.Sprint(err), "cannot start in room 6101", "peat.are:83: room 6101 is left out")
}

func TestDerivativesReadTheSame(t *testing.T) {
	for _, c := range []struct {
		what, world, file string
		edits             []string
	}{
		{"numbers after a room's", "saltings", "wld/30.wld", []string{"30 e 1", "30 e 1 40", "2 3074 3004", "2 3074 3004 15 0"}},
		{"numbers after a header", "saltings", "wld/30.wld", []string{"#3002", "#3002 7"}},
		{"room entries", "saltings", "wld/30.wld", []string{"3002\nD1", "3002\nX 4 4\nSmell: brine\nR\n12 3\nD1"}},
		{"comments and blank lines", "saltings", "wld/30.wld", []string{"30 e 1\n", "\n* flags\n30 e 1\n\n", "#3002", "* next\n\n#3002"}},
		{"monster fields", "saltings", "mob/30.mob", []string{"-40 E\n", "-40 E\nRace 4\n", "1d3+0\n7 130", "1d3+0 4\n7 130 2 2", "BareHand", "Class: 2\nBareHand"}},
		{"object fields", "saltings", "obj/30.obj", []string{"0 2 3 6\n7 46 3", "0 2 3 6 0 0 0 0\n7 46 3 0 0 9\nZ\n3", "18 1", "18 1 0"}},
		{"reset letters and numbers", "saltings", "zon/30.zon", []string{"E 1 3071 4 16", "Q 1 2 3\nE 1 3071 4 16 100", "12 1", "12 1 5"}},
		{"zone strings", "saltings", "zon/84.zon", []string{"Pans~\n", "Pans~\nThe tide comes in.\nIt goes out.\n~\n"}},
		{"a zone's name with no tilde", "saltings", "zon/30.zon", []string{"Brinewick~", "* its name\nBrinewick"}},
		{"shop lines", "saltings", "shp/84.shp", []string{"for it.~\n", "for it.~\n%s Shoo.~\n", "0\n$~", "0\n500\n$~"}},
		{"area strings", "highmoor", "peat.are", []string{"6100 6199", "Mist rolls in.~\n6100 6199 3\nVersion 4"}},
		{"area keys", "highmoor", "tarn.are", []string{"Security 9", "Climate wet~\nSecurity 9", "[ 9 14] Isolt", "{G[ 9 14]{x Isolt"}},
		{"ROM's rooms", "highmoor", "peat.are", []string{"0 K 2", "0 K 2 8 8", "1 -1 6102", "AB -1 6102 0", "H 110", "Q 5\nH 110"}},
		{"ROM's monsters", "highmoor", "peat.are", []string{"-130 0", "-130 0 5", "1d4+1 bite\n7 7 7 9", "1d4+1 bite 2\n7 7 7 9 9", "F par H", "F par H\nX 2"}},
		{"ROM's objects", "highmoor", "peat.are", []string{"weapon 0 AN", "5 0 AN", "230 G", "230 G 4\nR 3"}},
		{"ROM's resets", "highmoor", "peat.are", []string{"G 1 6121 -1", "T 0 1 2\nG 1 6121 -1 50", "M 6112 spec", "O 6121 spec_hum\nM 6111\nM 6112 spec"}},
		{"raw escapes", "highmoor", "peat.are", []string{"Ruts full", "\x1b[32mRuts\x1b[0m full"}},
		{"words spread over lines", "highmoor", "peat.are", []string{
			"0 K 2\nD0\n~\nhurdle~\n1 -1 6102", "0\nK\n2 D 0 ~ hurdle~ 1\n-1 6102", "AN\naxe 2 4 chop 0\n3 70", "AN axe 2 4\nchop 0 3 70",
			"-130 0\n3 1", "-130 0 3 1", "bite\n7 7 7 9\n", "bite 7 7 7 9 ", "M 0 6111 1", "M 0\n6111\n1", "0 0 0 125", "0 0 0\n125",
		}},
		{"no end marks", "highmoor", "cairn.are", []string{"#0\n", "", "#0\n", "", "S\n#0\n", "", "S\n\n#$\n", ""}},
	} {
		t.Run(c.what, func(t *testing.T) {
			world := testWorld(t, c.world)
			world.edit(t, c.file, c.edits...).load(t).warns().sameAs(world.load(t))
		})
	}
}

func TestOtherDoorValuesAreOrdinaryDoors(t *testing.T) {
	world := testWorld(t, "saltings")
	ordinary := world.edit(t, "wld/30.wld", "2 3074 3004", "1 3074 3004", "2 3074 3003", "1 3074 3003").load(t)
	world.edit(t, "wld/30.wld", "2 3074 3004", "17 3074 3004", "2 3074 3003", "ab 3074 3003").load(t).warns().sameAs(ordinary)
}

func TestDiceMayHaveTwoSigns(t *testing.T) {
	unarmed := testWorld(t, "saltings").edit(t, "zon/30.zon", "E 1 3071 4 16", "G 1 3071 4")
	raker := unarmed.edit(t, "mob/30.mob", "2d5+14", "2d7+12", "1d3+0", "1d7+-2").load(t).warns().monster(3062)
	equal(t, "health", []int{raker.Health, raker.MostHealth, raker.HealthDice}, []int{14, 26, 2})
	equal(t, "damage", []int{raker.Damage[0], raker.Damage[1], raker.Values["damroll"]}, []int{1, 7, -2})
}

func TestColour(t *testing.T) {
	const circle, tba = "0 0 0", "0 0 0 0 0 0"
	for _, c := range []struct{ numbers, written, want string }{
		{tba, "A @rred@n and @Bbright@n one", "A red and bright one"},
		{tba, "A \trred\tn one", "A red one"},
		{tba, "A \tRred one", "A red one"},
		{tba, "me@@home @[f123]far@[F000] @qodd", "me@home far odd"},
		{circle, "A {rred{x {{brace} {-wave{/next {qodd", "A red {brace} ~wave\nnext odd"},
		{circle, "Only an end{x", "Only an end"},
		{circle, "A &rred&n one, salt & sand", "A red one, salt & sand"},
		{circle, "A /cRMred/cRS one and/or two", "A red one and/or two"},
		{circle, "A `rred`x one", "A red one"},
		{circle, "A \x1b[31mraw\x1b[0m one\a", "A raw one"},
		{circle, "Write to me@reef, {if} you `can' & will", "Write to me@reef, {if} you `can' & will"},
		{circle, "\tgulls wheel", "gulls wheel"},
		{tba, "\tGulls wheel", "Gulls wheel"},
	} {
		w := files{"a.wld": "#1\nOne~\n" + c.written + "\n~\n" + c.numbers + "\nS\n$\n"}.load(t).warns()
		equal(t, c.written, w.room(1).Description, c.want)
	}
	tarn := testWorld(t, "highmoor").load(t).room(6301)
	equal(t, "ROM's", []string{tarn.Name, tarn.Description}, []string{"The Tarn", "Nothing stirs ~at all~ on the water."})
}

func TestAnyMissingTildeCostsAtMostOneRecord(t *testing.T) {
	for _, name := range []string{"saltings", "highmoor"} {
		world := testWorld(t, name)
		delete(world, settingsName)
		all := countsOf(world.load(t).Layout)
		for file, text := range world {
			for at := range text {
				if text[at] != '~' {
					continue
				}
				world[file] = text[:at] + text[at+1:]
				got := countsOf(world.load(t).Layout)
				if lost := all.Rooms + all.Monsters + all.Objects + all.Shops - got.Rooms - got.Monsters - got.Objects - got.Shops; lost > 1 || lost < 0 {
					t.Errorf("%s:%d: %+v is left of %+v", file, 1+strings.Count(text[:at], "\n"), got, all)
				}
			}
			world[file] = text
		}
	}
}
