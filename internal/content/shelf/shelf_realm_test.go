package shelf

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	realmFile = `start = "town/hall"`
	townFile  = "[room.hall]\nname = \"Hall\"\n"
)

func TestARealmIsShelvedAndReloaded(t *testing.T) {
	dir := files{
		"Salt Marsh/Realm.toml": realmFile, "Salt Marsh/town.toml": townFile, "Salt Marsh/notes.txt": hall, "FarmRooms.txt": hall,
	}.write(t, t.TempDir())
	shelf, problems := NewShelf(nil, dir)
	equal(t, "problems", len(problems), 0)
	equal(t, "worlds", namesOn(shelf), []string{"farm", "salt-marsh"})
	first := shelf.Get("salt-marsh")

	changed, _ := shelf.Reload()
	equal(t, "changes with no edit", len(changed), 0)

	files{"Salt Marsh/town.toml": townFile + "exits.n = 'x'\ndark = 3"}.write(t, dir)
	changed, problems = shelf.Reload()
	if len(changed) > 0 || shelf.Get("salt-marsh") != first || len(problems) != 1 || strings.Count(problems[0].Error(), "town.toml:") != 2 {
		t.Errorf("a broken edit changed %v, and reported %v", changed, problems)
	}

	files{"Salt Marsh/town.toml": townFile + "safe = true"}.write(t, dir)
	changed, _ = shelf.Reload()
	equal(t, "changes", changed, []string{"salt-marsh"})
	equal(t, "the edit", shelf.Get("salt-marsh").Start().Safe, true)

	check(t, os.RemoveAll(filepath.Join(dir, "Salt Marsh")))
	shelf.Reload()
	equal(t, "worlds", namesOn(shelf), []string{"farm"})
}

func TestTheShelfsOwnFolderMayBeARealm(t *testing.T) {
	dir := files{
		"fen/realm.toml": realmFile, "fen/town.toml": townFile, "arena/realm.toml": realmFile, "arena/town.toml": townFile,
	}.write(t, t.TempDir())
	shelf, _ := NewShelf(nil, filepath.Join(dir, "fen"))
	equal(t, "worlds", namesOn(shelf), []string{"fen"})

	shelf, _ = NewShelf(nil, dir)
	equal(t, "worlds", namesOn(shelf), []string{"arena", "fen"})
}
