package verbs

import (
	"catacomb/internal/game"
	"catacomb/internal/game/social"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// socialVerbs returns the shared verbs for talk and groups. Scripts hear what is said, and DG triggers also see emotes and gestures.
func socialVerbs() []game.Verb {
	verbs := social.Verbs(func(z *game.Zone, h *game.Hero, words string) { actions.Overhear(actions.In(z), h, words) })
	for i, verb := range verbs {
		if verb.Name != "emote" && verb.Name != string(game.Social) {
			continue
		}
		verbs[i].Run = func(z *game.Zone, h *game.Hero, typed string) {
			verb.Run(z, h, typed)
			if r := actions.In(z); actions.HasTriggers(r) {
				actions.TellTriggers(r, actSeen(r, h, verb.Name == "emote", typed))
			}
		}
	}
	return verbs
}

func actSeen(r *actions.Realm, h *game.Hero, isEmote bool, typed string) actions.Happening {
	seen := actions.Happening{Event: dg.Act, Room: h.Room, Actor: actions.Hero(h)}
	if isEmote {
		seen.Words = dg.Quote(h.Name + " " + typed)
		return seen
	}
	var whom string
	seen.Social, whom = text.CutWord(typed)
	if whom != "" {
		seen.Target.Monster = noticedMonster(r, h, withoutLeading(r, whom, "at", "to", "with"), anyMonster)
	}
	return seen
}
