//go:build unix

package shelf

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func TestAFIFOIsRefusedWithoutWaiting(t *testing.T) {
	for _, name := range []string{"Rooms.txt", "Objects.txt"} {
		dir := t.TempDir()
		if name != "Rooms.txt" {
			files{"Rooms.txt": hall}.write(t, dir)
		}
		fifo := filepath.Join(dir, name)
		check(t, syscall.Mkfifo(fifo, 0o600))
		_, err := Load(dir)
		says(t, err, fifo+": this is a pipe or a device")
	}
}

func TestNoKindOfWorldFollowsALinkOutOfItsFolder(t *testing.T) {
	const realm = "start = 'town/hall'\n"
	const town = "title = 'Town'\n[room.hall]\nname = 'Hall'\ndescription = 'A hall.'\n"
	for link, world := range map[string]files{
		"Rooms.txt":   {"Rooms.txt": hall},
		"Objects.txt": {"Rooms.txt": hall, "Objects.txt": "KEY\na key\n1\n"},
		"realm.toml":  {"realm.toml": realm, "town.toml": town},
		"town.toml":   {"realm.toml": realm, "town.toml": town},
		"hut.are":     {"hut.are": areaFile},
	} {
		dir := world.write(t, t.TempDir())
		_, err := Load(dir)
		check(t, err)
		outside := filepath.Join(t.TempDir(), link)
		check(t, os.Rename(filepath.Join(dir, link), outside))
		check(t, os.Symlink(outside, filepath.Join(dir, link)))
		if _, err := Load(dir); err == nil || !strings.Contains(err.Error(), link+": this is a symbolic link") {
			t.Errorf("with %s as a link, Load gives %v", link, err)
		}
	}
}

func TestCreditsShowNoFileFromOutsideTheWorld(t *testing.T) {
	top := files{"credits": "SECRET", "hut/hut.are": areaFile, "hut/thanks": "With thanks"}.write(t, t.TempDir())
	for link, target := range map[string]string{
		"credits": filepath.Join(top, "credits"), "LICENSE": "../credits", "text": "..", "credits.txt": "thanks",
	} {
		check(t, os.Symlink(target, filepath.Join(top, "hut", link)))
	}
	worlds := t.TempDir()
	check(t, os.Symlink(filepath.Join(top, "hut"), filepath.Join(worlds, "hut")))
	shelf, problems := NewShelf(nil, worlds)
	equal(t, "problems", problems, nil)
	realm := shelf.Get("hut").Realm
	if shown := realm.Credits + realm.Licence; strings.Contains(shown, "SECRET") || !strings.Contains(shown, "With thanks") {
		t.Errorf("the credits and the licence are %q", shown)
	}
}

func TestALinkThatTheUserNamesIsFollowed(t *testing.T) {
	target := filepath.Join(files{"FarmRooms.txt": hall}.write(t, t.TempDir()), "FarmRooms.txt")
	link := filepath.Join(t.TempDir(), "LinkRooms.txt")
	check(t, os.Symlink(target, link))
	world, err := Load(link)
	check(t, err)
	equal(t, "rooms", len(world.Layout.Rooms), 1)
}
