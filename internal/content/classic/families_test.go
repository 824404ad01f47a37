package classic

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/content/native"
	"catacomb/internal/content/native/roundtrip"
)

func TestOtherFamiliesAreRefusedByName(t *testing.T) {
	rooms := "#ROOMS\n" + strings.ReplaceAll(twoRooms, "#", "#7") + "#0\n#$\n"
	for _, c := range []struct{ name, file string }{
		{"SMAUG and SWR", "#AREA Fen~\n\n#AUTHOR Me~\n\n" + rooms},
		{"SMAUG and SWR", "* Old\n#AREA Fen~\n#VERSION 1\n#RANGES\n0 9 0 60\n$\n" + rooms},
		{"SMAUG and SWR", "#AREA Fen~\r\n#ECONOMY 0 500\r\n" + rooms},
		{"#FUSSAREA", "#FUSSAREA\n#AREADATA\nName Fen~\n#ENDAREADATA\n#ROOM\nVnum 71\n#ENDROOM\n#ENDAREA\n"},
		{"AFKMud", "#AFKAREA\n#AREADATA\n"},
		{"Dawn of Time", "#DAWNAREADATA\n"},
		{"ACK!MUD", "#AREA\nFen~\nQ 16\nK fen~\nL {1 5}~\nN 3\n" + rooms},
	} {
		_, err := LoadFS(files{"b.are": c.file}.fs(), "test")
		contains(t, fmt.Sprint(err), "b.are: this is in the", c.name, "does not read")

		world := testWorld(t, "highmoor")
		want := world.load(t)
		world["area.lst"] = "b.are\n" + world["area.lst"]
		world["b.are"] = c.file
		world.load(t).warns("b.are: the file is left out, since it is in the").sameAs(want)
	}
	_, err := LoadFS(files{"1.wld": "#1\nName:\tFen\nDesc:$\nWet.\n~\n"}.fs(), "test")
	contains(t, fmt.Sprint(err), "AwakeMUD")
	romWith("").edit(t, "a.are", "#MOBILES", "#AUTHOR Me~\n#MOBILES").load(t).warns()
}

func TestOriginalDikusShopsHaveSixProducts(t *testing.T) {
	for products, server := range map[int]string{5: "CircleMUD", 6: "DikuMUD"} {
		world := circleWith("M 0 11 1 1; G 1 21 9")
		world["0.shp"] = oldShop(products)
		w := world.renamed(under("lib")).load(t).warns()
		shop := w.monster(11).Shops[0]
		equal(t, server, []any{shop.Sells, shop.Charges}, []any{[]string{"0/21"}, 110})
		contains(t, w.Layout.Realm.Welcome, "made for "+server)
	}
}

func TestMobProgramsCostNoMonster(t *testing.T) {
	for programs, count := range map[string]int{
		">greet_prog 100~\nsay Hello.\n~\n|\n":                   1,
		">in_file_prog greet.prg~\n|\n":                          1,
		">in_file_prog a.prg~\n>rand_prog 5~\nsay 3d6\n~\n|\n":   2,
		">rand_prog 5~\nsay One.~\n>death_prog 9~\nsay Two.~|\n": 2,
		">rand_prog 5~\nsay No tilde.\n|\n":                      1,
	} {
		w := circleWith("M 0 11 1 1; M 0 12 1 1").edit(t, "0.mob", "8 8 0\n", "8 8 0\n"+programs).load(t).warns()
		equal(t, programs, []any{w.holds(1), w.passed("mob programs")}, []any{"11 12", count})
	}
}

func TestWhatROMPlacesIsWorthless(t *testing.T) {
	const resets = "O 0 21 0 1; O 0 22 0 1; M 0 11 1 1 1; G 1 22 -1"
	w := romWith(resets).load(t).warns()
	equal(t, "the room", w.holds(1), "11(22) 21 22-placed")
	placed := w.Layout.Realm.Catalog.Items["a/22-placed"]
	equal(t, "the placed copies' prices", []int{w.item(21).Price, placed.Price}, []int{0, 0})
	equal(t, "the other copy has a price", w.item(22).Price > 0, true)
	equal(t, "the name and the count", []any{placed.Name, countsOf(w.Layout).Objects}, []any{"a thing", 3})
	if err := roundtrip.Check(w.Layout); err != nil {
		t.Error(err)
	}
	equal(t, "a key keeps one kind", romWith(resets).edit(t, "a.are", "1 -1 2", "1 22 2").load(t).holds(1), "11(22) 21 22")
	equal(t, "Circle's keep their price", circleWith("O 0 21 1 1").load(t).item(21).Price, 1)
}

func TestAnImportedShopHasNoNeedlessKeys(t *testing.T) {
	world := circleWith("M 0 11 1 1")
	world["0.shp"] = oldShop(5)
	dir := filepath.Join(t.TempDir(), "test")
	if err := native.Save(dir, native.SourceOf(world.load(t).Layout).Files()); err != nil {
		t.Fatal(err)
	}
	imported, err := native.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	equal(t, "a key does nothing", strings.Contains(fmt.Sprint(imported.Warnings), "does nothing"), false)
}

func TestAWorldFolderTakesItsServersName(t *testing.T) {
	for _, c := range []struct{ world, folder, want string }{
		{"saltings", "Old Mud/lib/world", "old-mud"},
		{"saltings", "mud/world", "mud"},
		{"saltings", "catacomb/world", "world"},
		{"highmoor", "rom24/area", "rom24"},
		{"highmoor", "rom24/moor", "moor"},
	} {
		dir := testWorld(t, c.world).renamed(under(c.folder)).write(t)
		equal(t, c.folder, mustLoad(t, filepath.Join(dir, c.folder)).Layout.Name, c.want)
	}
}
