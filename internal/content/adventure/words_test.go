package adventure

import (
	"fmt"
	"strings"
	"testing"
)

func TestExitsThatHideBehindACommandOrASlipAreAllReported(t *testing.T) {
	got := files{"Rooms.txt": hall + "WHO 1\nNROTH 1\nSOUTHH 1\nEST 1\nMOUTH 1\nEAT 1\nTEST 1\nATTACK 1\n"}.load(t).Warnings
	equal(t, "warnings", len(got), 4)
	for i, want := range []string{`5: hidden exit: "WHO"`, `6: misspelt direction: "NROTH"`, `7: misspelt`, `8: misspelt`} {
		says(t, got[i], "Rooms.txt:"+want)
	}
}

func TestEveryMistakeInATOMLFileIsReportedAtOnce(t *testing.T) {
	_, err := LoadFS(files{"Rooms.txt": hall, "World.toml": "titel = \"A\"\n[[gold]]\nroom = 9\namount = 0\n"}.fs())
	for i, want := range []string{`World.toml:1: unknown key "titel"`, `World.toml:3: there is no room "9"`, "World.toml:4: amount cannot be 0"} {
		says(t, err.(interface{ Unwrap() []error }).Unwrap()[i], want)
	}
}

func TestObjectsWithExtraLinesAreReadWithOneWarning(t *testing.T) {
	for _, extra := range []string{"weapon\n10\n1\nsharp\n", "heavy\n", "weapon\n10\nsharp\n"} {
		var objects strings.Builder
		for i := range 22 {
			fmt.Fprintf(&objects, "SWORD%d\na sword\n1\n%s\n", i, extra)
		}
		world := files{"Rooms.txt": hall, "Objects.txt": objects.String()}.load(t)
		equal(t, "objects and warnings", []int{len(world.Layout.Objects), len(world.Warnings)}, []int{22, 1})
		says(t, world.Warnings[0], "Objects.txt:4: passed over")
	}
}

func TestAStrayByteAmongUTF8IsPointedOutAndSpoilsNothing(t *testing.T) {
	world := files{"Rooms.txt": "1\nCafé\nA caf\xe9.\n--\nUP 1\n"}.load(t)
	room, got := world.Layout.Start(), world.Warnings
	equal(t, "the room", room.Name+": "+room.Description, "Café: A café.")
	equal(t, "warnings", len(got), 1)
	says(t, got[0], "Rooms.txt:3: the byte E9 is not UTF-8")
	equal(t, "warnings of a Windows file", files{"Rooms.txt": "1\nCaf\xe9\n--\nUP 1\n"}.load(t).Warnings, nil)
}
