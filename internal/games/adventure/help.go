package adventure

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/combat"
)

var topics = []game.Topic{
	{
		Name: "adventure",
		Text: "An adventure is a world of written rooms; play lists them. Moving costs nothing.\n" +
			"The Exits line lists the ordinary ways out, but any word may be one, so read closely and try things.\n" +
			"Some ways open only if you carry an object: take, drop, examine and inventory handle those.\n" +
			"You share the rooms and the talk, but objects are your own. restart begins again.",
	},
}

var tips = []game.Tip{
	combat.JoinFightTip,
	{Bit: 5, Due: seesObjects, Words: "Type take and the name in brackets. Some ways open only for what you carry."},
}

func seesObjects(e event.Event, _ game.InputState) bool {
	_, ok := e.(ObjectsHere)
	return ok
}
