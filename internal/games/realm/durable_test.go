package realm

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"catacomb/internal/content"
	"catacomb/internal/content/native/nativetest"
	"catacomb/internal/game"
	"catacomb/internal/game/entity"
	"catacomb/internal/game/gametest"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
)

// durableState lists all that heroes and scripts have made of a realm's rooms. It leaves out what resets have placed.
func durableState(s *state.State, layout *content.Layout) (facts []string) {
	var add func(where string, things ...game.Thing)
	add = func(where string, things ...game.Thing) {
		for _, t := range things {
			if !t.Placed {
				facts = append(facts, fmt.Sprintf("%s: %s #%d", where, t.Kind, t.ID))
			}
			add(where+" in "+t.Kind, state.Contents(t)...)
		}
	}
	for _, room := range s.Rooms() {
		for _, f := range room.Floor {
			add(string(room.ID), f.Thing)
		}
		for _, m := range room.Monsters {
			add(m.Kind, slices.Concat(m.Carries, m.Resells)...)
			if len(m.Flags) > 0 || m.Stolen > 0 || m.SpawnPoint.IsSummoned {
				facts = append(facts, fmt.Sprint(m.Kind, m.ID, m.Flags, m.Stolen))
			}
		}
	}
	owners := []state.Owner{}
	for _, room := range layout.Rooms {
		owners = append(owners, state.RoomOwner(room.ID))
	}
	for _, item := range layout.Realm.Catalog.AllItems {
		owners = append(owners, state.ItemOwner(item.ID))
	}
	for _, owner := range owners {
		if flags := s.Flags.Of(owner); len(flags) > 0 {
			facts = append(facts, fmt.Sprint(owner, flags))
		}
	}
	for _, timer := range s.ScriptTimers.All() {
		facts = append(facts, fmt.Sprint(timer.Owner, timer.Name, timer.Hero, timer.At))
	}
	slices.Sort(facts)
	return facts
}

// checkSaved fails if a crash now would lose or double anything.
func checkSaved(s *gametest.Stage) {
	s.Helper()
	saved, err := state.Decode(s.Records)
	if err != nil {
		s.Fatal(err)
	}
	if got, want := durableState(saved, s.Zone.Layout), durableState(actions.In(s.Zone).State, s.Zone.Layout); !slices.Equal(got, want) {
		s.Fatalf("the records have\n%q\nand the realm has\n%q", got, want)
	}
	isTaken := make(map[entity.ID]bool)
	var claim func(things ...game.Thing)
	claim = func(things ...game.Thing) {
		for _, t := range things {
			if t.ID == 0 || isTaken[t.ID] {
				s.Fatalf("%+v has no identity of its own", t)
			}
			isTaken[t.ID] = true
			claim(state.Contents(t)...)
		}
	}
	for _, h := range s.Zone.Heroes {
		claim(state.Held(h)...)
	}
	for _, room := range saved.Rooms() {
		for _, f := range room.Floor {
			claim(f.Thing)
		}
		for _, m := range room.Monsters {
			claim(slices.Concat(m.Carries, m.Resells)...)
		}
	}
}

func TestASaveFollowsTheChangeAndNotTheSizeOfTheRealm(t *testing.T) {
	s := gametest.NewStage(t, open(load(t, nativetest.Generate(2000, 1000)), 1, gametest.Pace))
	for _, line := range []string{"Ann enters", "Ann> east", "Ann> east", "Ann> south", "wait 600", "Ann> drop bread"} {
		s.Do(line)
	}
	if keys := slices.Sorted(maps.Keys(s.Records)); !slices.Equal(keys, []string{"realm", "room a0/r12", "standing level 1"}) {
		t.Errorf("the records are %q", keys)
	}
}

func TestADamagedRecordCostsOnlyItself(t *testing.T) {
	decoded, err := state.Decode(map[string][]byte{
		"room a/barn": []byte(`{"floor": 7}`), "room a/yard": []byte(`{"floor": [{"id": 1, "kind": "a/pie"}]}`),
	})
	if err == nil || !strings.Contains(err.Error(), "room a/barn") || len(decoded.Peek("a/yard").Floor) != 1 {
		t.Errorf("the error is %v, and the rooms are %+v", err, decoded.Rooms())
	}
}

func TestWhatFormat4KeptIsSplitIntoRecords(t *testing.T) {
	s := gametest.NewStage(t, open(abbey(t), 1, gametest.Pace))
	s.Records = map[string][]byte{"format4": []byte(`{
		"abbey/porch": {"floor": [{"kind": "abbey/box", "bag": {"things": [{"kind": "abbey/pearl"}]}}], "latches": {"north": 0}, "relatch_at": 9000000},
		"gone/room": {"floor": [{"kind": "abbey/bun"}]},
		"": {"scripts": {"flags": {"room abbey/porch": [{"name": "rung", "type": "int", "number": 4}]},
			"timers": [{"at": 9000000, "owner": {"kind": "room", "id": "abbey/porch"}, "name": "echo", "room": "abbey/porch"}]}}}`)}
	for range 2 {
		s.Reopen(s.Zone.Layout)
		s.Out.Reset()
		s.Do("Ann enters")
		s.Do("Ann> look box")
		checkSaved(s)
		facts := strings.Join(durableState(actions.In(s.Zone).State, s.Zone.Layout), "\n") + s.Out.String()
		for _, want := range []string{"The box holds a pearl.", "Exits: north,", "gone/room: abbey/bun", "rung int 4", "echo"} {
			if !strings.Contains(facts, want) {
				t.Errorf("%q is not in:\n%s", want, facts)
			}
		}
	}
	if s.Records["format4"] != nil {
		t.Error("the old record is still there")
	}
}

func TestEditsLeaveNoOldContentInMemory(t *testing.T) {
	version := func(n int) *content.Layout {
		return load(t, oneArea(fmt.Sprintf(`
			[room.hall]
			name = "Hall"
			exits = { east = "old%d", west = "kept" }
			[room.old%[1]d]
			name = "Old"
			exits.west = "hall"
			[room.kept]
			name = "Kept"
			monsters = ["rat"]
			[monster.rat]
			name = "a rat"`, n)))
	}
	z := game.New(game.ZoneConfig{Spec: DraftOf("mill"), World: version(0), Pace: gametest.Pace})
	s := gametest.NewStage(t, z)
	for _, line := range []string{"Ann enters", "Ann> scan"} {
		s.Do(line)
	}
	for n := 1; n <= 30; n++ {
		for _, line := range []string{"Ann> east", "Ann> open nothing", "Ann> drop bread", "Ann> take bread", "Ann> west"} {
			s.Do(line)
		}
		s.Step(game.Input{Kind: game.Reload, Layout: version(n)})
	}
	r := actions.In(z)
	kept := r.Peek("a/kept")
	if len(r.Rooms()) != 2 || kept.Room != nil || kept.Monsters[0].Prototype().Name != "" || len(s.Records) > 2 {
		t.Errorf("%d rooms have state, %d have records, and one still has the content %+v", len(r.Rooms()), len(s.Records), kept.Room)
	}
}
