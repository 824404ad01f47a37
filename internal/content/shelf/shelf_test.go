package shelf

import (
	"os"
	"path/filepath"
	"sync"
	"testing"
)

func namesOn(s *Shelf) (names []string) {
	for _, layout := range s.All() {
		names = append(names, layout.Name)
	}
	return names
}

func TestAShelfOffersWhatLoadsAndReportsTheRest(t *testing.T) {
	dir := files{
		"FarmRooms.txt": hall, "FarmObjects.txt": key, "cave.txt": hall, "README.txt": "Some worlds.", ".#FarmRooms.txt": "",
		"old/FarmRooms.txt": hall, "set/ARooms.txt": hall, "set/BAdv.dat": tabbed,
		"ArenaRooms.txt": hall, "BadRooms.txt": "", "HomeRooms.txt": hall, "farm/Rooms.txt": hall,
	}.write(t, t.TempDir())
	shelf, problems := NewShelf(files{"HomeRooms.txt": numbered, "OursRooms.txt": numbered}.fs(), dir)
	equal(t, "worlds", namesOn(shelf), []string{"a", "arena", "b", "cave", "farm", "home", "old", "ours"})
	equal(t, "rooms of the host's world that hides a built-in one", len(shelf.Get("home").Rooms), 1)
	want := []string{
		`BadRooms.txt:1: `,
		`farm/Rooms.txt: the name "farm" belongs to ` + filepath.Join(dir, "FarmRooms.txt"),
	}
	if len(problems) != len(want) {
		t.Fatalf("problems: %v", problems)
	}
	for i := range want {
		says(t, problems[i], dir+string(filepath.Separator)+want[i])
	}
}

func TestReload(t *testing.T) {
	dir := files{"FarmRooms.txt": hall, "cave.txt": hall}.write(t, t.TempDir())
	shelf, _ := NewShelf(nil, dir)
	reload := func(what string, edit files, wantProblems int, wantChanged ...string) {
		t.Helper()
		edit.write(t, dir)
		changed, problems := shelf.Reload()
		equal(t, what+" changes", changed, wantChanged)
		equal(t, what+" has problems", len(problems), wantProblems)
	}
	farm := shelf.Get("farm")
	reload("saving again", files{"FarmRooms.txt": hall + "\r\n"}, 0)
	reload("a broken edit", files{"FarmRooms.txt": hall + hall, "cave.txt": ""}, 2)
	reload("a rival", files{"FarmRooms.txt": hall, "cave.txt": hall, "FarmAdv.dat": tabbed}, 1)
	equal(t, "the farm is the one first loaded", shelf.Get("farm") == farm, true)

	check(t, os.Remove(filepath.Join(dir, "FarmAdv.dat")))
	reload("an edit and a new world", files{"FarmWorld.toml": "title = 'Home'", "mill/Rooms.txt": hall}, 0, "farm", "mill")
	equal(t, "titles", []string{farm.Title, shelf.Get("farm").Title}, []string{"Farm", "Home"})

	check(t, os.Remove(filepath.Join(dir, "cave.txt")))
	reload("a removal", nil, 0, "cave")
	check(t, os.RemoveAll(dir))
	reload("losing the folder", nil, 1)
	equal(t, "worlds", namesOn(shelf), []string{"farm", "mill"})
}

func TestReadersAndReloadsMayOverlap(t *testing.T) {
	shelf, _ := NewShelf(nil, files{"FarmRooms.txt": hall}.write(t, t.TempDir()))
	var all sync.WaitGroup
	for range 8 {
		all.Go(func() { shelf.Reload() })
		all.Go(func() { equal(t, "worlds", namesOn(shelf), []string{"farm"}) })
	}
	all.Wait()
}

func TestShelvesWithNoFolder(t *testing.T) {
	layout := files{"FarmRooms.txt": hall}.load(t).Layout
	for shelf, want := range map[*Shelf][]string{nil: nil, ShelfOf(layout): {"farm"}} {
		changed, problems := shelf.Reload()
		equal(t, "news", len(changed)+len(problems), 0)
		equal(t, "worlds", namesOn(shelf), want)
		equal(t, "has the farm", shelf.Get("farm") == layout, want != nil)
	}
}
