package session

import (
	"strings"
	"testing"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

func TestTheNarratorSumsUpAFightOnce(t *testing.T) {
	var n narrator
	var told []string
	for _, m := range []*wire.Message{
		wire.Say(game.Hit{Damage: 9}),
		{Event: game.Hit{Damage: 4}, View: event.Target},
		wire.Overhear(game.Hit{Damage: 7}),
		wire.Overhear(game.Death{Hero: "Bob"}),
		wire.Say(game.Hit{Damage: 9}),
		wire.Say(game.Defeated{Monster: "Monster 3"}),
		wire.Say(wire.Relayed{Hero: "Cy", Type: "hit", Words: "You hit for 2"}),
		wire.Say(wire.Relayed{Hero: "Cy", Type: "gold", Words: "You find gold."}),
	} {
		n.retell(m, func(m *wire.Message) { told = append(told, m.Text()) })
	}
	want := "Bob has died of exhaustion.\nYou dealt 18 and took 4.\nMonster 3 has been defeated!\nCy: You find gold."
	if got := strings.Join(told, "\n"); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
