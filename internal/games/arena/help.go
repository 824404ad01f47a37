package arena

import (
	"catacomb/internal/game"
)

var topics = []game.Topic{
	{
		Name: "arena",
		Text: "Standard is one battle against three enemies: attack 2 strikes the second, and then each strikes back.\n" +
			"Survival is up to 100 rounds, each against a new group: next fights one, and retire banks your purse. Death loses it.\n" +
			"auto fights on for you, until you type stop. To bring friends, invite NAME before the first blow.\n" +
			"play arena survival hard skips the questions.",
	},
}
