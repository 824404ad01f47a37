package gametest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
)

const (
	// Pace is the time between two rounds on every stage.
	Pace game.Tick = 1000
	// Epoch is the time at which every stage starts. It is not 0, because 0 means never.
	Epoch game.Tick = 1_000_000
)

// A Stage drives one zone as the server would, with a clock and a journal. It writes down what every hero reads.
type Stage struct {
	*testing.T
	Zone *game.Zone
	Now  game.Tick
	// Out collects what the heroes have read.
	Out strings.Builder
	// WaitsForOrders is the hero whose inputs have WaitsForOrders set.
	WaitsForOrders game.HeroID
	// Records are the saved records of a zone that has Persistence, apart from its characters.
	Records map[string][]byte

	setUps []Directive
	// names has each hero that the script has named. A hero's ID is their index plus one.
	names []string
	// base is the snapshot that the journal starts from.
	base    []byte
	journal []journalled

	// characters and Records take the place of base and journal in a zone that has Persistence.
	characters map[game.HeroID]*character
	holders    map[entity.ID]game.HeroID
}

type journalled struct {
	at    game.Tick
	input []byte
}

// NewZone starts a zone that needs no world.
func NewZone(spec game.Spec, seed int64, pace game.Tick) *game.Zone {
	return game.New(game.ZoneConfig{Spec: spec, Seed: seed, Pace: pace})
}

// NewStage returns a stage for a test that is written in Go instead of as a transcript.
func NewStage(t *testing.T, z *game.Zone, setUps ...Directive) *Stage {
	s := &Stage{T: t, Zone: z, Now: Epoch, setUps: setUps}
	s.base = s.snapshot(z)
	return s
}

// Pick returns one of its arguments at random.
func Pick[T any](dice *game.Dice, from ...T) T { return from[dice.Roll(0, len(from)-1)] }

// Do carries out one line of a script.
func (s *Stage) Do(line string) {
	s.Helper()
	if run := find(s, line, s.setUps, commonSetUps); run != nil {
		s.CheckReplay()
		run()
		s.Rebase()
	} else if run := find(s, line, actions); run != nil {
		run()
	} else {
		s.Fatalf("no directive matches %q", line)
	}
}

// Rebase starts a new journal. Call it after changing the zone other than by an input.
func (s *Stage) Rebase() {
	s.base = s.snapshot(s.Zone)
	s.journal = nil
	if s.isPersistent() {
		s.save(game.Result{ChangedHeroes: s.Zone.Heroes})
	}
}

// ID returns the ID of the hero with a name. The hero need not have entered the zone.
func (s *Stage) ID(name string) game.HeroID {
	if !slices.Contains(s.names, name) {
		s.names = append(s.names, name)
	}
	return game.HeroID(slices.Index(s.names, name) + 1)
}

// Hero returns the hero with a name, and fails the test if they are not in the zone.
func (s *Stage) Hero(name string) *game.Hero {
	h := s.Zone.Hero(s.ID(name))
	if h == nil {
		s.Fatalf("%s is not in the zone", name)
	}
	return h
}

// Room returns the room with an ID, and fails the test if there is none.
func (s *Stage) Room(id string) *content.Room {
	room := s.Zone.Layout.Room(content.RoomID(id))
	if room == nil {
		s.Fatalf("there is no room %s", id)
	}
	return room
}

// Send steps the zone with an input from, or about, the named hero.
func (s *Stage) Send(name string, in game.Input) game.Result {
	in.Hero = s.ID(name)
	return s.Step(in)
}

// Step plays an input, saves what changed, and writes down what the heroes read.
func (s *Stage) Step(in game.Input) game.Result {
	in.WaitsForOrders = in.Hero == s.WaitsForOrders && in.Kind != game.Away
	if in.Kind == game.Enter && s.isPersistent() && in.Saved == nil {
		in.Saved = s.savedCharacter(in.Hero)
	}
	result := s.Zone.Step(s.Now, in)
	if s.isPersistent() {
		defer s.save(result)
	} else if result.Changed {
		input, err := json.Marshal(in)
		s.must(err)
		s.journal = append(s.journal, journalled{s.Now, input})
	}
	if result.Deferred {
		s.note(in.Hero, "deferred")
	}
	s.writeResult(result)
	return result
}

// writeResult writes down what each hero read in a step, and then any script errors, departures and ended runs.
func (s *Stage) writeResult(result game.Result) {
	for _, seen := range result.Events {
		if event.TypeOf(seen.Event).Name == "" {
			s.Fatalf("the event %T is not registered", seen.Event)
		}
		for _, id := range seen.Audience {
			for line := range strings.SplitSeq(event.Marked(seen.Event, seen.View), "\n") {
				fmt.Fprintf(&s.Out, "  %-3s | %s\n", s.names[id-1], line)
			}
		}
	}
	for _, scriptError := range result.ScriptErrors {
		fmt.Fprintf(&s.Out, "  !   %s\n", scriptError)
	}
	for _, id := range result.Departed {
		s.note(id, "departed")
	}
	for _, ended := range result.Ended {
		s.note(ended.Hero, describeRun(ended.Run))
	}
}

// note writes down something about a hero that no player reads.
func (s *Stage) note(id game.HeroID, what string) {
	fmt.Fprintf(&s.Out, "  %-3s = %s\n", s.names[id-1], what)
}

func describeRun(r game.Run) string {
	line := fmt.Sprintf("run %s: banked %d, lost %d, health %d, moves %d, kills %d",
		r.Outcome, r.Gold, r.Lost, r.Health, r.Moves, r.Kills)
	if r.HadCompany {
		line += ", in company"
	}
	if !r.Counts() {
		line += ", not counted"
	}
	return line
}

// wait advances the clock by a number of paces, and wakes the zone for each timer on the way.
func (s *Stage) wait(paces int) {
	end := s.after(paces)
	for at := s.Zone.Timers.Next(); at != 0 && at <= end; at = s.Zone.Timers.Next() {
		s.Now = at
		s.Step(game.Input{Kind: game.Wake})
	}
	s.Now = end
}

func (s *Stage) after(paces int) game.Tick { return s.Now + game.Tick(paces)*Pace }

// WaitForFights lets time pass until every fight has ended.
func (s *Stage) WaitForFights() {
	for paces := 0; len(s.Zone.Fights) > 0; paces++ {
		if paces == 10_000 {
			s.Fatal("a fight never ends")
		}
		s.wait(1)
	}
}

// Restore replaces the zone with one that is restored from its snapshot.
func (s *Stage) Restore() {
	if s.Zone != nil && !s.isPersistent() {
		s.Zone = s.restore(s.snapshot(s.Zone))
	}
}

// CheckReplay rebuilds the zone from its journal, as after a crash, and fails the test if the result differs. That
// catches any step that changed the zone without calling Changed.
func (s *Stage) CheckReplay() {
	s.Helper()
	if s.Zone == nil || s.isPersistent() {
		return
	}
	z := s.restore(s.base)
	for _, entry := range s.journal {
		var in game.Input
		s.must(json.Unmarshal(entry.input, &in))
		z.Step(entry.at, in)
	}
	s.sameState("replaying the journal", z, s.Zone)
}

func (s *Stage) snapshot(z *game.Zone) []byte {
	if z == nil || z.Game().Persistence != nil {
		return nil
	}
	saved, err := z.Snapshot()
	s.must(err)
	return saved
}

func (s *Stage) restore(saved []byte) *game.Zone {
	z, err := game.Restore(saved, func(string) *content.Layout { return s.Zone.Layout })
	s.must(err)
	return z
}

func (s *Stage) sameState(how string, got, want *game.Zone) {
	s.Helper()
	gotJSON := s.snapshot(got)
	wantJSON := s.snapshot(want)
	if !bytes.Equal(gotJSON, wantJSON) {
		s.Fatalf("%s gives another zone:\n got %s\nwant %s", how, gotJSON, wantJSON)
	}
}

func (s *Stage) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}
