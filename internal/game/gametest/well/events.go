package well

import (
	"fmt"

	"catacomb/internal/event"
)

// Every type of event must be registered. Its Name is stored in replays, so it must never change.
func init() {
	event.Register[Fished](event.Type{Name: "fished", Tone: event.Treasure})
}

// Fished tells that a hero has hooked a coin. It holds plain values and no pointers, because it leaves the zone.
type Fished struct {
	Hero  string `json:"hero"`
	Worth int    `json:"worth"`
}

// Text returns one line for the hero who fished, and another for those who watched.
func (e Fished) Text(v event.View) string {
	if v == event.Actor {
		return fmt.Sprintf("You hook a coin worth %d.", e.Worth)
	}
	return e.Hero + " hooks a coin."
}
