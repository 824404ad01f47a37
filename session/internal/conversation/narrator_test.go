package conversation

import (
	"strings"
	"testing"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/wire"
)

func TestTheNarratorSumsUpAFightOnce(t *testing.T) {
	var n narrator
	var told []string
	for _, m := range []*wire.Message{
		wire.ForActor(combat.Hit{Damage: 9}),
		{Event: combat.Hit{Damage: 4}, View: event.Target},
		wire.ForBystander(combat.Hit{Damage: 7}),
		wire.ForBystander(game.Death{Hero: "Bob"}),
		wire.ForActor(combat.Hit{Damage: 9}),
		wire.ForActor(combat.Defeated{Monster: "Monster 3"}),
		wire.ForActor(wire.Relayed{Hero: "Cy", Type: "hit", Words: "You hit for 2"}),
		wire.ForActor(wire.Relayed{Hero: "Cy", Type: "gold", Words: "You find gold."}),
	} {
		n.retell(m, func(m *wire.Message) { told = append(told, m.Text()) })
	}
	want := "Bob has died of exhaustion.\nYou dealt 18 and took 4.\nMonster 3 has been defeated!\nCy: You find gold."
	if got := strings.Join(told, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}

func TestTheNarratorTellsHealthOnceAfterARoundOfTheClock(t *testing.T) {
	struck := func(view event.View, left int) *wire.Message {
		return &wire.Message{Event: game.ActionReport{Act: "hit", Who: "the eel", Whom: "Ann", Amount: 3, Left: left}, View: view}
	}
	for name, c := range map[string]struct {
		round   []*wire.Message
		clocked bool
		want    string
	}{
		"the last of two blows":       {[]*wire.Message{struck(event.Target, 97), struck(event.Target, 94)}, true, "You have 94 health."},
		"blows that hurt others":      {[]*wire.Message{struck(event.Actor, 20), struck(event.Bystander, 50)}, true, ""},
		"a fight that asks each time": {[]*wire.Message{struck(event.Target, 97)}, false, ""},
	} {
		var n narrator
		var told []string
		for _, m := range c.round {
			n.retell(m, func(*wire.Message) {})
		}
		for _, clocked := range []bool{c.clocked, true} {
			n.endRound(nil, clocked, func(m *wire.Message) { told = append(told, m.Text()) })
		}
		if got := strings.Join(told, "\n"); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
