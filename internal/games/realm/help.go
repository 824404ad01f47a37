package realm

import (
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
)

var topics = []game.Topic{{Name: "realms", Text: `A realm is one lasting world that everyone shares. play lists them, and you have a character in each.
kill MONSTER starts a fight, whose rounds come by the clock: you attack unless you guard, use a skill or an item, or flee.
settings wait on makes a fight alone wait for each order. consider first, and rest afterwards.
talk starts and ends quests. list, buy and sell trade. recall goes back to the start, and walk to a room that you have seen.
Death costs a tenth of your coins, and never your gear or a level.`}}

func after[E event.Event](e event.Event, _ game.Standing) bool {
	_, is := e.(E)
	return is
}

var lessons = []game.Lesson{
	{Bit: 22, Due: after[Folk], Words: "Type talk to speak to whoever is here. Type consider before you kill anything, to judge the fight."},
	{Bit: 23, Due: after[Things], Words: "You can look at things, and get them. inventory lists what you have."},
	{Bit: 24, Due: func(e event.Event, s game.Standing) bool { return after[orders.Intents](e, s) && s.Clocked },
		Words: "A round comes every few seconds, and you attack unless you give another order. settings wait on makes it wait for you."},
	{Bit: 25, Due: func(e event.Event, _ game.Standing) bool {
		intents, _ := e.(orders.Intents)
		return slices.ContainsFunc(intents.Enemies, func(m game.Stats) bool { return m.Dangerous })
	}, Words: "Now guard: for 1 breath you take a quarter of the damage."},
	{Bit: 26, Due: after[Spoils], Words: "Health comes back with time, and much faster if you rest."},
	{Bit: 27, Due: after[QuestNews], Words: "Type quests to see what each one needs next."},
}
