package session

import (
	"fmt"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/wire"
)

// A narrator retells events for a screen reader: maps in words, fights in brief.
type narrator struct {
	dealt, taken int
	health       int // as the last blow left it, or 0 once told
}

// retell shows what stands for a message, which may be nothing yet.
func (n *narrator) retell(m *wire.Message, show func(*wire.Message)) {
	say := func(words string) { show(wire.ForActor(wire.Notice{Words: words})) }
	switch e := m.Event.(type) {
	case combat.Hit:
		switch m.View {
		case event.Actor:
			n.dealt += e.Damage
		case event.Target:
			n.taken += e.Damage
		}
		return
	case game.ActionReport:
		if m.View == event.Target && e.Left > 0 {
			n.health = e.Left
		}
	case wire.Relayed:
		if _, isHit := event.Named(e.Type).(combat.Hit); isHit {
			return // only its text is relayed, which cannot be summed
		}
	case event.Lull:
		if e.Lulls(m.View) && n.dealt+n.taken > 0 {
			say(fmt.Sprintf("You dealt %d and took %d.", n.dealt, n.taken))
			*n = narrator{}
		}
	}
	if words := m.Spoken(); words != "" {
		say(words)
	} else {
		show(m)
	}
}

// endRound tells what blows have left of the hero's health, where no question will.
func (n *narrator) endRound(clocked bool, show func(*wire.Message)) {
	if clocked && n.health > 0 {
		show(wire.ForActor(wire.Notice{Words: fmt.Sprintf("You have %d health.", n.health)}))
	}
	n.health = 0
}
