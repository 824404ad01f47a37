package well

import (
	"fmt"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() { event.Register[Fished](event.Type{Name: "fished", Tone: event.Treasure}) }

func fish(z *game.Zone, h *game.Hero, _ string) {
	z.Changed()
	well := z.Rules.(*rules)
	worth := z.Dice.Roll(1, 9)
	well.Coins--
	h.Gold += worth
	z.ShowAll(h, Fished{Hero: h.Name, Worth: worth})
	if well.Coins > 0 {
		z.Ask(h)
		return
	}
	for _, each := range z.HeroesIn(h.Room) {
		z.Finish(each, game.Won)
	}
}

// Fished is a coin coming out of the well.
type Fished struct {
	Hero  string `json:"hero"`
	Worth int    `json:"worth"`
}

func (e Fished) Text(v event.View) string {
	if v == event.Actor {
		return fmt.Sprintf("You hook a coin worth %d.", e.Worth)
	}
	return e.Hero + " hooks a coin."
}
