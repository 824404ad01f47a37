package descent

import (
	"fmt"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/game/social"
)

// verbs returns every command of the Descent. Help and buttons list them in this order.
func verbs() []game.Verb {
	return slices.Concat(
		[]game.Verb{
			{
				Name: "calling", Args: "[NAME]", Aliases: []string{"class"}, Group: "Hero",
				Help: "Lists the callings, or changes yours before your first step.",
				When: game.BetweenRounds, Run: changeCalling, Targets: otherCallings,
			},
			{
				Name: "raise", Args: "NAME", Aliases: []string{"revive"}, Group: "Fight",
				Help: fmt.Sprintf("Brings back a fallen friend, after the fight. "+
					"It takes %d of your health, and half of their gold.", raiseCost),
				When: game.BetweenRounds, Run: raise, Targets: raiseChoices,
			},
		},
		orders.Verbs(catalog.Rules),
		gear.Verbs,
		[]game.Verb{
			game.MapVerb(showMap),
			{
				Name: "descend", Group: "Move",
				Help: "Takes the stairs down, once your party is ready. It heals a little, and the gold below is richer.",
				When: game.AfterFight, Run: descend, Targets: stairsChoice("descend"),
			},
			{
				Name: "escape", Group: "Move",
				Help: "Climbs out from the stairs, which ends your run and banks your gold.",
				When: game.AfterFight, Run: escape, Targets: stairsChoice("escape"),
			},
			{Name: string(game.Stop), Hidden: true, When: game.BetweenRounds, Run: stop},
			{
				Name: "take", Args: "ITEM", Aliases: []string{"get", "grab", "pick", "choose"}, Group: "Gear",
				Help: "Takes something, by its name or number. A weapon or armor goes on at once, and the old one is left here.",
				When: game.BetweenRounds, Run: take,
			},
			{
				Name: "drop", Args: "ITEM", Aliases: []string{"remove"}, Group: "Gear",
				Help: "Puts something down, where you or a friend can take it again.",
				When: game.BetweenRounds, Run: drop,
			},
			{
				Name: "buy", Args: "ITEM", Aliases: []string{"list", "shop"}, Group: "Gear",
				Help: "Buys from the pedlar, with gold that you then cannot bank. Alone, it lists the wares.",
				When: game.BetweenRounds, Run: buy,
			},
			{
				Name: "look", Args: "[THING]", Aliases: []string{"examine", "x", "consider"}, Group: "Move",
				Help: "Shows where you are again, or a monster's habits, or what an item does. It costs nothing.",
				Run:  look, Button: lookButton,
			},
		},
		game.MoveVerbs("In the Descent that costs 1 health.", walk),
		social.Verbs(nil),
	)
}
