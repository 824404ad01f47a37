package catacomb

import (
	"fmt"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() { event.Register[Grave](event.Type{Name: "grave", Tone: event.Quiet}) }

// A Grave marks where a hero fell in a shared catacomb, this one or an earlier.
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

func (c *rules) Record(_ *game.Zone, _ *game.Hero, run *game.Run) {
	c.recount(run)
	if run.IsKept() {
		c.bury(*run)
	}
}

func (c *rules) bury(run game.Run) {
	kept := c.Graves[max(0, len(c.Graves)+1-game.MaxFallen):]
	c.Graves = append(kept, Grave{Hero: run.Name, Killer: run.Killer, Room: run.Room, Gold: run.Lost, Dug: run.Ended})
}

func (c *rules) showGraves(z *game.Zone, h *game.Hero) {
	for _, grave := range c.Graves {
		if grave.Room == h.Room && z.Now-grave.Dug < graveLife {
			z.Show(h, grave)
		}
	}
}
