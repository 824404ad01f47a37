package arena

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// verbs returns every command of the arena. Help and buttons list them in this order.
func verbs() []game.Verb {
	own := []game.Verb{
		{
			Name: "attack", Args: "ENEMY", Aliases: []string{"kill", "k", "hit", "fight"}, Group: "Fight",
			Help: "Strikes an enemy in a Standard battle, by its number or name.",
			When: game.NextRound, Run: unlessFallen(attack), Targets: attackChoices,
		},
		{
			Name: "next", Group: "Fight",
			Help: "Starts the next round of Survival, once your party is ready.",
			When: game.NextRound, Run: unlessFallen(attack), Button: survivalButton("Next round"),
		},
		{
			Name: "auto", Group: "Fight",
			Help: "Fights on for you until the end, or until you type stop.",
			When: game.NextRound, Run: unlessFallen(auto), Button: game.Labelled("Auto"), StaysInForce: true,
		},
		{Name: string(game.Stop), Hidden: true, Run: stop, Button: game.Labelled("Stop")},
		{
			Name: "retire", Group: "Fight",
			Help: "Leaves Survival between rounds, and banks your purse.",
			When: game.BetweenRounds, Run: retire, Button: survivalButton("Retire"),
		},
		{Name: string(game.Go), Hidden: true, When: game.NextRound, Run: unlessFallen(unknownWord)},
		game.PlainLook,
		game.NoMap,
	}
	return slices.Concat(own, social.Verbs(nil))
}
