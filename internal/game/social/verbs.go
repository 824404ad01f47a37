// Package social has the verbs by which the heroes of one zone talk, gesture and form groups. Every game adds them to
// its own verbs.
package social

import (
	"catacomb/internal/game"
)

// Verbs returns the verbs for talk and for groups. If hear is not nil, it is called after each say.
func Verbs(hear func(z *game.Zone, h *game.Hero, words string)) []game.Verb {
	say := func(z *game.Zone, h *game.Hero, words string) {
		z.ShowAll(h, Said{Talker: h.Name, Words: words})
		if hear != nil {
			hear(z, h, words)
		}
	}
	return []game.Verb{
		{
			Name: "say", Args: "TEXT",
			Group: "Talk", Takes: game.Speech, Run: say,
			Help: "Speaks to the heroes in your room. 'TEXT is short for it.",
		},
		{
			Name: "emote", Args: "TEXT",
			Group: "Talk", Takes: game.Speech, Run: emote,
			Help: "Acts something out for your room: emote bows. :TEXT is short for it.",
		},
		{
			Name: "whisper", Args: "NAME TEXT",
			Group: "Talk", Takes: game.Speech, Run: whisper, Unlisted: true,
			Help: "Speaks to one hero in your room, and nobody else hears.",
		},
		{
			Name:  string(game.Social),
			Takes: game.Speech, Run: gesture, Hidden: true,
		},
		{
			Name: string(game.Follow), Args: "NAME",
			Group: "Friends", When: game.BetweenRounds, Run: follow,
			Help: "Joins the group of a hero in this game, and goes where they go: " +
				"each step from your room, and each game that they start.",
		},
		{
			Name:  string(game.Unfollow),
			Group: "Friends", When: game.BetweenRounds, Run: followNobody,
			Help: "Leaves the group that you follow.",
		},
		{
			Name: "group", Args: "[drop NAME]",
			Group: "Friends", Run: group,
			Help: "Lists your group, with each one's health and place. Its leader can drop a follower.",
		},
		{
			Name: "gsay", Args: "TEXT", Aliases: []string{"gt", "gtell"},
			Group: "Talk", Takes: game.Speech, Run: groupSay,
			Help: "Speaks to your group, wherever in this game they are.",
		},
	}
}
