package well

import "catacomb/internal/game"

// fish takes one coin out of the well. Like most verbs, it changes the zone, tells the heroes, and then prompts.
func fish(z *game.Zone, h *game.Hero, _ string) {
	// Without this call the step would not be saved, and a restart would put the coin back.
	z.MarkStepChanged()

	// All chance must come from the zone's dice, so that replaying the saved steps gives the same game.
	worth := z.Dice.Roll(1, 9)
	well := z.Rules.(*rules)
	well.Coins--
	h.Gold += worth
	z.ShowAll(h, Fished{Hero: h.Name, Worth: worth})

	if well.Coins > 0 {
		z.Ask(h)
		return
	}
	// The last coin ends every hero's run, and banks their gold.
	for _, winner := range z.HeroesIn(h.Room) {
		z.Finish(winner, game.Won)
	}
}
