package classic

import (
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/content/native/roundtrip"
)

func (f files) renamed(rename func(string) string) files {
	all := files{}
	for name, text := range f {
		all[rename(name)] = text
	}
	return all
}

func under(dir string) func(string) string {
	return func(name string) string { return dir + "/" + name }
}

func TestAWorldIsFoundWhereverItLies(t *testing.T) {
	clutter := files{"README": "#1\n", "src/db.c": "int main;", "notes.txt": "#ROOMS", "._peat.are": "\x00\x05", "peat.are.bak": "#ROOMS\n" + twoRooms}
	for _, c := range []struct {
		world, where string
		rename       func(string) string
	}{
		{"saltings", "its folder", path.Clean},
		{"saltings", "lib", under("world")},
		{"saltings", "the server's tree", under("lib/world")},
		{"saltings", "upper case", func(name string) string { return strings.ToUpper("lib/world/" + name) }},
		{"saltings", "loose files", path.Base},
		{"highmoor", "its folder", path.Clean},
		{"highmoor", "the server's tree", under("area")},
		{"highmoor", "upper case", strings.ToUpper},
	} {
		t.Run(c.world+"/"+c.where, func(t *testing.T) {
			world := testWorld(t, c.world).renamed(c.rename)
			maps.Copy(world, clutter)
			dir := world.write(t)
			equal(t, "it is a world", IsWorld(dir), true)
			loaded{mustLoad(t, dir), t}.warns().sameAs(testWorld(t, c.world).load(t))
		})
	}
}

func TestAreaFilesWithNoList(t *testing.T) {
	world := testWorld(t, "highmoor")
	want := countsOf(world.load(t).Layout)
	delete(world, "area.lst")
	equal(t, "counts", countsOf(world.load(t).warns().Layout), want)
}

func TestOneAreaFile(t *testing.T) {
	world := testWorld(t, "highmoor")
	w := loaded{mustLoad(t, filepath.Join(world.write(t), "peat.are")), t}.warns()
	equal(t, "name, rooms and start", []any{w.Layout.Name, len(w.Layout.Rooms), w.Layout.Start().Number}, []any{"peat", 2, 6101})
	equal(t, "the folder's settings are not its own", w.Layout.Title, "Peat")
	equal(t, "exits to other areas", w.passed("exits to rooms"), 1)

	world["Peat.toml"] = "start = 6102\ntitle = 'Turf'"
	layout := mustLoad(t, filepath.Join(world.write(t), "peat.are")).Layout
	equal(t, "its own settings", []any{layout.Title, layout.Start().Number}, []any{"Turf", 6102})
}

func TestAnyFileNameMakesAnAreaThatCanBeWritten(t *testing.T) {
	world := files{}
	for i, name := range []string{"realm", "Old Town", "old-town", "old town copy", "Copy of old town", "old town bak 2", "+++", strings.Repeat("沼", 40)} {
		world[name+".are"] = fmt.Sprintf("#ROOMS\n#%d\nRoom~\n~\n0 0 0\nS\n#0\n#$\n", i+1)
	}
	if err := roundtrip.Check(world.load(t).warns().Layout); err != nil {
		t.Error(err)
	}
}

func TestWhatIsNoWorld(t *testing.T) {
	for what, folder := range map[string]files{
		"notes":        {"README": "Soon."},
		"a realm":      {"realm.toml": "", "town.toml": "", "old.are": ""},
		"an adventure": {"CaveRooms.txt": "", "old.are": ""},
	} {
		equal(t, what, IsWorld(folder.write(t)), false)
	}
	_, err := LoadFS(files{"area.lst": "gone.are\n$"}.fs(), "test")
	contains(t, fmt.Sprint(err), "there is no room here", `area.lst:1: "gone.are" is listed`)
}

func TestSettings(t *testing.T) {
	with := func(settings string) files {
		world := testWorld(t, "saltings").renamed(under("lib/world"))
		world[settingsName] = settings
		return world
	}
	layout := with("start = 8401\ntitle = 'The Flats'\nwelcome = 'Mind the tide.'\ncredits = 'Hosted by Ana.'").load(t).warns().Layout
	equal(t, "start and title", []any{layout.Start().Number, layout.Title}, []any{8401, "The Flats"})
	contains(t, layout.Realm.Welcome, "Mind the tide.", "DikuMUD")
	contains(t, layout.Realm.Credits, "Hosted by Ana.", "DikuMUD")
	equal(t, "a setting changes the digest", layout.Digest == with("").load(t).Layout.Digest, false)

	for _, start := range []string{`start = "8401"`, `start = "84/8401"`, `Start = "#8401"`, "\ufeffstart = 8401\r\n"} {
		equal(t, start, with(start).load(t).warns().Layout.Start().Number, 8401)
	}
	with("\nbegin = 8401").load(t).warns(`realm.toml:2: unknown key "begin"`)
	for settings, want := range map[string]string{
		"start = 9":       "realm.toml: heroes cannot start in room 9",
		"start = 8403":    "realm.toml: heroes cannot start in room 8403",
		"start = 'yard'":  "realm.toml: start is not a room's number",
		"\ntitle = Flats": "realm.toml:2: ",
	} {
		_, err := LoadFS(with(settings).fs(), "test")
		contains(t, fmt.Sprint(err), want)
	}
}
