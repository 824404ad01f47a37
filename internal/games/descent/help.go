package descent

import (
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/grid"
	"catacomb/internal/game/orders"
	"catacomb/internal/game/social"
)

var topics = []game.Topic{
	{
		Name: "descent",
		Text: "Nine floors, each entered at 0,0 with its stairs in the south-east. A boss holds those of floors 3, 6 and 9.\n" +
			"A step costs 1 health. You smell the monsters in the four rooms next to yours, and each kind has its own smell.\n" +
			"Shrines give relics, and the pedlar takes gold. At the stairs, escape banks your gold, and descend risks it.\n" +
			"For a party of up to four, invite NAME on the first floor. A party may take any calling.\n" +
			"play descent daily and play descent weekly are the same for everyone. The weekly is for parties too.\n" +
			"Banked gold buys other callings, more relics and titles: type buy at the camp.\n" +
			"A death below floor 3 earns salvage, which buys them too.",
	},
	{
		Name: "fights",
		Text: "In the Descent every monster shows what it will do, and then the fight waits for your order.\n" +
			"attack, or Enter alone, strikes; attack 2 picks the second monster. use ITEM takes the round. " +
			"flee goes back a room, for a hard parting blow.\n" +
			"guard and your calling's skills spend breath. A kill gives back one, and a victory all of it.\n" +
			"guard takes a quarter of the damage, and after a heavy blow it doubles your next attack.\n" +
			"auto attacks until something dangerous shows. look MONSTER tells its habits.",
	},
	{
		Name: "breath",
		Text: "guard and skills spend breath. A hero has 3. A kill gives back one, and a victory all of it, but fleeing none.",
	},
	{
		Name: "callings",
		Text: "A warden stops the worst blow, a lamplighter burns a whole pack, and a mourner marks one monster and mends friends.\n" +
			"In a game with callings, type calling for their skills, or to change yours while you are new.",
	},
	{
		Name: "relics",
		Text: "A relic changes a rule for as long as you bear it, and you can bear four. Shrines and the pedlar have them.",
	},
}

// when returns a Tip.Due that applies a test to events of one type, and is false for all others.
func when[E event.Event](due func(E) bool) func(event.Event, game.InputState) bool {
	return func(e event.Event, _ game.InputState) bool {
		typed, is := e.(E)
		return is && due(typed)
	}
}

// intends returns a Tip.Due that is true when a monster shows that it will make a move.
func intends(move string) func(event.Event, game.InputState) bool {
	return when(func(e orders.Intents) bool {
		return slices.ContainsFunc(e.Enemies, func(m game.FighterView) bool { return m.Intent == move })
	})
}

func offeredBy(from event.Mark) func(event.Event, game.InputState) bool {
	return when(func(e Offered) bool { return e.From == from })
}

const lowHealth = 40

func warnsOfTrap(e Signs) bool {
	return slices.ContainsFunc(e.Signs, func(s Sign) bool { return s.Of == event.TrapMark })
}

// tips are shown to a hero once each. A tip's Bit is stored in the hero's settings, so it must never change.
var tips = []game.Tip{
	{
		Bit:   6,
		Due:   when(func(e FloorEntered) bool { return e.Floor == 1 }),
		Words: "Each step costs 1 health. Go for the shrine and whatever glints: a boss waits on floor 3.",
	},
	{
		Bit:   7,
		Due:   when(func(e grid.Turn) bool { return e.Smell > 0 }),
		Words: "They are in the rooms next to this one, and they stay there. The map keeps each smell, so you can work out where.",
	},
	{
		Bit:   8,
		Due:   when(func(orders.Intents) bool { return true }),
		Words: "Monsters show what they will do, and wait for your order. Enter alone is attack.",
	},
	{
		Bit:   9,
		Due:   intends("heavy"),
		Words: "Now guard: for 1 breath you take a quarter of that, and your next attack is doubled.",
	},
	{
		Bit:   10,
		Due:   when(func(e orders.Intents) bool { return len(e.Enemies) > 1 }),
		Words: "Pick your target, as with attack 2. A kill gives back a breath, so spend some on a skill: skills says what each does.",
	},
	{
		Bit:   11,
		Due:   intends("brace"),
		Words: "Most blows are wasted on a braced monster. Hit another, or use the round for something else.",
	},
	{
		Bit:   12,
		Due:   intends("burst"),
		Words: "Kill it now, or guard.",
	},
	{
		Bit:   13,
		Due:   intends("steal"),
		Words: "Guarding keeps your purse shut. Kill a thief before it runs, and you get your gold back.",
	},
	{
		Bit:   14,
		Due:   offeredBy(event.NoMark),
		Words: "You can take it, or just walk on.",
	},
	{
		Bit:   15,
		Due:   offeredBy(event.ShrineMark),
		Words: "Choose one, as with take 2. A relic works by itself, and you can bear four.",
	},
	{
		Bit:   16,
		Due:   offeredBy(event.PedlarMark),
		Words: "What you buy, as with buy 1, is paid for with gold that you then cannot bank.",
	},
	{
		Bit:   17,
		Due:   when(warnsOfTrap),
		Words: "A trap hurts whoever walks in first, and is always baited with gold.",
	},
	{
		Bit:   18,
		Due:   when(func(e grid.Turn) bool { return e.Health <= lowHealth }),
		Words: "You are hurt, and steps can kill. Use something that heals, or make for the stairs and escape.",
	},
	{
		Bit:   21,
		Due:   when(func(e social.Following) bool { return !e.Stops }),
		Words: "Every room holds enough monsters for your whole party, even if you split up.",
	},
	{
		Bit:   19,
		Due:   when(func(Stairs) bool { return true }),
		Words: "Death loses all the gold that you carry. The next stairs will ask again.",
	},
	{
		Bit:   20,
		Due:   when(func(e grid.Turn) bool { return strings.Contains(e.Of, "sulphur") }),
		Words: "Sulphur is the worst thing on any floor. Go round it, or go in ready.",
	},
}
