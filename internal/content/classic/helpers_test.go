package classic

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"catacomb/internal/content"
	"catacomb/internal/content/native/roundtrip"
	"catacomb/internal/content/worldfile"
)

// published returns the path of a world that is kept outside the repository. CI must have it.
func published(t testing.TB, name string) string {
	t.Helper()
	path := filepath.Join("..", "..", "..", "..", "shared", "classic-worlds", name)
	if _, err := os.Stat(path); err != nil && os.Getenv("CI") == "" {
		t.Skipf("the published worlds are missing: %v", err)
	}
	return path
}

func mustLoad(t testing.TB, path string) *World {
	t.Helper()
	world, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	return world
}

// files holds the files of a world, by path.
type files map[string]string

// testWorld returns the files of a folder in testdata. The caller may edit them.
func testWorld(t testing.TB, name string) files {
	t.Helper()
	all, fsys := files{}, os.DirFS(filepath.Join("testdata", name))
	err := fs.WalkDir(fsys, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var data []byte
			data, err = fs.ReadFile(fsys, path)
			// A checkout on Windows may add carriage returns.
			all[path] = strings.ReplaceAll(string(data), "\r", "")
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

// edit returns a copy of the files. In one file, it replaces the first occurrence of each old text.
func (f files) edit(t testing.TB, name string, oldAndNew ...string) files {
	t.Helper()
	f = maps.Clone(f)
	for pair := range slices.Chunk(oldAndNew, 2) {
		if !strings.Contains(f[name], pair[0]) {
			t.Fatalf("%s lacks %q", name, pair[0])
		}
		f[name] = strings.Replace(f[name], pair[0], pair[1], 1)
	}
	return f
}

func (f files) fs() fs.FS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// write stores the files in a new folder, and returns the folder's path.
func (f files) write(t testing.TB) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "test")
	if err := os.CopyFS(dir, f.fs()); err != nil {
		t.Fatal(err)
	}
	return dir
}

// A loaded is a world whose parts are found by their vnums.
type loaded struct {
	*World
	t testing.TB
}

func (f files) load(t testing.TB) loaded {
	t.Helper()
	world, err := LoadFS(f.fs(), "test")
	if err != nil {
		t.Fatal(err)
	}
	return loaded{world, t}
}

func vnumOf[ID ~string](id ID) string { return path.Base(string(id)) }

func numbered[T any](w loaded, all map[string]*T, vnum int) *T {
	w.t.Helper()
	for id, one := range all {
		if strings.HasSuffix(id, "/"+strconv.Itoa(vnum)) {
			return one
		}
	}
	w.t.Fatalf("%d is missing; the warnings are %v", vnum, w.Warnings)
	return nil
}

func (w loaded) room(vnum int) *content.Room {
	w.t.Helper()
	rooms := make(map[string]*content.Room)
	for i := range w.Layout.Rooms {
		rooms[string(w.Layout.Rooms[i].ID)] = &w.Layout.Rooms[i]
	}
	return numbered(w, rooms, vnum)
}

func (w loaded) monster(vnum int) *content.MonsterKind {
	w.t.Helper()
	return numbered(w, w.Layout.Realm.Catalog.Monsters, vnum)
}

func (w loaded) item(vnum int) *content.Item {
	w.t.Helper()
	return numbered(w, w.Layout.Realm.Catalog.Items, vnum)
}

// holds shows a room's monsters and then its items, with what each has in brackets: "11(21) 22(23 23?)". A question mark is a chance.
func (w loaded) holds(vnum int) string {
	w.t.Helper()
	var show func(id string, inside []content.Placement) string
	list := func(placed []content.Placement) (all []string) {
		for _, p := range placed {
			all = append(all, show(p.Kind, p.Inside)+strings.Repeat("?", min(1, p.Chance)))
		}
		return all
	}
	show = func(id string, inside []content.Placement) string {
		return strings.TrimSuffix(vnumOf(id)+"("+strings.Join(list(inside), " ")+")", "()")
	}
	var all []string
	for _, spawn := range w.room(vnum).Monsters {
		all = append(all, show(spawn.Kind, spawn.Carries))
	}
	return strings.Join(append(all, list(w.room(vnum).Items)...), " ")
}

// exits shows a room's exits as "north 12, down 13 locked".
func (w loaded) exits(vnum int) string {
	w.t.Helper()
	var all []string
	for _, exit := range w.room(vnum).Exits {
		all = append(all, exit.Verb+" "+vnumOf(exit.To))
		if exit.Door != nil {
			all[len(all)-1] += " " + exit.Door.State.String()
		}
	}
	return strings.Join(all, ", ")
}

// warns checks that there are exactly these warnings. Each is given by its first words.
func (w loaded) warns(wants ...string) loaded {
	w.t.Helper()
	if !slices.EqualFunc(w.Warnings, wants, func(got worldfile.Problem, want string) bool {
		return strings.HasPrefix(filepath.ToSlash(got.Error()), want)
	}) {
		w.t.Errorf("warnings:\n got %q\nwant %q", w.Warnings, wants)
	}
	return w
}

// passed counts the omissions whose kind starts with the given words.
func (w loaded) passed(what string) int {
	for _, o := range w.Omissions {
		if strings.HasPrefix(o.What, what) {
			return o.Count
		}
	}
	return 0
}

func (w loaded) sameAs(want loaded) {
	w.t.Helper()
	if err := roundtrip.Compare(want.Layout, w.Layout); err != nil {
		w.t.Error(err)
	}
}

type counts struct{ Rooms, Exits, Monsters, Objects, Shops int }

func countsOf(l *content.Layout) counts {
	c := counts{Rooms: len(l.Rooms), Monsters: len(l.Realm.Catalog.Monsters), Shops: len(l.Realm.Shops)}
	for i := range l.Rooms {
		c.Exits += len(l.Rooms[i].Exits)
	}
	for id := range l.Realm.Catalog.Items {
		// The callings' gear belongs to no area, so its IDs have no slash.
		if strings.Contains(id, "/") && !IsSecondKind(id) {
			c.Objects++
		}
	}
	return c
}

func equal[T any](t testing.TB, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %#v\nwant %#v", what, got, want)
	}
}

func contains(t testing.TB, got string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}
