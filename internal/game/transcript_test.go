package game

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the indented lines of testdata/*.txt")

const (
	testPace  Tick = 1000
	testEpoch Tick = 1_000_000 // not 0, which means "never"
)

// newZone starts a zone that needs no layout.
func newZone(spec Spec, seed int64, pace Tick) *Zone { return New(spec, nil, seed, pace) }

func restoreZone(t *testing.T, saved []byte, layout *Layout) *Zone {
	t.Helper()
	z, err := Restore(saved, func(string) *Layout { return layout })
	if err != nil {
		t.Fatal(err)
	}
	return z
}

func snapshot(t *testing.T, z *Zone) []byte {
	t.Helper()
	saved, err := z.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

// TestTranscripts plays each file in testdata. Unindented lines are the script
// (see directives_test.go), and indented ones are what it printed.
func TestTranscripts(t *testing.T) {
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
			straight := playScript(t, want, false)
			if *update {
				want = straight.out.String()
				if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			sameText(t, path+" (-update rewrites it)", straight.out.String(), want)

			restored := playScript(t, want, true)
			sameText(t, path+", restored before every line", restored.out.String(), want)
			sameState(t, "restoring before every line", restored.zone, straight.zone)
		})
	}
}

func playScript(t *testing.T, script string, restoring bool) *stage {
	t.Helper()
	s := &stage{t: t, now: testEpoch}
	for line := range strings.Lines(script) {
		if strings.HasPrefix(line, " ") {
			continue
		}
		line = strings.TrimSuffix(line, "\n")
		s.out.WriteString(line + "\n")
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		if restoring {
			s.restore()
		}
		s.do(line)
	}
	s.checkReplay()
	return s
}

// A stage drives one zone as the world would, with a clock and a journal, and
// writes down what every hero reads.
type stage struct {
	t     *testing.T
	zone  *Zone
	now   Tick
	names []string // a hero's ID is their index plus one
	out   strings.Builder
	draft Layout // the adventure that the script has described so far

	base    []byte // the snapshot that the journal follows
	journal []journalled
}

type journalled struct {
	at    Tick
	input []byte
}

func newStage(t *testing.T, z *Zone) *stage {
	return &stage{t: t, zone: z, now: testEpoch, base: snapshot(t, z)}
}

// do carries out one line of a script.
func (s *stage) do(line string) {
	s.t.Helper()
	if run := edits.find(s, line); run != nil {
		run()
	} else if run := setUps.find(s, line); run != nil {
		// No journalled input makes these changes, so the journal starts again after them.
		s.checkReplay()
		run()
		s.base, s.journal = snapshot(s.t, s.zone), nil
	} else if run := actions.find(s, line); run != nil {
		run()
	} else {
		s.t.Fatalf("no directive matches %q", line)
	}
}

func (s *stage) id(name string) HeroID {
	if !slices.Contains(s.names, name) {
		s.names = append(s.names, name)
	}
	return HeroID(slices.Index(s.names, name) + 1)
}

func (s *stage) hero(name string) *Hero {
	h := s.zone.byID[s.id(name)]
	if h == nil {
		s.t.Fatalf("%s is not in the zone", name)
	}
	return h
}

// send steps the zone with an input from, or about, the named hero.
func (s *stage) send(name string, in Input) Result {
	in.Hero = s.id(name)
	return s.step(in)
}

func (s *stage) step(in Input) Result {
	result := s.zone.Step(s.now, in)
	if result.Changed {
		input, err := json.Marshal(in)
		if err != nil {
			s.t.Fatal(err)
		}
		s.journal = append(s.journal, journalled{s.now, input})
	}
	if result.Deferred {
		s.note(in.Hero, "deferred")
	}
	for _, seen := range result.Sightings {
		for _, id := range seen.Audience {
			for line := range strings.SplitSeq(seen.Event.Text(seen.View), "\n") {
				fmt.Fprintf(&s.out, "  %-3s | %s\n", s.names[id-1], line)
			}
		}
	}
	for _, run := range result.Ended {
		s.note(run.Hero, describeRun(run))
	}
	return result
}

// note writes down something about a hero that no player reads.
func (s *stage) note(id HeroID, what string) {
	fmt.Fprintf(&s.out, "  %-3s = %s\n", s.names[id-1], what)
}

func describeRun(r Run) string {
	line := fmt.Sprintf("run %s: banked %d, lost %d, health %d, moves %d, kills %d",
		r.Outcome, r.Gold, r.Lost, r.Health, r.Moves, r.Kills)
	if r.Party {
		line += ", in company"
	}
	if !r.Counts() {
		line += ", not counted"
	}
	return line
}

// wait lets paces go by, waking the zone whenever it asks.
func (s *stage) wait(paces int) {
	end := s.after(paces)
	for at := s.zone.NextWake(); at != 0 && at <= end; at = s.zone.NextWake() {
		s.now = at
		s.step(Input{Kind: Wake})
	}
	s.now = end
}

func (s *stage) after(paces int) Tick { return s.now + Tick(paces)*testPace }

func (s *stage) waitForFights() {
	for paces := 0; len(s.zone.Fights) > 0; paces++ {
		if paces == 10_000 {
			s.t.Fatal("a fight never ends")
		}
		s.wait(1)
	}
}

func (s *stage) restore() {
	if s.zone != nil {
		s.zone = restoreZone(s.t, snapshot(s.t, s.zone), s.zone.layout)
	}
}

// checkReplay recovers the zone as after a crash, which shows up any step that
// changed it without saying so.
func (s *stage) checkReplay() {
	s.t.Helper()
	if s.zone == nil {
		return
	}
	z := restoreZone(s.t, s.base, s.zone.layout)
	for _, entry := range s.journal {
		var in Input
		if err := json.Unmarshal(entry.input, &in); err != nil {
			s.t.Fatal(err)
		}
		z.Step(entry.at, in)
	}
	sameState(s.t, "replaying the journal", z, s.zone)
}

func sameState(t *testing.T, how string, got, want *Zone) {
	t.Helper()
	if got, want := snapshot(t, got), snapshot(t, want); !bytes.Equal(got, want) {
		t.Fatalf("%s gives another zone:\n got %s\nwant %s", how, got, want)
	}
}

func sameText(t *testing.T, what, got, want string) {
	t.Helper()
	const end = "(the end)"
	gotLines, wantLines := strings.Split(got+end, "\n"), strings.Split(want+end, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Fatalf("%s, line %d:\n got %s\nwant %s", what, i+1, gotLines[i], wantLines[i])
		}
	}
}
