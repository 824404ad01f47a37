package catacomb

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
	"catacomb/internal/game/grid"
)

var topics = []game.Topic{
	{
		Name: "catacomb",
		Text: "You start in the north-west corner with 100 health. The exit is the south-east corner.\n" +
			"Each move costs 2 health. You smell the monsters in the four rooms next to yours.\n" +
			"Walk in on a monster and you fight to the death. It carries 30 gold, and some rooms hold more.\n" +
			"Gold is banked only if you get out alive, so the game is knowing when to stop.",
	},
	{
		Name: "together",
		Text: "Everyone in a room joins its fight and shares the monster's gold. Rooms next door hear it, and have time to run in.\n" +
			"Every hero finds every pile of gold, and heroes cannot hurt or block each other.\n" +
			"For a game of your own, type play private, then invite NAME. Your friend types join and your name.",
	},
}

// tips are shown to a hero once each. A tip's Bit is stored in the hero's settings, so it must never change.
var tips = []game.Tip{
	{
		Bit:   0,
		Due:   smellsMonster,
		Words: "A monster waits in a room next to this one. It carries 30 gold, and costs about 12 health to beat.",
	},
	{
		Bit:   1,
		Due:   gainsGold,
		Words: "Gold is yours to keep only if you reach the exit, in the south-east corner.",
	},
	combat.JoinFightTip,
	{
		Bit:   3,
		Due:   hasLittleHealthToSpare,
		Words: "Each step costs 2 health, and you have little to spare. Head south and east.",
	},
}

func smellsMonster(e event.Event, _ game.InputState) bool {
	turn, ok := e.(grid.Turn)
	return ok && turn.Smell > 0
}

func gainsGold(e event.Event, _ game.InputState) bool {
	switch e.(type) {
	case game.FoundGold, combat.Looted:
		return true
	}
	return false
}

func hasLittleHealthToSpare(e event.Event, s game.InputState) bool {
	// One more fight costs a little less health than this.
	const spareHealth = 16

	turn, ok := e.(grid.Turn)
	if !ok {
		return false
	}
	healthAtExit := turn.Health - moveCost*grid.MovesToExit(s.Spec.Size, turn.Row, turn.Col)
	return healthAtExit < spareHealth
}
