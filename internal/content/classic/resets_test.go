package classic

import (
	"fmt"
	"strings"
	"testing"
)

// The worlds here have rooms 1 and 2 with a door between them, monsters 11 and 12, trinkets 21 and 22, and a box 23.
const (
	twoRooms   = "#1\nOne~\n~\n0 0 0\nD0\n~\n~\n1 -1 2\nS\n#2\nTwo~\n~\n0 0 0\nD2\n~\n~\n1 -1 1\nS\n"
	oldMonster = "#%d\nimp~\nan imp~\n~\n~\n2 0 0 S\n1 20 9 1d4+9 1d2+0\n0 0\n8 8 0\n"
	romMonster = "#%d\nimp~\nan imp~\n~\n~\nimp~\nAB 0 0 0\n1 0 1d4+9 1d1+0 1d2+0 claw\n9 9 9 9\n0 0 0 0\nstand stand none 0\n0 0 tiny unknown\n"
	oldObject  = "#%d\nthing~\na thing~\n~\n~\n%d 0 1\n50 0 0 0\n1 1 0\n"
	romHeader  = "#AREA\na.are~\nA~\n{ 1 2} Me A~\n1 99\n"
)

var threeObjects = fmt.Sprintf(oldObject+oldObject+oldObject, 21, 8, 22, 8, 23, 15)

func lines(s string) string { return strings.ReplaceAll(s, "; ", "\n") + "\n" }

func circleWith(resets string) files {
	return files{
		"0.wld": twoRooms + "$\n", "0.mob": fmt.Sprintf(oldMonster+oldMonster, 11, 12) + "$\n", "0.obj": threeObjects + "$\n",
		"0.zon": "#0\nNought~\n0 99 10 2\n" + lines(resets) + "S\n$\n",
	}
}

func areaWith(header, monster, resets string) files {
	return files{"a.are": header + "#MOBILES\n" + fmt.Sprintf(monster+monster, 11, 12) + "#0\n#OBJECTS\n" + threeObjects +
		"#0\n#ROOMS\n" + twoRooms + "#0\n#RESETS\n" + lines(resets) + "S\n#$\n"}
}

func mercWith(resets string) files { return areaWith("#AREA { 1 2} Me A~\n", oldMonster, resets) }
func romWith(resets string) files  { return areaWith(romHeader, romMonster, resets) }
func editedWith(resets string) files {
	return areaWith("#AREADATA\nName A~\nEnd\n", romMonster, resets)
}

func TestWhatResetsLeave(t *testing.T) {
	for _, c := range []struct {
		rule         string
		family       func(string) files
		resets, want string
	}{
		{"a limit is the whole world's", circleWith, "M 0 11 2 2; M 0 11 2 1; M 0 11 2 1", "11"},
		{"O places beside a copy", circleWith, "O 0 21 2 1; O 0 21 2 1; O 0 21 2 1", "21 21"},
		{"G and E go to the last monster", circleWith, "M 0 11 1 1; M 0 12 1 1; G 1 21 9; E 1 22 9 17", "11 12(21 22)"},
		{"an item at its limit cancels the rest", circleWith, "O 0 21 1 2; M 0 11 1 1; G 1 21 1; G 1 22 9; G 1 22 9; G 0 23 9", "11(23)"},
		{"a failed M cancels its gear", circleWith, "M 0 11 1 1; M 0 11 1 1; G 1 21 9", "11"},
		{"an unknown vnum fails", circleWith, "M 0 11 1 1; M 0 19 1 1; G 1 21 9", "11"},
		{"G with no monster fails", circleWith, "G 0 21 9; O 1 22 9 1", ""},
		{"P fills the newest container", circleWith, "O 0 23 9 1; M 0 11 1 1; G 1 23 9; P 1 21 9 23; P 1 21 9 23", "11(23(21 21)) 23"},
		{"R removes one, and succeeds with none", circleWith, "O 0 21 9 1; O 0 21 9 1; R 0 1 21; R 0 1 22 -1; O 1 23 9 1", "21 23"},
		{"R makes way under a limit", circleWith, "O 0 21 1 1; R 0 1 21; O 0 21 1 1", "21"},
		{"triggers cancel nothing", circleWith, "M 0 11 1 1; T 1 0 5 1; V 1 0 0 1 a b; G 1 21 9", "11(21)"},
		{"containers nest only so deep", circleWith, "O 0 23 9 1" + strings.Repeat("; P 1 23 9 23", 6), "23(23(23(23)))"},

		{"if is ignored", mercWith, "M 0 19 1 1; M 1 11 1 1", "11"},
		{"M has a limit", mercWith, "M 0 11 1 1; M 0 11 1 1; G 0 21 0", "11"},
		{"O has no limit, and places no second copy", mercWith, "O 0 21 0 2; O 0 21 0 1; O 0 21 0 1", "21"},
		{"P adds one if absent", mercWith, "O 0 23 0 1; P 0 21 0 23; P 0 21 0 23", "23(21)"},
		{"G has no limit", mercWith, "M 0 11 1 1; G 0 21 1; E 0 21 1 17", "11(21 21)"},
		{"a failed O cancels G", mercWith, "O 0 22 0 1; M 0 11 1 1; O 0 22 0 1; G 0 21 0", "11 22"},
		{"M with no limit for the room spares the next line", romWith, "M 0 11 1 1; M 0 12 1 1", "11 12"},
		{"a number in a comment is none", mercWith, "M 0 11 9 1 1 imp; M 0 11 9 1 1 more", "11 11"},

		{"M has a limit for the room", romWith, "M 0 11 9 1 2; M 0 11 9 1 2; M 0 11 9 1 2; G 0 21 -1", "11 11"},
		{"P fills up to its count", romWith, "O 0 23 0 1; P 0 21 -1 23 3; P 0 21 -1 23 2", "23(21 21 21)"},
		{"at its limit an item is rare", romWith, "M 0 11 1 1 1; G 0 21 1; G 0 21 1; G 0 22 -1", "11(21 21? 22)"},
		{"above 50 is 6", romWith, "M 0 11 1 1 1" + strings.Repeat("; G 0 21 51", 7), "11(21 21 21 21 21 21 21?)"},
		{"the editor's 0 is no limit", editedWith, "M 0 11 1 1 1; G 0 21 0; G 0 21 0", "11(21 21)"},
	} {
		t.Run(c.rule, func(t *testing.T) { equal(t, c.resets, c.family(c.resets).load(t).warns().holds(1), c.want) })
	}
}

func TestOnlyResetsCloseDoors(t *testing.T) {
	for _, family := range []func(string) files{circleWith, mercWith, romWith, editedWith} {
		for state, want := range []string{"open", "closed", "locked"} {
			w := family(fmt.Sprint("D 0 1 0 ", state)).load(t).warns()
			equal(t, "both sides", []string{w.exits(1), w.exits(2)}, []string{"north 2 " + want, "south 1 open"})
		}
	}
}

func TestTheEditorThatKeepsDoorStatesInExits(t *testing.T) {
	for door, want := range map[string]string{"1 -1": "closed", "2 21": "locked", "2 -1": "closed"} {
		equal(t, door, editedWith("").edit(t, "a.are", "1 -1 2", door+" 2").load(t).exits(1), "north 2 "+want)
	}
	equal(t, "in stock ROM", romWith("").load(t).exits(1), "north 2 open")
}

func TestResetsOfTheInventedWorlds(t *testing.T) {
	w := testWorld(t, "saltings").load(t)
	equal(t, "Circle", []string{w.holds(3002), w.holds(3003), w.holds(3004), w.holds(8402)}, []string{"3061", "3062(3071 3074) 3062", "3073(3075)", "8411(8421)"})
	w = testWorld(t, "highmoor").load(t)
	equal(t, "ROM", []string{w.holds(6102), w.holds(6201)}, []string{"6112(6122) 6112 6123(6122 6122) 6124", "6211(6221)"})
}

func TestROMAgesHalfAsFastAsMerc(t *testing.T) {
	merc, rom := mercWith("").load(t).room(1).Area, romWith("").load(t).room(1).Area
	equal(t, "seconds", []int{merc.Reset, merc.BusyReset, rom.Reset, rom.BusyReset}, []int{180, 900, 360, 1800})
}

func TestARoomIsNeverOverfilled(t *testing.T) {
	w := circleWith(strings.Repeat("M 0 11 999 1; O 0 21 999 1; ", 110)).load(t)
	equal(t, "monsters, items and the rest", []int{len(w.room(1).Monsters), len(w.room(1).Items), w.passed("resets that would")}, []int{30, 100, 90})
}
