package catacomb

import (
	"fmt"
	"strconv"

	"catacomb/internal/event"
)

func init() {
	event.Register[Turn](event.Type{Name: "turn"})
	event.Register[Escape](event.Type{Name: "escape", Tone: event.Triumph})
	event.Register[Shifted](event.Type{Name: "shifted", Tone: event.Alert})
}

// A Turn is where a hero stands.
type Turn struct {
	Hero   string `json:"hero"`
	Row    int    `json:"row"`
	Col    int    `json:"col"`
	Health int    `json:"health"`
	Smell  int    `json:"smell"`
}

func (e Turn) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Turn) Blocks(event.View) []event.Block {
	return []event.Block{
		event.Heading(e.Hero + " at " + strconv.Itoa(e.Row) + "," + strconv.Itoa(e.Col) + " with " + strconv.Itoa(e.Health) + " health"),
		event.Lines("You smell " + strconv.Itoa(e.Smell) + " monsters nearby."),
	}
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
