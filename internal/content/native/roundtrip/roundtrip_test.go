package roundtrip

import (
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/content/native"
	"catacomb/internal/content/native/nativetest"
)

func load(t *testing.T, fsys fs.FS) *content.Layout {
	t.Helper()
	world, err := native.LoadFS(fsys, "test")
	if err != nil {
		t.Fatal(err)
	}
	return world.Layout
}

const awkward = `
[room.hall]
name = 'The "great" hall\'
description = '''
Joined
lines, "quoted" and """ thrice.

|   +--+
| | |  | \
Then prose.
'''
details."old map" = "| is no kept line"
exits.up = { to = "hall", description = "| one\n|   two" }
script = '''
def on_enter(hero):
	hero.tell("\"")
x = ""'''
`

func TestRealmsAreWrittenAsTheyWereRead(t *testing.T) {
	for name, fsys := range map[string]fs.FS{
		"hollow": nativetest.Hollow(), "starter": os.DirFS("../starter"), "every key": os.DirFS("../testdata/every-key"),
		"built in": os.DirFS("../../builtin/realm"),
		"grid":     nativetest.Generate(150, 60),
		"awkward":  fstest.MapFS{"realm.toml": {Data: []byte(`start = "a/hall"`)}, "a.toml": {Data: []byte(awkward)}},
	} {
		if err := Check(load(t, fsys)); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestADifferenceIsNoticed(t *testing.T) {
	for part, edit := range map[string]func(*content.Layout){
		"room":  func(l *content.Layout) { l.Rooms[1].Exits[0].Hidden = !l.Rooms[1].Exits[0].Hidden },
		"item":  func(l *content.Layout) { l.Realm.Catalog.AllItems[0].Text += "!" },
		"quest": func(l *content.Layout) { l.Realm.Quests[0].Stages[0].Count++ },
	} {
		edited := load(t, nativetest.Hollow())
		edit(edited)
		if err := Compare(load(t, nativetest.Hollow()), edited); err == nil || !strings.HasPrefix(err.Error(), part) {
			t.Errorf("an edit to a %s gave %v", part, err)
		}
	}
}
