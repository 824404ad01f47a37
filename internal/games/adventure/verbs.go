package adventure

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// verbs returns every command of an adventure. Help and buttons list them in this order.
func verbs() []game.Verb {
	return slices.Concat(
		game.MoveVerbs("In an adventure that costs nothing.", move),
		[]game.Verb{game.MapVerb(func(z *game.Zone, h *game.Hero) { z.Show(h, atlas(z, h)) })},
		[]game.Verb{{
			Name: "inventory", Aliases: []string{"i", "inv"}, Group: "Objects", Help: "Lists what you carry.",
			Run: func(z *game.Zone, h *game.Hero, _ string) {
				z.Show(h, Carrying{Objects: objectsIn(z, h, inHand)})
				z.Ask(h)
			},
		}, {
			Name: "take", Aliases: []string{"get", "pick", "grab"},
			Args: "OBJECT", Group: "Objects", When: game.AfterFight, Takes: game.Object, Run: take,
			Help:    "Picks up an object, or all. Every hero has their own, so you deprive nobody.",
			Targets: func(z *game.Zone, h *game.Hero) []event.Choice { return takings(objectsIn(z, h, h.Room), maxOffered) },
		}, {
			Name: "drop", Aliases: []string{"put"},
			Args: "OBJECT", Group: "Objects", When: game.AfterFight, Takes: game.Object, Run: drop,
			Help: "Puts down an object, or all.",
		}, {
			Name: "examine", Aliases: []string{"x", "read", "inspect"}, Args: "OBJECT", Group: "Objects", Takes: game.Object, Run: examine,
			Help: "Looks at one object. look and its name does the same.",
		}, game.LookVerb(func(z *game.Zone, h *game.Hero, name string) {
			if name != "" && len(find(z, inReach(z, h), name, "at")) > 0 {
				examine(z, h, name)
			} else {
				z.Rules.Look(z, h)
			}
		})},
		social.Verbs(nil),
	)
}
