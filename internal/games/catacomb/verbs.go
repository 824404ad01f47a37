package catacomb

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// verbs returns every command of a catacomb. Help and buttons list them in this order.
func verbs() []game.Verb {
	return slices.Concat(
		game.MoveVerbs("In a catacomb that costs 2 health.", move),
		[]game.Verb{
			game.MapVerb(showMap),
			game.PlainLook,
		},
		social.Verbs(nil),
	)
}
