package realm

import (
	"encoding/json"
	"testing"

	"catacomb/internal/game"
	"catacomb/internal/games/realm/state"
)

// Nearly every command of a busy server takes one of these paths, and its slowest replies wait for the garbage collector.
func TestTheHotPathsAllocateLittle(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	b.enter("north")
	b.enter("east")
	step := func(kind game.InputKind, words string) {
		b.Zone.Step(b.Now, game.Input{Kind: kind, Hero: b.Hero.ID, Text: words})
	}
	var status game.Status
	var record any
	for _, path := range []struct {
		name string
		most float64
		run  func()
	}{
		{"a look in a shop", 11, func() { step(game.Look, "") }},
		{"a status in a shop", 22, func() { b.Zone.FillStatus(b.Hero, &status) }},
		{"a step out and back", 32, func() { step(game.Go, "west"); step(game.Go, "east") }},
		// The race detector empties pools at random, which costs the encoder about six more.
		{"a character's record", 8, func() {
			record, _ = state.SaveCharacter(b.Hero, record)
			_, _ = json.Marshal(record)
		}},
	} {
		if count := testing.AllocsPerRun(50, path.run); count > path.most {
			t.Errorf("%s makes %.0f allocations, and may make %.0f", path.name, count, path.most)
		}
	}
}

func TestAStatusSharesThePartsThatHaveNotChanged(t *testing.T) {
	b := newBot(lowWater(t, 1), "Ann", "warden")
	b.enter("north")
	b.enter("east")
	first, second := b.Zone.Status(b.Hero), b.Zone.Status(b.Hero)
	isShared := &first.Wares[0] == &second.Wares[0] && &first.Sheet.Skills[0] == &second.Sheet.Skills[0]
	if !isShared {
		t.Error("the wares or the skills were made again")
	}
}
