package catacomb

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// Each event is registered under the name that it has in JSON and in stored replays.
func init() {
	event.Register[Escape](event.Type{Name: "escape", Tone: event.Triumph})
	event.Register[Shifted](event.Type{Name: "shifted", Tone: event.Alert})
	event.Register[Grave](event.Type{Name: "grave", Tone: event.Quiet})
}

// An Escape tells that a hero has reached the exit alive.
type Escape struct {
	Hero string `json:"hero"`
	Gold int    `json:"gold"`
}

// Text has one wording for the hero who escaped, and another for everyone else.
func (e Escape) Text(v event.View) string {
	if v == event.Actor {
		return "You have escaped the catacomb"
	}
	return fmt.Sprintf("%s has escaped the catacomb with %d gold.", e.Hero, e.Gold)
}

// Shifted tells that the catacomb has been reseeded. It can reveal the old seed, because that catacomb is gone.
type Shifted struct {
	OldSeed int64 `json:"old_seed"`
	OldSize int   `json:"old_size"`
}

// EndsExchange reports that a reseed ends any exchange of blows.
func (Shifted) EndsExchange(event.View) bool { return true }

func (e Shifted) Text(event.View) string {
	return fmt.Sprintf("The catacomb shifts around you!\nThe old one was seed %d, size %d.", e.OldSeed, e.OldSize)
}

// A Grave marks where a hero died, in this shared catacomb or in an earlier one. The rules save it, and also show it as
// an event.
type Grave struct {
	Hero   string         `json:"hero"`
	Killer string         `json:"killer,omitempty"`
	Room   content.RoomID `json:"room"`
	Gold   int            `json:"gold"`
	Dug    game.Tick      `json:"dug_ms"`
}

func (e Grave) Text(event.View) string {
	cause := "who died of exhaustion"
	if e.Killer != "" {
		cause = "slain by " + e.Killer
	}
	return fmt.Sprintf("A fresh grave: here lies %s, %s with %d gold in hand.", e.Hero, cause, e.Gold)
}
