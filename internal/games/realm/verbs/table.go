// Package verbs is the commands that a player can type in a realm. A verb works out which things and
// monsters the player's words mean, and calls an action. What happens then is the action's business.
package verbs

import (
	"fmt"
	"slices"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/game/social"
	"catacomb/internal/games/realm/actions"
)

// These are the commands that a session sends for a builder in a draft.
const (
	Jump      game.InputKind = "draft-goto"  // Its text is the ID of a room.
	Test      game.InputKind = "draft-test"  // Its text is the level of a new character, or empty to stop testing.
	ResetArea game.InputKind = "draft-reset" // It resets the area that the builder is in.
)

// All returns every verb of a realm whose skills are those of a catalog, in the order in which help lists them.
func All(catalog *content.Catalog) []game.Verb {
	return slices.Concat(moving(), looking, fighting(catalog), handling(), meeting, growing, hidden, social.Verbs(overhear))
}

func overhear(z *game.Zone, h *game.Hero, words string) { actions.Overhear(actions.In(z), h, words) }

func moving() []game.Verb {
	walking := game.MoveVerbs("In a realm, so do ne, nw, se, sw, up, down and any word on the Exits line.", anytime(goWay))
	return append(slices.DeleteFunc(walking, func(v game.Verb) bool { return v.Name == "exits" }), game.Verb{
		Name: "climb", Aliases: []string{"enter"}, Args: "WAY", Group: "Move", When: game.AfterFight, Unlisted: true, Run: outsideFights(enter),
		Help: "Goes through an exit, a door or a portal, by its name, or to a place that the room mentions.",
	}, game.Verb{
		Name: "walk", Aliases: []string{"goto"}, Args: "PLACE", Group: "Move", When: game.AfterFight, Run: outsideFights(walk),
		Help: "Goes to the nearest room of that name, through rooms that you have seen. It opens doors, and stops for a fight.",
	}, game.Verb{
		Name: "recall", Group: "Move", When: game.BetweenRounds, Run: outsideFights(recall), Button: buttonIf("Recall", mayBeStranded),
		Help: "Takes you back to where the realm starts. It does not work in a fight.",
	}, game.Verb{
		Name: "travel", Aliases: []string{"teleport"}, Args: "AREA", Group: "Move", When: game.BetweenRounds,
		Run: outsideFights(travel), Button: buttonIf("Travel", canTravel),
		Help: "Takes you and your followers to the entrance of an area, if the realm allows it. It does not work in a fight.",
	})
}

var looking = []game.Verb{{
	Name: string(game.Look), Aliases: []string{"examine", "x", "ex", "exa", "inspect", "search"}, Args: "[THING]", Group: "Move",
	Run: anytime(look), Button: buttonIf("Look", always),
	Help: "Shows where you are again, or anything that is here, that you have, or that the room mentions.",
}, {
	Name: "exits", Group: "Move", Run: anytime(listExits),
	Help: "Lists the ways out, and where you know them to lead.",
}, {
	Name: "scan", Group: "Move", Run: anytime(scan),
	Help: "Tells who is in the rooms next to yours.",
}, {
	Name: "map", Group: "Move", Run: anytime(showMap),
	Help: "Draws the rooms you have seen. It costs nothing.",
}, {
	Name: "areas", Aliases: []string{"zones"}, Args: "[LEVEL or WORDS]", Group: "Move", Run: anytime(listAreas),
	Help: "Lists the areas with their levels and authors, easiest first. areas 5 lists those for level 5, and areas WORDS searches.",
}, {
	Name: "where", Group: "Move", Run: anytime(where),
	Help: "Tells which area you are in, and who else is there.",
}}

// fighting has the orders of every game with callings, but with the realm's own verb use, which scripts have a say in.
func fighting(catalog *content.Catalog) []game.Verb {
	verbs := orders.Verbs(catalog)
	verbs[slices.IndexFunc(verbs, func(v game.Verb) bool { return v.Name == "use" })].Run = anytime(use)
	return append(verbs, gear.SkillsVerb, game.Verb{
		Name: "assist", Args: "[NAME]", Group: "Fight", When: game.BetweenRounds, Run: anytime(assist), Button: buttonIf("Assist", isBesideFight),
		Help: "Joins the fight in your room. Those of your group join yours by themselves.",
	}, game.Verb{
		Name: "consider", Aliases: []string{"con"}, Args: "MONSTER", Group: "Fight", Run: anytime(consider),
		Help: "Judges how a fight with a monster would go, and tells its habits.",
	}, game.Verb{
		Name: "rest", Aliases: []string{"sleep", "sit"}, Group: "Fight", When: game.AfterFight, Run: outsideFights(rest), Button: buttonIf("Rest", needsRest),
		Help: "Sits down, so that health comes back eight times as fast, until you move or fight.",
	}, game.Verb{
		Name: "stand", Aliases: []string{"wake"}, Group: "Fight", When: game.AfterFight, Run: outsideFights(stand),
		Help: "Ends a rest. So does a step.",
	})
}

func handling() []game.Verb {
	inventory := gear.InventoryVerb
	inventory.Group = "Things"
	return []game.Verb{inventory, {
		Name: "take", Aliases: []string{"get", "grab", "pick", "loot"}, Args: "ITEM", Group: "Things", When: game.AfterFight, Run: outsideFights(take),
		Help: "Picks something up. get all, get 2.key, get all.coin and get ITEM from CONTAINER work too.",
	}, {
		Name: "drop", Args: "ITEM", Group: "Things", When: game.AfterFight, Run: outsideFights(drop),
		Help: "Puts something on the floor, where anyone can take it.",
	}, {
		Name: "put", Args: "ITEM in CONTAINER", Group: "Things", When: game.AfterFight, Run: outsideFights(put),
		Help: "Puts something in a container that you carry, or that is here.",
	}, {
		Name: "give", Args: "ITEM to NAME", Group: "Things", When: game.AfterFight, Run: outsideFights(give),
		Help: "Gives something to a hero, or to whoever has asked for it. give 10 coins to NAME gives money.",
	}, {
		Name: "wear", Aliases: []string{"wield", "equip", "hold"}, Args: "ITEM", Group: "Things", When: game.AfterFight, Run: outsideFights(wear),
		Help: "Puts on something from your pack, in place of what was there. wear all fills the empty places.",
	}, {
		Name: "remove", Aliases: []string{"unwield", "unequip"}, Args: "ITEM", Group: "Things", When: game.AfterFight, Run: outsideFights(remove),
		Help: "Takes something off, and puts it in your pack.",
	}, {
		Name: "open", Args: "THING", Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Open)), Targets: shutDoors,
		Help: "Opens a door or a container, and first unlocks it if you have the key.",
	}, {
		Name: "close", Aliases: []string{"shut"}, Args: "THING", Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Close)),
		Help: "Closes a door or a container.",
	}, {
		Name: "unlock", Args: "THING", Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Unlock)),
		Help: "Unlocks a door or a container, if you have the key. You keep the key.",
	}, {
		Name: "lock", Args: "THING", Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Lock)),
		Help: "Closes and locks a door or a container, if you have the key.",
	}, {
		Name: "read", Args: "THING", Group: "Things", Run: anytime(read),
		Help: "Reads what is written on something.",
	}, {
		Name: "junk", Args: "ITEM", Group: "Things", When: game.AfterFight, Run: outsideFights(junk),
		Help: "Destroys one thing from your pack, for good. It takes the thing's whole name.",
	}}
}

var meeting = []game.Verb{{
	Name: "talk", Aliases: []string{"greet", "speak", "hail", "hello"}, Args: "WHO", Group: "People", When: game.AfterFight, Run: outsideFights(talk),
	Help: "Talks to someone who lives here. It is how quests are started, and handed in.",
}, {
	Name: "ask", Args: "WHO about TOPIC", Group: "People", When: game.AfterFight, Run: outsideFights(ask),
	Help: "Asks someone about one of the things that talk lists.",
}, {
	Name: "hint", Aliases: []string{"hints", "stuck"}, Args: "[QUEST]", Group: "People", Run: anytime(hint), Button: buttonIf("Hint", hasHint),
	Help: "Tells you how to take the next step of your latest quest, or of one that you name. It may give away a puzzle.",
}, {
	Name: "quests", Aliases: []string{"quest", "journal", "tasks"}, Group: "People", Run: anytime(listQuests), Button: buttonIf("Quests", hasQuests),
	Help: "Lists your quests, and what each needs next.",
}, {
	Name: "list", Aliases: []string{"shop", "wares", "menu"}, Group: "People", Run: anytime(listWares),
	Help: "Lists what is for sale here.",
}, {
	Name: "buy", Args: "ITEM", Group: "People", When: game.AfterFight, Run: outsideFights(buy),
	Help: "Buys something, by its name or its number in the list. buy 3 bread buys three.",
}, {
	Name: "sell", Args: "ITEM", Group: "People", When: game.AfterFight, Run: outsideFights(sell),
	Help: "Sells something from your pack. The keeper offers it for sale again, for a while.",
}, {
	Name: "value", Aliases: []string{"appraise"}, Args: "ITEM", Group: "People", Run: anytime(value),
	Help: "Asks what a shop would pay for something.",
}}

var growing = []game.Verb{{
	Name: "score", Aliases: []string{"level", "experience", "xp", "coins", "money"}, Group: "Hero", Run: anytime(score),
	Help: "Tells your level, experience, health and coins in this realm.",
}, {
	Name: "calling", Aliases: []string{"class"}, Args: "[NAME]", Group: "Hero", When: game.AfterFight, Run: outsideFights(changeCalling),
	Help: fmt.Sprintf("Lists the callings and their skills, or changes yours while you are level %d or less.", lastLevelToChoose),
}, {
	Name: "credits", Args: "[licence]", Group: "Hero", Run: anytime(credits),
	Help: "Tells who made this realm, and the area that you are in.",
}}

// hidden has the verbs that a session sends, and that no player can type.
var hidden = []game.Verb{
	{Name: string(game.Stop), Hidden: true, When: game.BetweenRounds, Run: anytime(stop)},
	{Name: string(game.Custom), Hidden: true, When: game.AfterFight, Run: anytime(custom)},
	{Name: string(Jump), Hidden: true, When: game.BetweenRounds, Run: inDraft(jump)},
	{Name: string(Test), Hidden: true, When: game.BetweenRounds, Run: inDraft(test)},
	{Name: string(ResetArea), Hidden: true, When: game.BetweenRounds, Run: inDraft(resetArea)},
}
