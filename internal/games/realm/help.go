package realm

import (
	"slices"

	"catacomb/internal/content/ruleset"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/view"
)

// topicsFor returns the pages of help that every realm has. The page on realms speaks only of what the rules have.
func topicsFor(rules *ruleset.Ruleset) []game.Topic {
	realms := rules.Words.Text("help_realms", "fights", rules.Fights != nil, "money", rules.Heroes.HasMoney, "usual", rules.ExtendsDefault)
	return []game.Topic{{Name: "realms", Text: realms}, {Name: "scripts", Text: scriptsHelp()}}
}

// after reports whether an event has the type E. It makes a tip due after the first event of that type.
func after[E event.Event](e event.Event, _ game.InputState) bool {
	_, is := e.(E)
	return is
}

func afterTimedIntents(e event.Event, s game.InputState) bool {
	return after[orders.Intents](e, s) && s.Timed
}

func afterDangerousIntent(e event.Event, _ game.InputState) bool {
	intents, _ := e.(orders.Intents)
	return slices.ContainsFunc(intents.Enemies, func(m game.FighterView) bool { return m.Dangerous })
}

var tips = []game.Tip{
	{
		Bit: 22, Due: after[view.MonsterList],
		Words: "Type talk to speak to whoever is here. Type consider before you kill anything, to judge the fight.",
	},
	{
		Bit: 23, Due: after[view.Things],
		Words: "You can look at things, and get them. inventory lists what you have.",
	},
	{
		Bit: 24, Due: afterTimedIntents,
		Words: "A round comes every few seconds, and you attack unless you give another order. settings wait on makes it wait for you.",
	},
	{
		Bit: 25, Due: afterDangerousIntent,
		Words: "Now guard: for 1 breath you take a quarter of the damage.",
	},
	{
		Bit: 26, Due: after[view.Gains],
		Words: "Health comes back with time, and much faster if you rest.",
	},
	{
		Bit: 27, Due: after[view.QuestNews],
		Words: "Type quests to see what each one needs next.",
	},
}
