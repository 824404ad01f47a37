package shelf

import (
	"os"
	"path/filepath"
	"testing"

	"catacomb/internal/content"
)

func copyClassic(t *testing.T, name, to string) {
	t.Helper()
	check(t, os.CopyFS(to, os.DirFS(filepath.Join("..", "classic", "testdata", name))))
}

const areaFile = "#ROOMS\n#7\nHut~\n~\n0 0 0\nS\n#0\n#$\n"

func TestClassicWorldsAreShelvedAndReloaded(t *testing.T) {
	dir := files{"Hut.ARE": areaFile, "FarmRooms.txt": hall}.write(t, t.TempDir())
	copyClassic(t, "saltings", filepath.Join(dir, "Salt Pans", "lib", "world"))
	copyClassic(t, "highmoor", filepath.Join(dir, "moor"))
	shelf, problems := NewShelf(nil, dir)
	equal(t, "problems", len(problems), 0)
	equal(t, "worlds", namesOn(shelf), []string{"farm", "hut", "moor", "salt-pans"})
	reload := func(what string, edit files, wantProblems int, wantChanged ...string) {
		t.Helper()
		edit.write(t, dir)
		changed, problems := shelf.Reload()
		equal(t, what+" changes", changed, wantChanged)
		equal(t, what+" has problems", len(problems), wantProblems)
	}
	reload("no edit", nil, 0)
	reload("an edit", files{"moor/cairn.are": areaFile}, 0, "moor")
	reload("settings", files{"Salt Pans/realm.toml": "start = 8401", "hut.toml": "title = 'Home'"}, 0, "hut", "salt-pans")
	reload("broken settings", files{"Salt Pans/realm.toml": "start = 1"}, 1)
	equal(t, "the start", shelf.Get("salt-pans").Start().Number, 8401)

	check(t, os.RemoveAll(filepath.Join(dir, "moor")))
	reload("removal", files{"Salt Pans/realm.toml": "start = 8401"}, 0, "moor")
}

func TestTheShelfsOwnFolderMayBeAClassicWorld(t *testing.T) {
	for _, name := range []string{"saltings", "highmoor"} {
		shelf, problems := NewShelf(nil, filepath.Join("..", "classic", "testdata", name))
		equal(t, "problems", len(problems), 0)
		equal(t, "worlds", namesOn(shelf), []string{name})
	}
}

func TestAWorldFolderIsNamedAfterItsServerAndKeepsItsStorageKey(t *testing.T) {
	lib := filepath.Join(t.TempDir(), "oldmud", "lib")
	copyClassic(t, "saltings", filepath.Join(lib, "world"))
	for dir, name := range map[string]string{filepath.Join(lib, "world"): "oldmud", lib: "world"} {
		shelf, problems := NewShelf(nil, dir)
		equal(t, "problems", len(problems), 0)
		equal(t, "worlds", namesOn(shelf), []string{name})
		equal(t, "the key", shelf.StorageKey(shelf.Get(name)), "world")
		equal(t, "the key is claimed", shelf.Claims("world"), true)
	}
}

func TestAnAdoptedWorldKeepsItsStorageKeyAndHidesItsRenamedTree(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "newmud", "lib", "world")
	copyClassic(t, "saltings", dir)
	shelf, _ := NewShelf(nil, dir)
	adopted := &content.Layout{Name: "oldmud"}
	shelf.SetBuilt("oldmud", adopted, "world")
	equal(t, "worlds", namesOn(shelf), []string{"oldmud"})
	equal(t, "the key", shelf.StorageKey(adopted), "world")
	equal(t, "superseded", shelf.Superseded(), []string{"newmud"})
	shelf.SetBuilt("oldmud", nil, "world")
	equal(t, "worlds on offer after a withdrawal", len(shelf.All()), 0)
	shelf.SetBuilt("oldmud", nil, "")
	equal(t, "worlds after a deletion", namesOn(shelf), []string{"newmud"})
}
