package catacomb

import (
	"fmt"

	"catacomb/internal/event"
)

func init() {
	event.Register[Escape](event.Type{Name: "escape", Tone: event.Triumph})
	event.Register[Shifted](event.Type{Name: "shifted", Tone: event.Alert})
}

// An Escape is a hero reaching the exit alive.
type Escape struct {
	Hero string `json:"hero"`
	Gold int    `json:"gold"`
}

func (e Escape) Text(v event.View) string {
	if v == event.Actor {
		return "You have escaped the catacomb"
	}
	return fmt.Sprintf("%s has escaped the catacomb with %d gold.", e.Hero, e.Gold)
}

// Shifted is a reseed. The old catacomb is gone, so its seed is no secret.
type Shifted struct {
	OldSeed int64 `json:"old_seed"`
	OldSize int   `json:"old_size"`
}

func (Shifted) Lulls(event.View) bool { return true }

func (e Shifted) Text(event.View) string {
	return fmt.Sprintf("The catacomb shifts around you!\nThe old one was seed %d, size %d.", e.OldSeed, e.OldSize)
}
