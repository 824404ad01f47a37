//go:build unix

package e2e

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	storedRuns     = "testdata/runs"
	storedPassword = "fixture"
)

// stopSignals has the signal for each way in which a scene's server can end.
var stopSignals = map[string]os.Signal{"stopped": syscall.SIGTERM, "killed": syscall.SIGKILL}

// A storedScene is a database that a release wrote, with the transcript of how that release played on from it.
type storedScene struct {
	scene
	folder, stop string
}

func (f storedScene) path(extension string) string {
	return filepath.Join(f.folder, f.name+"."+f.stop+extension)
}

func (f storedScene) serverFlags() []string {
	return slices.Concat(f.flags, []string{"--rate", "0", "--worlds", filepath.Join(f.folder, "worlds")})
}

func eachStoredScene(t *testing.T, folder string, test func(*testing.T, storedScene)) {
	for _, sc := range scenes {
		if filepath.Base(folder) < sc.since {
			continue
		}
		for stop := range stopSignals {
			t.Run(filepath.Base(folder)+"/"+sc.name+"/"+stop, func(t *testing.T) {
				t.Parallel()
				test(t, storedScene{sc, folder, stop})
			})
		}
	}
}

func TestRunsThatAReleaseStoredPlayOnAsTheyDidThere(t *testing.T) {
	t.Parallel()
	folders, err := filepath.Glob(storedRuns + "/*")
	if err != nil || len(folders) == 0 {
		t.Fatalf("no fixtures in %s: %v", storedRuns, err)
	}
	for _, folder := range folders {
		eachStoredScene(t, folder, func(t *testing.T, f storedScene) {
			want := readLines(t, f.path(".txt"))
			transcript, _ := f.playOn(t)
			got := strings.Split(strings.TrimRight(transcript, "\n"), "\n")
			same := 0
			for same < min(len(got), len(want)) && got[same] == want[same] {
				same++
			}
			if !slices.Equal(got, want) {
				around := func(lines []string) string { return strings.Join(lines[max(0, same-3):min(len(lines), same+5)], "\n") }
				t.Errorf("%s:%d: the release gave:\n%s\nand this gives:\n%s", f.path(".txt"), same+1, around(want), around(got))
			}
		})
	}
}

// playOn continues the scene from the fixture. It returns the transcript, and each hero's status on logging in.
func (f storedScene) playOn(t *testing.T) (transcript string, firstStatus map[string]string) {
	firstStatus = make(map[string]string)
	logIn := func(s *server) *sceneRecorder {
		c := new(sceneRecorder)
		for _, name := range f.heroes() {
			a := s.scenePlayer()
			a.loginWithPassword(name, storedPassword)
			c.players = append(c.players, a)
			c.transcribe(a, "(logs in)")
			if firstStatus[name] == "" {
				firstStatus[name] = a.latestStatus()
			}
		}
		return c
	}
	if f.over != nil {
		// With its times an hour ahead, the fight stays as it was stored.
		held, _ := f.open(t, time.Now().Add(time.Hour))
		transcript = "# Before the next round\n" + logIn(held).transcript.String() + "# After the fight\n"
	}
	s, day := f.open(t, time.Now())
	if f.over != nil {
		eventually(t, "the fight is over", func() bool { return f.over(s) })
	}
	c := logIn(s)
	c.playLines(f.after)
	transcript += c.transcript.String()

	for n := 1; ; n++ {
		replay := s.replay(n)
		if replay.status != 0 {
			replay.fails("no run")
			break
		}
		// The first line is dropped because it has the time of day.
		_, story, _ := strings.Cut(replay.stdout, "\n")
		transcript += fmt.Sprintf("# Replay %d\n%s", n, story)
	}
	lacks(t, s.log.String(), "level=ERROR")
	return strings.ReplaceAll(transcript, day, "DAY"), firstStatus
}

func (s *server) replay(number int) result {
	return run(s.t, mud(s.t, "replay", "--data", s.data, strconv.Itoa(number)), "")
}

// open starts a server on a copy of the fixture, with its times shifted as if it had been written at the given moment.
func (f storedScene) open(t *testing.T, written time.Time) (s *server, day string) {
	t.Helper()
	packed, err := os.Open(f.path(".db.gz"))
	check(t, err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	check(t, err)
	database, err := io.ReadAll(unpacked)
	check(t, err)

	s = &server{t: t, data: t.TempDir(), flags: f.serverFlags()}
	file := filepath.Join(s.data, "catacomb.db")
	writeFile(t, file, string(database))
	day = shiftTimes(t, file, written)
	s.start()
	return s, day
}
