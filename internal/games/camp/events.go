package camp

import (
	"catacomb/internal/event"
)

func init() {
	event.Register[Campfire](event.Type{Name: "camp"})
}

// Campfire describes the camp.
type Campfire struct{}

func (Campfire) Text(event.View) string {
	return "You rest at the camp, where a fire burns low beside the catacomb's mouth.\n" +
		"Type again for another run, play to see the games, or say something."
}
