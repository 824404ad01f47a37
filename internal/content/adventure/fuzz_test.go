package adventure

import (
	"errors"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"catacomb/internal/content"
	"catacomb/internal/content/worldfile"
)

// FuzzLoad holds that any files give either a Problem or a world that is safe
// to play and to print.
func FuzzLoad(f *testing.F) {
	f.Add(numbered, key, "N=NORTH", "title = 'A'\nvictories = [2]\n[[monster]]\nname = 'B'\nroom = 2\ndamage = [1, 2]")
	f.Add("Title\n\n"+named, "KEY\na key\nYard\n", "N NORTH", "[[gold]]\nroom = 'Yard'\namount = 3")
	f.Add(tabbed, "", "", "")
	f.Add(area, "", "", "")
	f.Fuzz(func(t *testing.T, rooms, objects, synonyms, extras string) {
		world, err := LoadFS(files{"Rooms.txt": rooms, "Objects.txt": objects, "Synonyms.txt": synonyms, "World.toml": extras}.fs())
		printable := func(all ...string) {
			for _, s := range all {
				if !utf8.ValidString(s) || strings.ContainsFunc(s, unicode.IsControl) {
					t.Errorf("not safe to print: %q", s)
				}
			}
		}
		problem := func(p worldfile.Problem) {
			printable(p.Cause, p.Fix)
			if p.File == "" || p.Cause == "" || p.Fix == "" {
				t.Errorf("incomplete: %#v", p)
			}
		}
		if err != nil {
			p, _ := errors.AsType[worldfile.Problem](err)
			problem(p)
			equal(t, "has a line", p.Line > 0, true)
			return
		}
		for _, p := range world.Warnings {
			problem(p)
		}
		layout := world.Layout
		printable(layout.Name, layout.Title)
		for i, room := range layout.Rooms {
			printable(string(room.ID), room.Name, strings.ReplaceAll(room.Description, "\n", ""))
			equal(t, "has its own id", room.ID != content.GameOver && layout.Room(room.ID) == &layout.Rooms[i], true)
			for _, e := range room.Exits {
				printable(e.Verb, e.Needs)
				equal(t, "leads somewhere", e.To == content.GameOver || layout.Room(e.To) != nil, true)
			}
		}
		for _, object := range layout.Objects {
			printable(object.Name, object.Description)
		}
		for word, meaning := range layout.Synonyms {
			printable(word, meaning)
		}
		for _, lair := range layout.Lairs {
			printable(lair.Name, lair.Description)
			equal(t, "has a room", layout.Room(lair.Room) != nil, true)
		}
	})
}
