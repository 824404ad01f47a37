package adventure

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// hall takes up four lines of a file.
const hall = "1\nHall\n-----\nUP 1\n"

func TestWarnings(t *testing.T) {
	for want, f := range map[string]files{
		`Rooms.txt:5: dangling exit: there is no room "9"`:    {"Rooms.txt": hall + "IN 9\n"},
		`Rooms.txt:5: unreachable room`:                       {"Rooms.txt": hall + "2\nIsland\n--\nUP 1\n"},
		`Rooms.txt:5: skipped "a sword"`:                      {"Rooms.txt": hall + "a sword\n"},
		`Rooms.txt:1: skipped the heading`:                    {"Rooms.txt": "My world\n\n" + hall},
		`Rooms.txt:5: unknown key`:                            {"Rooms.txt": hall + "IN 1/KEY\n"},
		`Rooms.txt:5: key out of reach: "KEY" is in room "2"`: {"Rooms.txt": hall + "IN 2/KEY\n2\nVault\n--\nOUT 1\n", "Items.txt": "KEY\na key\n2\n"},
		`Rooms.txt:6: key out of reach`:                       {"Rooms.txt": hall + "IN 2\nOUT 1/KEY\n2\nChute\n--\nFORCED 1\n", "Items.txt": "KEY\na key\n2\n"},
		`Rooms.txt:9: FORCED cycle`:                           {"Rooms.txt": hall + "FORCED 2\n2\nB\n--\nFORCED 1\n"},
		`Rooms.txt:5: FORCED cycle`:                           {"Rooms.txt": hall + "FORCED 1/KEY\n", "Items.txt": key},
		`Rooms.txt:3: "UP 1" looks like an exit`:              {"Rooms.txt": "1\nA\nUP 1\nText.\nIN 1\n"},
		`Rooms.txt:6: skipped "the end"`:                      {"Rooms.txt": "A\nB\n--\nUP: A\n\nthe end\n"},
		`Adv.dat:3: skipped "IN"`:                             {"Adv.dat": "1\tA\tx\n\n1\tUP\t1\tIN\n"},
		`Adv.dat:4: skipped the exits of room "2"`:            {"Adv.dat": "1\tA\tx\n\n1\tUP\t1\n2\tUP\t1\n"},
		`Objects.txt:3: unknown room`:                         {"Rooms.txt": hall, "Objects.txt": "KEY\na key\n9\n"},
		`Objects.txt:4: skipped "LAMP"`:                       {"Rooms.txt": hall, "Objects.txt": key + "LAMP\na lamp\n"},
		`Objects.txt:6: skipped a second object`:              {"Rooms.txt": hall, "Objects.txt": key + key},
		`Synonyms.txt:1: skipped "N=GO NORTH"`:                {"Rooms.txt": hall, "Synonyms.txt": "N=GO NORTH"},
	} {
		if got := f.load(t).Warnings; len(got) != 1 {
			t.Errorf("want only %s, got %v", want, got)
		} else {
			says(t, got[0], want)
		}
	}
}

func TestAForcedExitThatIsNeverTakenMakesNoCycle(t *testing.T) {
	equal(t, "warnings", files{"Rooms.txt": hall + "FORCED 0\nFORCED 1\n"}.load(t).Warnings, nil)
}

func TestAKeyThatIsFoundLaterOpensAnEarlierDoor(t *testing.T) {
	rooms := hall + "IN 2/KEY\nDOWN 3\nWEST 1/GEM\n2\nVault\n--\nOUT 1\n3\nCellar\n--\nUP 1\n"
	equal(t, "warnings", files{"Rooms.txt": rooms, "Items.txt": "KEY\na key\n3\n\nGEM\na gem\n2\n"}.load(t).Warnings, nil)
}

func TestExitsToNowhereAreLeftOut(t *testing.T) {
	world := files{"Rooms.txt": hall + "IN 9\nOUT -1\n"}.load(t)
	equal(t, "rooms", outline(world.Layout), []string{"1|Hall||up 1"})
	equal(t, "exits counted", world.Exits, 2)
}

func TestWarningsAreCapped(t *testing.T) {
	got := files{"Rooms.txt": hall + strings.Repeat("rubbish\n", worldfile.MaxProblems+7)}.load(t).Warnings
	says(t, got[len(got)-1], "Rooms.txt: 7 more not shown")
}

func TestRejections(t *testing.T) {
	for file, want := range map[string]string{
		"\n# nothing\n":                       "1: the file has no rooms",
		"\n1,Cave,Dark,0,2,4,0\n":             "2: the first line is not a room id",
		"Title\n" + hall:                      "1: the first line is not a room id",
		"Title\nand\nthree\nlines\n\n" + hall: "1: the first line is not a room id",
		"1\n2\n":                              "1: the first room has no name",
		"1\nA\nText.\n0,2,4,0\n":              "1: no room has an exit",
		"1\nA\n--\n0 1 1\n":                   "1: no room has an exit",
		"1\tA\tText\t0\t2\n":                  "1: no room has an exit",
		hall + "01\nAgain\n":                  `5: room "1" is already defined on line 1`,
		"A\nB\n--\nUP: A\n\nA\nC\n--\n":       `6: room "A" is already defined on line 1`,
		hall + "\x00":                         "5: this is binary data",
	} {
		_, err := LoadFS(files{"Rooms.txt": file}.fs())
		says(t, err, "Rooms.txt:"+want)
	}
}

func TestPathsThatAreNoWorld(t *testing.T) {
	dir := files{"two/ARooms.txt": hall, "two/BRooms.txt": hall, "none/a.png": "", "huge": ""}.write(t, t.TempDir())
	check(t, os.Truncate(filepath.Join(dir, "huge"), worldfile.MaxSize+1))
	for name, want := range map[string]string{
		"two": "more than one", "none": "no rooms file", "huge": "the file is over 64 MiB", "missing": "",
	} {
		path := filepath.Join(dir, name)
		_, err := Load(path)
		says(t, err, path+": "+want)
	}
}

// Room 2 is ordinary, 3 is passed through, and 4 has no way out.
const area = hall + "IN 2\n2\nB\n--\nUP 3\nIN 4\n3\nC\n--\nFORCED 0\n4\nD\n"

func TestExtras(t *testing.T) {
	layout := files{"Rooms.txt": area, "World.toml": "\ufeff" + `
title = "The \u001b[1mArea"
victories = [3, "4"]
gold = [{room = 1, amount = 7}]
[[monster]]
name = "Rat"
room = 2
[[monster]]
name = "Ogre"
room = "2"
description = "It stinks."
health = 50
damage = [2, 9]
gold = 0
`}.load(t).Layout
	equal(t, "title", layout.Title, "The Area")
	equal(t, "victories", layout.Victories, []content.RoomID{"3", "4"})
	equal(t, "gold", layout.Piles, []content.Pile{{Room: "1", Amount: 7}})
	equal(t, "monsters", layout.Lairs, []content.Lair{
		{Name: "Rat", Room: "2", Health: 25, MinDamage: 1, MaxDamage: 5, Gold: 30},
		{Name: "Ogre", Description: "It stinks.", Room: "2", Health: 50, MinDamage: 2, MaxDamage: 9},
	})
}

func TestBadExtrasNameTheirLine(t *testing.T) {
	const rat, pile = "[[monster]]\nname = 'Rat'\nroom = 2\n", "[[gold]]\nroom = 2\namount = 1\n"
	for file, want := range map[string]string{
		"\ntitle = Area":                    "2: ",
		"title = 'A'\ntitle = 'B'":          "2: ",
		"\ntitel = 'A'":                     `2: unknown key "titel"`,
		rat + "[[monsters]]":                `4: unknown key "monsters"`,
		"\n[monster]\nname = 'Rat'":         "2: monster must be a list of tables",
		"\ntitle = 3":                       "2: title must be text",
		"\ntitle = ' '":                     "2: title is empty",
		"\nvictories = [9]":                 `2: there is no room "9"`,
		"\nvictories = [2]":                 `2: room "2" does not end the game`,
		rat + rat + "helth = 3\n" + rat:     `7: unknown key "helth"`,
		rat + "health = 0":                  "4: health cannot be 0",
		rat + "health = 2.5":                "4: health must be a whole number",
		rat + "damage = [5, 1]":             "4: damage must be two",
		rat + "damage = 5":                  "4: damage must be a pair",
		rat + "[[monster]]\nroom = 2":       "4: name is missing",
		"[[monster]]\nname = 'A'\nroom = 1": "3: a monster cannot be in the start room",
		"[[monster]]\nname = 'A'\nroom = 3": `3: nobody stops in room "3"`,
		"[[gold]]\namount = 1\nroom = true": "3: a room must be given by its id",
		pile + pile:                         `5: room "2" already has gold`,
		"\ngold = [{room = 2}]":             "2: amount is missing",
	} {
		_, err := LoadFS(files{"Rooms.txt": area, "World.toml": file}.fs())
		says(t, err, "World.toml:"+want)
	}
}
