package descent

import (
	"fmt"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
	"catacomb/internal/game/social"
)

// verbs returns every command of the Descent. Help and buttons list them in this order.
func verbs() []game.Verb {
	return slices.Concat(
		[]game.Verb{{
			Name: "calling", Aliases: []string{"class"}, Args: "[NAME]", Group: "Hero", When: game.BetweenRounds, Run: changeCalling, Targets: otherCallings,
			Help: "Lists the callings, or changes yours before your first step.",
		}},
		[]game.Verb{{
			Name: "raise", Aliases: []string{"revive"}, Args: "NAME", Group: "Fight", When: game.BetweenRounds, Run: raise, Targets: raisable,
			Help: fmt.Sprintf("Brings back a fallen friend, after the fight. It takes %d of your health, and half of their gold.", raisePrice),
		}},
		orders.Verbs(catalog),
		gear.Verbs,
		[]game.Verb{game.MapVerb(func(z *game.Zone, h *game.Hero) { grid.ShowMap(z, h, rulesOf(z).chart(z, h)) })},
		[]game.Verb{{
			Name: "descend", Group: "Move", When: game.AfterFight, Run: descend, Targets: onStairs("descend"),
			Help: "Takes the stairs down, once your party is ready. It heals a little, and the gold below is richer.",
		}, {
			Name: "escape", Group: "Move", When: game.AfterFight, Run: escape, Targets: onStairs("escape"),
			Help: "Climbs out from the stairs, which ends your run and banks your gold.",
		}, {
			Name: string(game.Stop), Hidden: true, When: game.BetweenRounds, Run: thinkAgain,
		}},
		[]game.Verb{{
			Name: "take", Aliases: []string{"get", "grab", "pick", "choose"}, Args: "ITEM", Group: "Gear", When: game.BetweenRounds, Run: take,
			Help: "Takes something, by its name or number. A weapon or armor goes on at once, and the old one is left here.",
		}, {
			Name: "drop", Aliases: []string{"remove"}, Args: "ITEM", Group: "Gear", When: game.BetweenRounds, Run: drop,
			Help: "Puts something down, where you or a friend can take it again.",
		}, {
			Name: "buy", Aliases: []string{"list", "shop"}, Args: "ITEM", Group: "Gear", When: game.BetweenRounds, Run: buy,
			Help: "Buys from the pedlar, with gold that you then cannot bank. Alone, it lists the wares.",
		}},
		[]game.Verb{{
			Name: "look", Aliases: []string{"examine", "x", "consider"}, Args: "[THING]", Group: "Move", Run: look, Button: lookButton,
			Help: "Shows where you are again, or a monster's habits, or what an item does. It costs nothing.",
		}},
		game.MoveVerbs("In the Descent that costs 1 health.", walk),
		social.Verbs(nil),
	)
}
