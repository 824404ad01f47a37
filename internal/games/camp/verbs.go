package camp

import (
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/social"
)

// verbs returns every command of the camp. Help and buttons list them in this order.
func verbs() []game.Verb {
	return slices.Concat(
		game.MoveVerbs("From the camp it leads nowhere.", refuseMove),
		[]game.Verb{
			game.PlainLook,
			game.NoMap,
		},
		social.Verbs(nil),
	)
}

func refuseMove(z *game.Zone, h *game.Hero, _ string) { z.Refuse(h, noWay) }
