package verbs

import (
	"strings"

	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/game/social"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/script/dg"
	"catacomb/internal/text"
)

// socialVerbs returns the shared verbs for talk and groups. Scripts hear what is said, and DG triggers also see emotes and gestures.
func socialVerbs() []game.Verb {
	verbs := social.Verbs(func(z *game.Zone, h *game.Hero, words string) {
		actions.Overhear(actions.In(z), h, words)
		answerGreeting(actions.In(z), h, words)
		answerQuestionAloud(actions.In(z), h, words)
	})
	for i, verb := range verbs {
		if verb.Name == string(game.Follow) {
			verbs[i].Run = orFollowScenery(verb.Run)
		}
		if verb.Name != "emote" && verb.Name != string(game.Social) {
			continue
		}
		verbs[i].Run = func(z *game.Zone, h *game.Hero, typed string) {
			if verb.Name != "emote" && (shakeHands(actions.In(z), h, typed) || gestureAtScenery(actions.In(z), h, typed)) {
				return
			}
			verb.Run(z, h, typed)
			if gesture, whom := text.CutWord(typed); verb.Name != "emote" && whom != "" {
				showAnswer(actions.In(z), h, gesture, whom)
			}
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

// orFollowScenery lets follow also take a path, or anything else that a room names, when it names no hero.
func orFollowScenery(followHero func(*game.Zone, *game.Hero, string)) func(*game.Zone, *game.Hero, string) {
	return func(z *game.Zone, h *game.Hero, typed string) {
		r := actions.In(z)
		meansNoHero := typed != "" && game.HeroNamed(z.Heroes, typed) == nil && !state.IsFighting(h)
		isKnown := meansNoHero && (isScenery(r, h, typed) || taskMentioning(r, h, typed) != "")
		if isKnown && answerAbout(r, h, "follow", typed) {
			r.Prompt(h)
		} else {
			followHero(z, h, typed)
		}
	}
}

// gestureAtScenery answers a gesture such as "poke net", and reports whether it was aimed at a detail and at nobody.
func gestureAtScenery(r *actions.Realm, h *game.Hero, line string) bool {
	gesture, rest := text.CutWord(line)
	object := objectOf(r, rest)
	if object == "" || actions.HasTriggers(r) || state.IsFighting(h) || namesSomeone(r, h, object) {
		return false
	}
	if monsterMentioned(r, h, object) == nil && showAnswer(r, h, gesture, rest) {
		return true
	}
	_, isThing := gear.Find(h, object, r.InReach(h))
	if !isThing && !isScenery(r, h, object) || means(r, object, "me", "self", "all", "everyone") {
		return false
	}
	return answerAbout(r, h, gesture, object)
}

// shakeHands answers "shake hands with MONSTER", which the gesture would take for a shake of the head. It reports whether it has.
func shakeHands(r *actions.Realm, h *game.Hero, line string) bool {
	whom, isHandshake := strings.CutPrefix(line, "shake hands with ")
	if !isHandshake || whom == "" {
		return false
	}
	m := noticedMonster(r, h, whom, anyMonster)
	if m != nil {
		r.Note(h, r.Words.Text("idle_shake_hands", "monster", m.Prototype().Noun()))
		showAnswer(r, h, "shake", whom)
	}
	return m != nil
}
