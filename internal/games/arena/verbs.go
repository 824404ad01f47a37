package arena

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// verbs returns every command of the arena. Help and buttons list them in this order.
func verbs() []game.Verb {
	return slices.Concat(
		[]game.Verb{{
			Name: "attack", Aliases: []string{"kill", "k", "hit", "fight"},
			Args: "ENEMY", Group: "Fight", When: game.NextRound, Run: order(attack), Targets: attacks,
			Help: "Strikes an enemy in a Standard battle, by its number or name.",
		}, {
			Name: "next", Group: "Fight", When: game.NextRound, Run: order(attack), Button: inSurvival("Next round"),
			Help: "Starts the next round of Survival, once your party is ready.",
		}, {
			Name: "auto", Group: "Fight", When: game.NextRound, Lasts: true, Run: order(auto), Button: game.Labelled("Auto"),
			Help: "Fights on for you until the end, or until you type stop.",
		}, {
			Name: string(game.Stop), Hidden: true, Run: standDown, Button: game.Labelled("Stop"),
		}, {
			Name: "retire", Group: "Fight", When: game.BetweenRounds, Button: inSurvival("Retire"),
			Run:  func(z *game.Zone, h *game.Hero, _ string) { retire(z, h) },
			Help: "Leaves Survival between rounds, and banks your purse.",
		}, {
			Name: string(game.Go), Hidden: true, When: game.NextRound, Run: order(bareWord),
		}},
		[]game.Verb{game.PlainLook, game.NoMap},
		social.Verbs(nil),
	)
}
