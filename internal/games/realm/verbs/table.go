// Package verbs is the commands that a player can type in a realm. A verb works out which things and
// monsters the player's words mean, and calls an action. What happens then is the action's business.
package verbs

import (
	"fmt"
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/town"
)

// These are the commands that a session sends for a builder in a draft.
const (
	Jump      game.InputKind = "draft-goto"  // Its text is the ID of a room.
	Test      game.InputKind = "draft-test"  // Its text is the level of a new character, or empty to stop testing.
	ResetArea game.InputKind = "draft-reset" // It resets the area that the builder is in.
)

// All returns every verb of a realm that has a use under some rules, in the order in which help lists them.
func All(rules *ruleset.Ruleset) []game.Verb {
	verbs := slices.Concat(
		stepVerbs(),
		travelVerbs,
		lookVerbs,
		orderVerbs(rules),
		skillVerbs(rules),
		fightVerbs,
		thingVerbs,
		peopleVerbs,
		petVerbs,
		heroVerbs,
		hiddenVerbs,
		staffVerbs,
		socialVerbs(),
		yieldingVerbs(),
	)
	verbs = slices.DeleteFunc(verbs, func(v game.Verb) bool { return v.Needs != nil && !v.Needs(rules) })
	fitHelp(verbs, rules)
	fitAliases(verbs, rules)
	return withSkillsFirst(verbs)
}

// Each row below has three lines: what the player types, how the verb is listed and run, and its help.

var travelVerbs = []game.Verb{
	{
		Name: "climb", Args: "WAY", Aliases: []string{"enter"},
		Group: "Move", When: game.AfterFight, Run: outsideFights(enter), Unlisted: true,
		Help: "Goes through an exit, a door or a portal, by its name, or to a place that the room mentions.",
	},
	{
		Name: "walk", Args: "PLACE", Aliases: []string{"goto"},
		Group: "Move", When: game.AfterFight, Run: outsideFights(walk),
		Help: "Goes to the nearest room of that name, through rooms that you have seen. It opens doors, and stops for a fight.",
	},
	{
		Name:  "recall",
		Group: "Move", When: game.BetweenRounds, Run: outsideFights(recall), Button: wordedButtonIf("realm_button_recall", mayBeStranded),
		Help: "Takes you back to where the realm starts. It does not work in a fight.",
	},
	{
		Name: "travel", Args: "AREA", Aliases: []string{"teleport"},
		Group: "Move", When: game.BetweenRounds, Run: outsideFights(travel), Button: wordedButtonIf("realm_button_travel", canTravel),
		Help: "Takes you and your followers to the entrance of an area, if the realm allows it. It does not work in a fight.",
	},
}

var lookVerbs = []game.Verb{
	{
		Name: string(game.Look), Args: "[THING]", Aliases: []string{"examine", "x", "ex", "exa", "inspect", "search"},
		Group: "Move", Run: anytime(look), Button: wordedButtonIf("realm_button_look", always),
		Help: "Shows where you are again, or anything that is here, that you have, or that the room mentions.",
	},
	{
		Name:  "exits",
		Group: "Move", Run: anytime(listExits),
		Help: "Lists the ways out, and where you know them to lead.",
	},
	{
		Name:  "scan",
		Group: "Move", Run: anytime(scan),
		Help: "Tells who is in the rooms next to yours.",
	},
	{
		Name:  "map",
		Group: "Move", Run: anytime(showMap),
		Help: "Draws the rooms you have seen. It costs nothing.",
	},
	{
		Name: "areas", Args: "[LEVEL or WORDS]", Aliases: []string{"zones"},
		Group: "Move", Run: anytime(listAreas),
		Help: "Lists the areas with their levels and authors, easiest first. areas 5 lists those for level 5, and areas WORDS searches.",
	},
	{
		Name:  "where",
		Group: "Move", Run: anytime(where),
		Help: "Tells which area you are in, and who else is there.",
	},
	{
		Name: "choices", Args: "[NUMBER]", Aliases: []string{"choose", "choice"},
		Group: "Move", When: game.AfterFight, Run: anytime(choose), Unlisted: true, Yields: true,
		Help: "Lists what the story invites you to do here, as a browser's buttons do. With a number, it does that.",
	},
}

var fightVerbs = []game.Verb{
	gear.SkillsVerb,
	{
		Name: "practice", Args: "[SKILL]", Aliases: []string{"practise", "spells"},
		Group: "Fight", Run: anytime(practice), Needs: hasPractice, Button: wordedButtonIf("realm_button_practice", isBesideTeacher),
		Help: "Lists how well you know each skill and spell. Beside a teacher, practice SKILL takes a lesson.",
	},
	{
		Name: "assist", Args: "[NAME]",
		Group: "Fight", When: game.BetweenRounds, Run: anytime(assist), Button: wordedButtonIf("realm_button_assist", isBesideFight),
		Needs: orders.HasFights,
		Help:  "Joins the fight in your room. Those of your group join yours by themselves.",
	},
	{
		Name: "consider", Args: "MONSTER", Aliases: []string{"con"},
		Group: "Fight", Run: anytime(consider), Needs: orders.HasFights,
		Help: "Judges how a fight with a monster would go, and tells its habits.",
	},
	{
		Name: "rest", Aliases: []string{"sleep", "sit"},
		Group: "Fight", When: game.AfterFight, Run: outsideFights(rest), Button: wordedButtonIf("realm_button_rest", needsRest),
		Needs: hasRest,
		Help:  "Sits down, so that health comes back eight times as fast, until you move or fight.",
	},
	{
		Name: "stand", Aliases: []string{"wake"},
		Group: "Fight", When: game.AfterFight, Run: outsideFights(stand), Needs: hasRest,
		Help: "Ends a rest. So does a step.",
	},
}

var thingVerbs = []game.Verb{
	inGroup("Things", gear.InventoryVerb),
	{
		Name: "take", Args: "ITEM", Aliases: []string{"get", "grab", "pick", "loot"},
		Group: "Things", When: game.AfterFight, Run: outsideFights(take),
		Help: "Picks something up. get all, get 2.key, get all.coin and get ITEM from CONTAINER work too.",
	},
	{
		Name: "drop", Args: "ITEM",
		Group: "Things", When: game.AfterFight, Run: outsideFights(drop),
		Help: "Puts something on the floor, where anyone can take it.",
	},
	{
		Name: "put", Args: "ITEM in CONTAINER",
		Group: "Things", When: game.AfterFight, Run: outsideFights(put),
		Help: "Puts something in a container that you carry, or that is here.",
	},
	{
		Name: "give", Args: "ITEM to NAME",
		Group: "Things", When: game.AfterFight, Run: outsideFights(give),
		Help: "Gives something to a hero, or to whoever has asked for it. give 10 coins to NAME gives money.",
	},
	{
		Name: "wear", Args: "ITEM", Aliases: []string{"wield", "equip", "hold"},
		Group: "Things", When: game.AfterFight, Run: outsideFights(wear), Needs: hasSlots,
		Help: "Puts on something from your pack, in place of what was there. wear all fills the empty places.",
	},
	{
		Name: "remove", Args: "ITEM", Aliases: []string{"unwield", "unequip"},
		Group: "Things", When: game.AfterFight, Run: outsideFights(remove), Needs: hasSlots,
		Help: "Takes something off, and puts it in your pack.",
	},
	{
		Name: "open", Args: "THING",
		Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Open)), Targets: shutDoors,
		Help: "Opens a door or a container, and first unlocks it if you have the key.",
	},
	{
		Name: "close", Args: "THING", Aliases: []string{"shut"},
		Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Close)),
		Help: "Closes a door or a container.",
	},
	{
		Name: "unlock", Args: "THING",
		Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Unlock)),
		Help: "Unlocks a door or a container, if you have the key. You keep the key.",
	},
	{
		Name: "lock", Args: "THING",
		Group: "Things", When: game.AfterFight, Run: outsideFights(operate(actions.Lock)),
		Help: "Closes and locks a door or a container, if you have the key.",
	},
	{
		Name: "fill", Args: "ITEM [from SOURCE]",
		Group: "Things", When: game.AfterFight, Run: outsideFights(fill), Needs: hasLiquids,
		Help: "Fills something that holds a drink, at a fountain.",
	},
	{
		Name: "pour", Args: "ITEM [into ITEM]",
		Group: "Things", When: game.AfterFight, Run: outsideFights(pour), Needs: hasLiquids,
		Help: "Pours a drink into something else, or with pour ITEM out, onto the ground.",
	},
	{
		Name: "read", Args: "THING",
		Group: "Things", Run: anytime(read),
		Help: "Reads what is written on something.",
	},
	{
		Name: "junk", Args: "ITEM",
		Group: "Things", When: game.AfterFight, Run: outsideFights(junk),
		Help: "Destroys one thing from your pack, for good. It takes the thing's whole name.",
	},
}

var peopleVerbs = []game.Verb{
	{
		Name: "talk", Args: "WHO", Aliases: []string{"greet", "speak", "hail"},
		Group: "People", When: game.AfterFight, Run: outsideFights(talk),
		Help: "Talks to someone who lives here. It is how quests are started, and handed in.",
	},
	{
		Name: "ask", Args: "WHO about TOPIC",
		Group: "People", When: game.AfterFight, Run: outsideFights(ask),
		Help: "Asks someone about one of the things that talk lists.",
	},
	{
		Name: "hint", Args: "[QUEST]", Aliases: []string{"hints", "stuck"},
		Group: "People", Run: anytime(hint), Button: wordedButtonIf("realm_button_hint", hasHint),
		Help: "Helps with the next step of your latest quest, or of one that you name. It tells more each time, up to the answer.",
	},
	{
		Name: "quests", Aliases: []string{"quest", "journal", "tasks"},
		Group: "People", When: game.BetweenRounds, Run: anytime(quests), Button: wordedButtonIf("realm_button_quests", hasQuests),
		Help: "Lists your quests, and what each needs next. quest list, quest join NUMBER, quest leave and quest history work too.",
	},
	{
		Name: "list", Aliases: []string{"shop", "wares", "menu"},
		Group: "People", Run: anytime(listWares), Needs: hasMoney,
		Help: "Lists what is for sale here.",
	},
	{
		Name: "buy", Args: "ITEM",
		Group: "People", When: game.AfterFight, Run: outsideFights(buy), Needs: hasMoney,
		Help: "Buys something, by its name or its number in the list. buy 3 bread buys three.",
	},
	{
		Name: "sell", Args: "ITEM",
		Group: "People", When: game.AfterFight, Run: outsideFights(sell), Needs: hasMoney,
		Help: "Sells something from your pack. The keeper offers it for sale again, for a while.",
	},
	{
		Name: "value", Args: "ITEM", Aliases: []string{"appraise"},
		Group: "People", Run: anytime(value), Needs: hasMoney,
		Help: "Asks what a shop would pay for something.",
	},
}

var petVerbs = []game.Verb{
	{
		Name: "order", Args: "PET COMMAND",
		Group: "People", When: game.BetweenRounds, Run: anytime(order), Unlisted: true, Yields: true,
		Help: "Tells a pet, or all, to attack MONSTER, to rescue you, to rest and keep out of fights, or to assist you again.",
	},
	{
		Name: "dismiss", Args: "PET",
		Group: "People", When: game.AfterFight, Run: outsideFights(dismiss), Unlisted: true, Yields: true,
		Help: "Sends one of your pets away for good.",
	},
}

var heroVerbs = []game.Verb{
	{
		Name: "score", Aliases: []string{"level", "experience", "xp", "coins", "money"},
		Group: "Hero", Run: anytime(score),
		Help: "Tells your level, experience, health and coins in this realm.",
	},
	{
		Name: "calling", Args: "[NAME]", Aliases: []string{"class"},
		Group: "Hero", When: game.AfterFight, Run: outsideFights(changeCalling), Needs: hasCallings,
		Button: wordedButtonIf("realm_button_calling", canChooseCalling),
		Help:   fmt.Sprintf("Lists the callings and their skills, or changes yours while you are level %d or less.", actions.LastLevelToChoose),
	},
	{
		Name:  "time",
		Group: "Hero", Run: anytime(tellTime), Needs: hasClock,
		Help: "Tells the day and the hour in this realm.",
	},
	{
		Name: "credits", Args: "[licence]",
		Group: "Hero", Run: anytime(credits),
		Help: "Tells who made this realm, and the area that you are in.",
	},
}

// hiddenVerbs are sent by a session. No player can type them.
var hiddenVerbs = []game.Verb{
	{Name: string(game.Stop), Hidden: true, When: game.BetweenRounds, Run: anytime(stop)},
	{Name: string(game.Custom), Hidden: true, When: game.AfterFight, Run: anytime(custom)},
	{Name: string(game.Attempt), Hidden: true, When: game.BetweenRounds, Run: attempt},
	{Name: string(game.MutedAttempt), Hidden: true, When: game.BetweenRounds, Run: attemptMuted},
	{Name: string(game.Address), Hidden: true, When: game.BetweenRounds, Run: address},
	{Name: string(game.Interpret), Hidden: true, When: game.BetweenRounds, Run: interpret},
	{Name: string(game.Top), Hidden: true, Run: anytime(town.ShowTop)},
	{Name: string(game.Vitals), Hidden: true, Takes: game.Speech, Run: sayVitals},
	{Name: string(Jump), Hidden: true, When: game.BetweenRounds, Run: inDraft(jump)},
	{Name: string(Test), Hidden: true, When: game.BetweenRounds, Run: inDraft(test)},
	{Name: string(ResetArea), Hidden: true, When: game.BetweenRounds, Run: inDraft(resetArea)},
}

// stepVerbs returns the shared verbs for go and the compass directions. It leaves out exits, since a realm has its own.
func stepVerbs() []game.Verb {
	verbs := game.MoveVerbs("In a realm, so do ne, nw, se, sw, up, down and any word on the Exits line.", anytime(goWay))
	return slices.DeleteFunc(verbs, func(v game.Verb) bool { return v.Name == "exits" })
}

// orderVerbs returns the shared orders for a fight. It replaces the code of use, because a realm's scripts can refuse that.
func orderVerbs(rules *ruleset.Ruleset) []game.Verb {
	verbs := orders.Verbs(rules)
	for _, skill := range rules.Skills.All {
		if i := slices.IndexFunc(verbs, func(v game.Verb) bool { return v.IsSkill && v.Name == skill.Name }); i >= 0 && skill.Verb == nil {
			verbs[i].Kind = game.InputKind(game.SkillPrefix + skill.ID)
			verbs[i].Run = func(z *game.Zone, h *game.Hero, typed string) { useSkill(actions.In(z), h, skill, typed) }
		}
	}
	i := slices.IndexFunc(verbs, func(v game.Verb) bool { return v.Name == "use" })
	verbs[i].Run = anytime(use)
	if rules.Fights == nil {
		verbs[i].Group = "Things"
	}
	return verbs
}

// inGroup returns a copy of one of the shared verbs, listed under another heading in help.
func inGroup(group string, verb game.Verb) game.Verb {
	verb.Group = group
	return verb
}
