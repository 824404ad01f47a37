package verbs

import "catacomb/internal/game"

// staffVerbs are Hidden, so that they take no word or abbreviation from players. A session finds them by their Role.
var staffVerbs = []game.Verb{
	{
		Name: "@goto", Args: "HERO or ROOM",
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(staffGoto),
		Help: "Takes you to a hero, or to a room by its id, its number or its name.",
	},
	{
		Name: "@summon", Args: "HERO [to ROOM]", Aliases: []string{"@transfer"},
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(summon),
		Help: "Brings a hero to you, or sends them to a room, even from a fight.",
	},
	{
		Name: "@inspect", Args: "[NAME]", Aliases: []string{"@stat"},
		Role: game.Staff, Hidden: true, Run: asStaff(inspect),
		Help: "Shows a hero with their pack, a monster, an item or a room. Put hero, monster, item or room first to say which.",
	},
	{
		Name: "@vnum", Args: "WORDS", Aliases: []string{"@ids"},
		Role: game.Staff, Hidden: true, Run: asStaff(listIDs),
		Help: "Lists the ids of the monsters, items and rooms that have those words in their names.",
	},
	{
		Name: "@load", Args: "NAME [to HERO]",
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(load),
		Help: "Makes a monster or an item, by its id, its number or its name. Put monster or item first to say which.",
	},
	{
		Name: "@purge", Args: "[NAME] [from HERO]",
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(purge),
		Help: "Destroys a monster or a thing here, or a thing that a hero has. Alone, it destroys every monster and thing in the room.",
	},
	{
		Name: "@set", Args: "HERO WHAT NUMBER",
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(set),
		Help: "Sets a hero's level, coins or bank, or a value such as health.",
	},
	{
		Name: "@advance", Args: "HERO LEVEL",
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(advance),
		Help: "Sets a hero's level.",
	},
	{
		Name: "@heal", Args: "[HERO]", Aliases: []string{"@restore"},
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(restore),
		Help: "Fills a hero's health, and their other values that come back with time.",
	},
	{
		Name: "@reset", Args: "[AREA]", Aliases: []string{"@zreset"},
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(resetLiveArea),
		Help: "Brings back an area's monsters and items, and shuts its doors. What heroes have left there stays.",
	},
	{
		Name: "@unseen", Aliases: []string{"@invis"},
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: asStaff(toggleUnseen),
		Help: "Hides you from heroes and monsters in this realm, or shows you again. While unseen, you hear no talk in the room.",
	},
	{
		Name: string(game.Reveal),
		Role: game.Staff, Hidden: true, When: game.BetweenRounds, Run: anytime(reveal),
		Help: "Shows you again.",
	},
}
