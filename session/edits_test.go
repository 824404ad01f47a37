package session

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"catacomb/internal/wire"
)

// corridor is a rooms file whose rooms have these numbers, from south to north.
func corridor(numbers ...int) string {
	var file strings.Builder
	for i, n := range numbers {
		fmt.Fprintf(&file, "%d\nPlace %d\nBare stone.\n-----\n", n, n)
		if i+1 < len(numbers) {
			fmt.Fprintf(&file, "NORTH %d\n", numbers[i+1])
		}
		if i > 0 {
			fmt.Fprintf(&file, "SOUTH %d\n", numbers[i-1])
		}
		file.WriteString("\n")
	}
	return file.String()
}

// writes saves a file of the world called cave, which the next start or reload reads.
func (r *testServer) writes(file, contents string) {
	r.Helper()
	if r.worlds == "" {
		r.worlds = r.TempDir()
	}
	r.must(os.WriteFile(filepath.Join(r.worlds, "Cave"+file), []byte(contents), 0o644))
}

func (r *testServer) restart() {
	r.stop()
	r.start()
}

func (r *testServer) reload() {
	r.host.Worlds.Reload()
	r.ask(wire.Query{Op: wire.Reload})
}

func TestASavedHeroWhoseRoomIsRenumberedIsToldAndMoved(t *testing.T) {
	for name, apply := range map[string]func(*testServer){"reload": (*testServer).reload, "restart": (*testServer).restart} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				r.writes("Rooms.txt", corridor(1, 2))
				r.restart()
				r.keyed("Ann").types("play cave\nnorth").reads("Room 2").quits()
				r.writes("Rooms.txt", corridor(1, 3))
				apply(r)
				r.keyed("Ann").reads("your room is gone", "Room 1").types("north").reads("Room 3").quits()
				r.restart()
				r.keyed("Ann").reads("Room 3")
			})
		})
	}
}

func TestStepsSavedBeforeACrashAndAnEditAreKeptOrOwnedUpTo(t *testing.T) {
	for name, test := range map[string]struct {
		edited string
		want   []string
	}{
		"a new room":   {corridor(1, 2, 3, 4), []string{"played again", "You are at Room 3"}},
		"a lost start": {corridor(7, 2, 3), []string{"could not be kept", "You are at Room 7"}},
	} {
		t.Run(name, func(t *testing.T) {
			onServer(t, func(r *testServer) {
				r.writes("Rooms.txt", corridor(1, 2, 3))
				r.restart()
				r.keyed("Ann").types("play cave").waits(time.Second).types("north\nnorth").reads("Room 3").waits(time.Second)
				r.crash()
				r.writes("Rooms.txt", test.edited)
				r.start()
				r.keyed("Ann").reads(test.want...)
			})
		})
	}
}
