package adventure

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// verbs returns every command of an adventure. Help and buttons list them in this order.
func verbs() []game.Verb {
	return slices.Concat(
		game.MoveVerbs("In an adventure that costs nothing.", move),
		[]game.Verb{
			game.MapVerb(showMap),
			{
				Name: "inventory", Aliases: []string{"i", "inv"}, Group: "Objects",
				Help: "Lists what you carry.",
				Run:  inventory,
			},
			{
				Name: "take", Args: "OBJECT", Aliases: []string{"get", "pick", "grab"}, Group: "Objects",
				Help: "Picks up an object, or all. Every hero has their own, so you deprive nobody.",
				When: game.AfterFight, Takes: game.Object, Run: take, Targets: takeTargets,
			},
			{
				Name: "drop", Args: "OBJECT", Aliases: []string{"put"}, Group: "Objects",
				Help: "Puts down an object, or all.",
				When: game.AfterFight, Takes: game.Object, Run: drop,
			},
			{
				Name: "examine", Args: "OBJECT", Aliases: []string{"x", "read", "inspect"}, Group: "Objects",
				Help:  "Looks at one object. look and its name does the same.",
				Takes: game.Object, Run: examine,
			},
			game.LookVerb(look),
		},
		social.Verbs(nil),
	)
}
