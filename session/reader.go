package session

import (
	"fmt"
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A narrator retells events for a screen reader: maps in words, fights in brief.
type narrator struct{ dealt, taken int }

// retell shows what stands for a message, which may be nothing yet.
func (n *narrator) retell(m *wire.Message, show func(*wire.Message)) {
	say := func(words string) { show(wire.Say(wire.Notice{Words: words})) }
	switch e := m.Event.(type) {
	case game.Hit:
		switch m.View {
		case game.Actor:
			n.dealt += e.Damage
		case game.Target:
			n.taken += e.Damage
		}
	case game.Defeated, game.Lineup:
		n.sumUp(say)
		show(m)
	case game.Death:
		if m.View == game.Actor { // anyone else's is told to the whole zone, and ends no fight of ours
			n.sumUp(say)
		}
		show(m)
	case game.Shifted:
		*n = narrator{}
		show(m)
	case game.Chart:
		say(e.Words())
	case game.Atlas:
		say(e.Words())
	case game.Group:
		say(e.Brief())
	case wire.Summary:
		n.sumUp(say)
		say(e.WithoutArt())
	case wire.Relayed:
		switch e.Original().(type) {
		case game.Hit, game.Chart, game.Atlas: // only their text is relayed, which cannot be retold
		default:
			say(strings.TrimPrefix(e.Hero+": "+e.Words, ": "))
		}
	default:
		show(m)
	}
}

// sumUp tells the blows that have been held back.
func (n *narrator) sumUp(say func(string)) {
	if n.dealt+n.taken > 0 {
		say(fmt.Sprintf("You dealt %d and took %d.", n.dealt, n.taken))
		*n = narrator{}
	}
}
