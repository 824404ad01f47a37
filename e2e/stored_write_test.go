//go:build unix

package e2e

import (
	"bytes"
	"compress/gzip"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content/native/nativetest"
)

var storeRuns = flag.String("store-runs", "", "with -mud, write that release's fixtures to this new folder of "+storedRuns)

func TestWriteStoredRuns(t *testing.T) {
	if *storeRuns == "" {
		t.Skip("no -store-runs")
	}
	if *prebuiltBinary == "" {
		t.Fatal("-store-runs needs -mud: only a release can say how its runs play on")
	}
	folder := filepath.Join(storedRuns, *storeRuns)
	// The fixtures get their own copy of the worlds, because a run resumes differently in an edited world.
	check(t, os.CopyFS(filepath.Join(folder, "worlds"), os.DirFS(cottage)))
	check(t, os.CopyFS(filepath.Join(folder, "worlds", "hollow"), nativetest.Hollow()))
	check(t, os.CopyFS(filepath.Join(folder, "worlds", "shrine"), os.DirFS("testdata/shrine")))
	eachStoredScene(t, folder, func(t *testing.T, f storedScene) {
		last := f.write(t)
		transcript, firstStatus := f.playOn(t)
		for name, status := range firstStatus {
			if name != f.ends && !slices.Contains(last[name], status) {
				t.Errorf("%s was stopped at %q, and came back at %q", name, last[name], status)
			}
		}
		writeFile(t, f.path(".txt"), transcript)
	})
}

// write plays the scene and stores its database. It returns the statuses that each hero may have had at the stop. There is
// only one for each hero, unless a fight was going on.
func (f storedScene) write(t *testing.T) (last map[string][]string) {
	s, c := startServer(t, append(f.serverFlags(), withMetrics)...), new(sceneRecorder)
	c.confirmsLeaving = filepath.Base(f.folder) != "format1"
	for _, name := range f.heroes() {
		a := s.scenePlayer()
		a.login(name).savePassword(storedPassword)
		c.players = append(c.players, a)
	}
	if f.builder != "" {
		s.admin("builder", f.builder).ok()
	}
	players := slices.Clone(c.players)
	c.playLines(f.enter)
	s.awaitSaved()
	c.playLines(f.play)

	first := players[0]
	if !first.out.await(func(text string, _ bool) bool { return strings.Count(text, "You get hit") >= f.blows }) {
		t.Fatalf("%s never took %d blows:\n%s", first.name, f.blows, tail(first.out.String()))
	}
	earlier := make(map[string]int)
	for _, a := range players {
		earlier[a.name] = len(a.statuses()) - 1
	}
	if strings.HasSuffix(f.play[len(f.play)-1], leaveBattle) && f.stop == "killed" {
		eventually(t, "the wish to leave is saved", func() bool {
			return s.selectOne(`SELECT COUNT(*) FROM steps JOIN zones ON id = zone
				WHERE CAST(steps AS TEXT) LIKE '%"leave"%' AND CAST(snapshot AS TEXT) LIKE '%"arena"%'`) != "0"
		})
	}
	s.awaitSaved()
	s.signal(stopSignals[f.stop])

	last = make(map[string][]string)
	for _, a := range players {
		a.expectClosed()
		last[a.name] = a.statuses()[earlier[a.name]:]
		if f.over != nil && strings.Contains(a.latestStatus(), "Enemies:[]") {
			t.Fatal("the fight was over before the stop; try again on a quieter machine")
		}
	}
	if hasSteps := s.selectOne(`SELECT COUNT(*) FROM steps`) != "0"; hasSteps != (f.stop == "killed") {
		t.Fatalf("steps to replay after the server was %s: %v", f.stop, hasSteps)
	}
	// That query closed the last connection to the database, so SQLite has merged its write-ahead log into the file.
	database, err := os.ReadFile(s.databaseFile())
	check(t, err)
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_, err = packer.Write(database)
	check(t, err)
	check(t, packer.Close())
	writeFile(t, f.path(".db.gz"), packed.String())
	return last
}
