// Package gametest plays games from scripts, with no server. The tests of every game use it.
package gametest

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catacomb/internal/game"
)

var update = flag.Bool("update", false, "rewrite the indented lines of testdata/*.txt")

// Transcripts plays each script in testdata, and checks its output. A file's unindented lines are the script, and its
// indented lines are the expected output. Each script is played three ways: straight through, restored from a snapshot
// before every line, and replayed from its journal.
//
// A script may use the directives of this package and those that setUps returns. The setUps function may be nil. It is
// called again for each playing.
func Transcripts(t *testing.T, setUps func() []Directive) {
	if setUps == nil {
		setUps = func() []Directive { return nil }
	}
	paths, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no transcripts: %v", err)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txt"), func(t *testing.T) {
			file, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			want := string(file)
			straight := playScript(t, want, setUps(), false)
			if *update {
				want = straight.Out.String()
				if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			SameText(t, path+" (-update rewrites it)", straight.Out.String(), want)

			restored := playScript(t, want, setUps(), true)
			SameText(t, path+", restored before every line", restored.Out.String(), want)
			restored.sameState("restoring before every line", restored.Zone, straight.Zone)
		})
	}
}

func playScript(t *testing.T, script string, setUps []Directive, restoring bool) *Stage {
	t.Helper()
	s := &Stage{T: t, Now: Epoch, setUps: setUps}
	var refilled game.Status
	for line := range strings.Lines(script) {
		if strings.HasPrefix(line, " ") {
			continue
		}
		line = strings.TrimSuffix(line, "\n")
		s.Out.WriteString(line + "\n")
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if restoring {
			s.Restore()
		}
		s.Do(line)
		if !restoring {
			checkRefills(s, &refilled, line)
		}
	}
	s.CheckReplay()
	return s
}

// checkRefills checks that a status which passes from hero to hero keeps nothing of the last one, and writes over no other status.
func checkRefills(s *Stage, refilled *game.Status, line string) {
	s.Helper()
	if s.Zone == nil {
		return
	}
	encode := func(status *game.Status) string {
		data, err := json.Marshal(status)
		s.must(err)
		return string(data)
	}
	var last *game.Status
	var lastJSON string
	for _, h := range s.Zone.Heroes {
		fresh := s.Zone.Status(h)
		want := encode(fresh)
		s.Zone.FillStatus(h, refilled)
		SameText(s.T, "a refilled status after "+line, encode(refilled), want)
		if last != nil {
			SameText(s.T, "another hero's status after "+line, encode(last), lastJSON)
		}
		last = fresh
		lastJSON = want
	}
}

// SameText fails the test at the first line where two texts differ.
func SameText(t *testing.T, what, got, want string) {
	t.Helper()
	const end = "(the end)"
	gotLines := strings.Split(got+end, "\n")
	wantLines := strings.Split(want+end, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s, line %d:\n got %s\nwant %s", what, i+1, gotLines[i], wantLines[i])
		}
	}
}
