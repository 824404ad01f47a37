package classic

import (
	"fmt"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/classic/circle"
	"catacomb/internal/content/classic/diku"
	"catacomb/internal/content/classic/merc"
)

// records parses one file, and expects no warning.
func records(t *testing.T, kind, file string) *diku.Part {
	t.Helper()
	part := new(diku.Part)
	if kind == mercKind {
		merc.Read(part, "a", file)
	} else {
		circle.Read(part, kind, file)
	}
	equal(t, "warnings", fmt.Sprint(part.Warnings.Sorted()), "[]")
	return part
}

func TestACircleMonstersOwnNumbers(t *testing.T) {
	m := records(t, "mob", "#1\nimp~\nan imp~\n~\n~\n2 0 0 0 0 0 0 0 -90 E\n6 17 5 2d9+61 1d5+-2\n19 2300\n6 5 2\n"+
		"BareHandAttack: 4\nStr: 18\nStrAdd: 50\nCha: 7\nSavingSpell: -3\nE\nT 7\nT 9\n$\n").Monsters[0]
	equal(t, "dice", []diku.Dice{m.HitDice, m.DamageDice}, []diku.Dice{{Count: 2, Sides: 9, Bonus: 61}, {Count: 1, Sides: 5, Bonus: -2}})
	equal(t, "numbers", fmt.Sprint(m.THAC0, m.Experience, m.Alignment, m.Sex, m.Position, m.DefaultPosition), "17 2300 -90 2 6 5")
	equal(t, "the E block", fmt.Sprintln(m.Verb, m.Abilities, m.StrAdd, m.Saves), "bite [18 0 0 0 0 7] 50 [0 0 0 0 -3]\n")
	equal(t, "triggers", m.Triggers, []int32{7, 9})
}

func TestAROMMonstersOwnNumbers(t *testing.T) {
	m := records(t, mercKind, "#MOBILES\n#1\nimp~\nan imp~\n~\n~\nfido~\nAB 0 -200 31\n4 3 2d8+30 1d2+99 1d6+1 bite\n6 5 4 9\n"+
		"P A B D\nrest stand either 40\n0 0 small unknown\nF off F\n#0\n").Monsters[0]
	equal(t, "numbers", fmt.Sprintln(m.Alignment, m.Group, m.Hitroll, m.ManaDice, m.Verb, m.Armors, m.Position, m.DefaultPosition, m.Sex),
		"-200 31 3 {1 2 99} bite [6 5 4 9] 5 8 3\n")
	equal(t, "its race adds R and C, and it removes the race's F",
		[]diku.Flags{m.Offence, m.Immune, m.Resistant, m.Vulnerable}, []diku.Flags{1<<15 | 1<<17, 1, 2, 4 | 8})
}

func TestAnObjectsOwnValues(t *testing.T) {
	object := func(vnum int, rest string) string { return fmt.Sprintf("#%d\nit~\nit~\n~\n~\n%s\n", vnum, rest) }
	tba := records(t, "obj", object(1, "17 0 0 0 0 a 0 0 0 c 0 0 0\n8 8 10 1\n12 5 0 0 30\nT 4")+
		object(2, "10 0 0 0 0 a 0 0 0 0 0 0 0\n9 16 16 53\n1 5 0 0 0")).Objects
	equal(t, "a drink", fmt.Sprintln(tba[0].Liquid, tba[0].Poisoned, tba[0].Weight, tba[0].Timer, tba[0].Effects, tba[0].Triggers), "milk true 12 30 2 [4]\n")
	equal(t, "a potion", tba[1].Spells, []string{"cure light", "cure light", "fly"})

	rom := records(t, mercKind, "#OBJECTS\n"+object(1, "weapon 0 AN\naxe 2 4 chop 0\n3 70 230 G\nF\nR 18 2 H")+"#0\n").Objects[0]
	equal(t, "a weapon", []any{rom.Class, rom.Verb, rom.Weight}, []any{"axe", "chop", int32(70)})
	equal(t, "its grant", rom.Grants, []diku.Grant{{Bonus: diku.Bonus{Kind: 18, Amount: 2}, To: 'R', Flags: 1 << 7}})

	envy := records(t, mercKind, "#OBJECTS\n"+object(1, "10 0 1\n20~ cure light~ ~ heal~\n1 5 0")+object(2, "3 0 1\n9~ 4~ 3~ magic missile~\n1 5 0")+"#0\n")
	equal(t, "Envy's potion", envy.Objects[0].Spells, []string{"cure light", "heal"})
	equal(t, "Envy's wand", []any{envy.Objects[1].Values[:3], envy.Objects[1].Spells}, []any{[]int{9, 4, 3}, []string{"magic missile"}})
	equal(t, "the dialect", envy.Dialect, diku.Envy)
}

func TestATriggerIsKeptAsWritten(t *testing.T) {
	const script = "* a  comment\nif %a% && %b%\n  say @Rred@n ~ and\a me@%host%\n\n\tsay\u00a0tabbed\n#12\nend\n"
	got := records(t, "trg", "#7\nThe bell~\n2 bg 60\n*~\n"+script+"~\n$~\n").Triggers
	equal(t, "triggers", got, []diku.Trigger{{
		Record: diku.Record{Vnum: 7, Line: 1, Form: diku.TBA}, Name: "The bell", Owner: diku.RoomOwner, Events: 2 | 64, Number: 60, Argument: "*",
		Script: "* a  comment\nif %a% && %b%\n  say red ~ and me@%host%\n\n  say tabbed\n#12\nend",
	}})
	equal(t, "a room's", records(t, "wld", "#1\nOne~\n~\n0 0 0\nS\nT 7\nT 8\n$\n").Rooms[0].Triggers, []int32{7, 8})

	zone := records(t, "zon", "#0\nNought~\n0 99 10 2\nT 1 2 7 1 (the bell)\nV 0 2 5 1 tide very high\nS\n$\n").Areas[0]
	equal(t, "resets", zone.Resets, []diku.Reset{{Line: 4, Command: 'T', If: true, Args: [4]int32{2, 7, 1}}, {Line: 5, Command: 'V', Args: [4]int32{2, 5, 1, 0}}})
	equal(t, "variables", zone.Variables, []diku.Variable{{Name: "tide", Value: "very high"}})
}

func TestTriggerResetsTakePartInTheChain(t *testing.T) {
	const failed = "M 0 11 1 1; M 0 11 1 1; "
	for resets, want := range map[string]string{
		failed + "T 0 2 5 1; O 1 21 9 1":     "11 21",
		failed + "V 0 2 0 1 a b; O 1 21 9 1": "11 21",
		failed + "T 1 2 5 1; O 1 21 9 1":     "11",
		failed + "T 0 1 5 1; O 1 21 9 1":     "11",
	} {
		equal(t, resets, circleWith(resets).load(t).warns().holds(1), want)
	}
}

func TestAQuestsRecord(t *testing.T) {
	got := records(t, "qst", "#5\nRats~\nrats~\nGo.\n~\nWell done.\n~\nPity.\n~\n3 11 a 12 4 -1 21\n7 2 1 9 60 65535 3\n10 20 22\nS\n$~\n").Quests
	equal(t, "quests", got, []diku.Quest{{
		Record: diku.Record{Vnum: 5, Line: 1, Form: diku.TBA}, Name: "Rats", Summary: "rats", Joining: "Go.", Finishing: "Well done.", Abandoning: "Pity.",
		Goal: diku.KillMonster, Master: 11, Target: 12, Repeatable: true, Previous: 4, Next: -1, Required: 21,
		Points: 7, Penalty: 2, Levels: [2]int{1, 9}, Ticks: 60, Recipient: -1, Quantity: 3, Gold: 10, Experience: 20, Prize: 22,
	}})
}

const helpFile = "TIDE \"HIGH WATER\"\n\nIt comes in.\n#1 of two\n#\nSLUICE\nStaff only.\n#31\n$~\n"

func TestHelpPages(t *testing.T) {
	want := []diku.Help{{Keywords: []string{"tide", "high water"}, Text: "It comes in.\n#1 of two"}, {Keywords: []string{"sluice"}, Text: "Staff only.", Level: 31}}
	equal(t, "Circle's", records(t, circle.HelpKind, helpFile).Helps, want)
	equal(t, "Merc's", records(t, mercKind, "#HELPS\n0 TIDE 'HIGH WATER'~\nIt comes in.\n#1 of two\n~\n31 SLUICE~\nStaff only.~\n0 $~\n#$\n").Helps, want)

	world := testWorld(t, "saltings").renamed(under("lib/world"))
	world["lib/text/help/index"] = "a.hlp\n$\n"
	world["lib/text/help/a.hlp"] = helpFile
	world["lib/text/help/unlisted.hlp"] = helpFile
	pages := content.Manual{{Keywords: []string{"tide", "high water"}, Text: "It comes in.\n#1 of two"}}
	equal(t, "pages for players in a server's tree", world.load(t).warns().Layout.Realm.Manual, pages)
	world.edit(t, "lib/text/help/a.hlp", "#31\n", "").load(t).warns("lib/text/help/a.hlp:6: the last help page is left out")
}

func TestShopHours(t *testing.T) {
	equal(t, "Circle's", records(t, "shp", oldShop(5)).Shops[0].Hours, [4]int{6, 12, 14, 20})
	equal(t, "Merc's", records(t, mercKind, "#SHOPS\n1 5 0 0 0 0 120 50 7 19\n0\n").Shops[0].Hours, [4]int{7, 19})
}

// oldShop returns a shop in the format that has a fixed number of products. The last product is 21.
func oldShop(products int) string {
	return "#0~\n" + strings.Repeat("-1\n", products-1) + lines("21; 1.1; 0.5; 0; 0; 0; 0; 0") + strings.Repeat("%s No.~\n", 7) +
		lines("0; 0; 11; 0; 1; 6; 12; 14; 20; $~")
}
