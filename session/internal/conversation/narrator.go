package conversation

import (
	"fmt"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/wire"
)

// A narrator retells events for a screen reader. It gives a map in words, and sums up the blows of a fight.
type narrator struct {
	damageDealt, damageTaken int
	// health is what the last blow left the hero. It is zero once the player has been told.
	health int
}

// retell shows the spoken form of a message. A blow is only counted, and the total is told when the fight pauses.
func (n *narrator) retell(m *wire.Message, show func(*wire.Message)) {
	say := func(words string) { show(wire.ForActor(wire.Notice{Words: words})) }
	switch e := m.Event.(type) {
	case combat.Hit:
		switch m.View {
		case event.Actor:
			n.damageDealt += e.Damage
		case event.Target:
			n.damageTaken += e.Damage
		}
		return
	case game.ActionReport:
		if m.View == event.Target && e.Left > 0 {
			n.health = e.Left
		}
	case wire.Relayed:
		// A watcher gets only the text of a blow, which cannot be added up, so the blow is left out.
		if _, isHit := event.Named(e.Type).(combat.Hit); isHit {
			return
		}
	case event.ExchangeEnder:
		if e.EndsExchange(m.View) && n.damageDealt+n.damageTaken > 0 {
			say(fmt.Sprintf("You dealt %d and took %d.", n.damageDealt, n.damageTaken))
			*n = narrator{}
		}
	}
	if words := m.Spoken(); words != "" {
		say(words)
	} else {
		show(m)
	}
}

// endRound tells the hero's health in a fight that runs by the clock. Other fights give it in their question.
func (n *narrator) endRound(words *wording.Catalog, clocked bool, show func(*wire.Message)) {
	if clocked && n.health > 0 {
		show(wire.ForActor(wire.Notice{Words: words.Text("server_health_left", "n", n.health)}))
	}
	n.health = 0
}
