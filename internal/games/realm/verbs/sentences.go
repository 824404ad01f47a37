package verbs

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// This file reads a line as plain speech, when its first word is no command, or is a command that has an everyday meaning too.

var questionWords = strings.Fields("where who what why how which when whose is are can could do does did have has will should")

// interpret answers a line if it has a plain meaning here. Otherwise it does nothing, and the session goes on with the line.
func interpret(z *game.Zone, h *game.Hero, line string) {
	r := actions.In(z)
	word, rest := text.CutWord(text.Fold(line))
	run := plainMeaning(r, h, strings.TrimSuffix(word, "'s"), rest)
	if run != nil {
		anytime(run)(z, h, rest)
	}
	state.Of(h).Intercepted = run != nil
}

// plainMeaning returns the handler for the rest of a line, or nil.
func plainMeaning(r *actions.Realm, h *game.Hero, word, rest string) handler {
	if state.IsFighting(h) || actions.CheckHands(r, h) != nil {
		return nil
	}
	object := objectOf(r, withoutPronoun(r, h, rest))
	isConsumed := means(r, word, "eat", "drink", "throw", "taste", "sip")
	if isConsumed && mayBeUsed(r, h, rest) {
		return nil
	}
	if familyOf(r, word) == "look" && rest != "" && describeNamed(r, h, object) != "" {
		return look
	}
	if answer := writtenAnswer(r, h, word, rest); answer != "" {
		return narrating(answer)
	}
	isGoing := means(r, word, "go", "head", "run", "return", "proceed") || means(r, word, "travel") && !r.Layout.Realm.AllowsTravel()
	switch {
	case means(r, word, "leave", "exit", "back", "outside") && (rest == "" || means(r, rest, "shop", "room", "here") || isHere(r, h, rest)):
		return leaving(r, h)
	case means(r, word, "yes", "no", "ok", "okay", "accept", "agree") && len(talkers(r, h)) == 1:
		return func(r *actions.Realm, h *game.Hero, _ string) error { return talk(r, h, "") }
	case means(r, cmp.Or(rest, word), "aboard", "embark", "on board") && onlyPortal(r, h) != nil,
		isGoing && means(r, rest, "in", "inside") && onlyPortal(r, h) != nil:
		return func(r *actions.Realm, h *game.Hero, _ string) error { return enter(r, h, "") }
	case rest == "":
		return nil
	case word == game.AidVerb && topicAmong(r, h, r.Layout.Realm.Topics, rest) != "":
		return func(r *actions.Realm, h *game.Hero, typed string) error {
			if !showAnswer(r, h, word, typed) {
				showHearsay(r, h, typed)
			}
			return nil
		}
	case isGoing && knowsWay(r, h, rest):
		return walk
	case means(r, word, "report", "chat") && object != rest && noticedMonster(r, h, object, talksIn(r)) != nil:
		return talk
	case means(r, word, "descend", "ascend"), isGoing && isScenery(r, h, object):
		return enter
	case word == "who" && means(r, subjectOf(r, rest), "online", "playing"):
		return nil
	case slices.Contains(questionWords, word) && isForPlayers(r, h, rest):
		return narrating(r.Words.Text("server_hint_say"))
	case slices.Contains(questionWords, word) && strings.Contains(rest, " "), word == "what", word == "why":
		return answerQuestion
	case isGoing && topicAmong(r, h, r.Layout.Realm.Topics, rest) != "":
		return walk
	case means(r, word, "offer") && monsterMentioned(r, h, rest) != nil:
		return give
	case isConsumed && usualAnswer(r, h, word) != "" && describeObject(r, h, object) != "":
		return func(r *actions.Realm, h *game.Hero, typed string) error { return orAnswerAbout(r, h, word, typed, nil) }
	case content.DirectionOf(object) == nil && mayBeIdle(r, h, word, rest) && isAboutSomethingHere(r, h, word, rest):
		return func(r *actions.Realm, h *game.Hero, typed string) error { return idle(r, h, word, typed) }
	}
	return nil
}

// isAboutSomethingHere reports whether any noun of a line names a thing, a detail or a choice.
func isAboutSomethingHere(r *actions.Realm, h *game.Hero, word, rest string) bool {
	object := objectOf(r, withoutPronoun(r, h, rest))
	return describeObject(r, h, object) != "" || nounAmong(r, h, rest) != "" || onlyChoiceFor(r, h, word, rest) != nil
}

// mayBeIdle reports whether a word can be taken for a verb that changes nothing. An unknown word can only in a realm that has an
// answer for any verb. A habit, or a slip for a command that the rest of the line would fit, is better explained by the session.
func mayBeIdle(r *actions.Realm, h *game.Hero, word, rest string) bool {
	if means(r, word, "stop", "call", "shoo") {
		return true
	}
	isServers := means(r, word, "help", "who", "play", "chat", "watch", "report") || r.Vocabulary().Advice[word] != ""
	if isServers || len(word) < 3 || !content.MayBeVerb(word) || r.Words.Command(word) != "" || usualAnswer(r, h, "do") == "" {
		return false
	}
	r.Charge(state.MatchWork * len(r.Verbs()))
	isNear := func(name string) bool {
		return text.EditDistance(word, strings.TrimPrefix(name, game.StaffPrefix)) <= 1
	}
	isSlip := func(v game.Verb) bool {
		if v.Args == "" || !isNear(v.Name) && !slices.ContainsFunc(v.Aliases, isNear) {
			return false
		}
		return v.Takes.IsTalk() || strings.HasPrefix(v.Name, game.StaffPrefix) || describeObject(r, h, objectOf(r, rest)) != ""
	}
	return !slices.ContainsFunc(r.Verbs(), isSlip)
}

// mayBeUsed reports whether some words name a thing in reach that the command use could do something with.
func mayBeUsed(r *actions.Realm, h *game.Hero, typed string) bool {
	name, target := cutAt(r, withoutLeading(r, typed, "from"), "on", "at", "over", "to")
	thing, isInReach := gear.Find(h, name, r.InReach(h))
	if !isInReach {
		return false
	}
	item := h.Item(thing)
	room := r.Peek(h.Room)
	isScripted := func(m *state.Monster) bool { return m.Prototype().Program.Function(content.OnUse) != nil }
	return item.Use != nil || item.Program != nil || item.Triggers != nil || target != "" && item.Slot == "" ||
		room.Program.Function(content.OnUse) != nil || slices.ContainsFunc(room.Monsters, isScripted)
}

func narrating(prose string) handler {
	return func(r *actions.Realm, h *game.Hero, _ string) error {
		narrate(r, h, prose)
		return nil
	}
}

// leaving returns the handler that takes the only way out of a room, or nil if there are more.
func leaving(r *actions.Realm, h *game.Hero) handler {
	ways := view.Exits(r.State, h, r.Peek(h.Room))
	if len(ways) != 1 || isClassic(r.Catalog.Rules) {
		return nil
	}
	return func(r *actions.Realm, h *game.Hero, _ string) error {
		lead(r, h, ways[0].Direction)
		return nil
	}
}

// knowsWay reports whether some words are a direction, a place that the room mentions, or one that a hero can walk to.
func knowsWay(r *actions.Realm, h *game.Hero, typed string) bool {
	typed = withoutLeading(r, withoutLeading(r, typed, "back"), "to")
	room := r.Peek(h.Room)
	isPlace := PlaceNamed(r, typed)
	return room.Exit(wayMeant(r, room, typed)) != nil || exitToward(r, h, typed) != nil || findRoute(r, h, isPlace, isPlace) != nil
}

// isForPlayers reports whether a question seems to be meant for another hero in the room.
func isForPlayers(r *actions.Realm, h *game.Hero, question string) bool {
	words := strings.Fields(strings.Trim(question, "?!."))
	words = words[:min(len(words), maxWordsInQuestion)]
	others := slices.DeleteFunc(game.Seen(r.HeroesIn(h.Room)), func(other *game.Hero) bool { return other == h })
	r.Charge(len(words) * (1 + len(others)/8))
	return slices.ContainsFunc(words, func(word string) bool {
		isName := func(other *game.Hero) bool { return strings.EqualFold(other.Name, strings.TrimSuffix(word, ",")) }
		return len(others) > 0 && means(r, word, "join") || slices.ContainsFunc(others, isName)
	})
}

const maxWordsInQuestion = 12

// answerQuestion puts a question to whoever is here. With nobody to ask, the hero has what they can see, and their quests.
func answerQuestion(r *actions.Realm, h *game.Hero, question string) error {
	if means(r, strings.TrimRight(question, "?"), "am i", "are we") {
		return where(r, h, "")
	}
	if means(r, strings.TrimRight(question, "?"), "is here", "here") {
		return look(r, h, "")
	}
	if m := likeliestListener(r, h, question); m != nil {
		answerTopic(r, h, m, question)
		return nil
	}
	subject := subjectOf(r, question)
	switch {
	case subject != "" && narrate(r, h, describeNamed(r, h, subject)):
	case subject != "" && showHearsay(r, h, question):
	default:
		return listQuests(r, h)
	}
	return nil
}

// fillers are the words of an English question that are never what it is about.
var fillers = strings.Fields(`
	about again all and any anything are been but can come could did does doing find for from get going gone got happened has have her
	here him his how its know lives look many may mean more much need next not now our out please say see she should some something
	tell that them then there these they think this those want was way went were what when where which who whose why will with would
	you your`)

// mayBeNoun reports whether some words are worth searching for in prose.
func mayBeNoun(r *actions.Realm, typed string) bool {
	bare := text.Fold(r.Words.Bare(typed))
	return len(bare) > 2 && !r.Words.IsArticle(bare) && content.DirectionOf(bare) == nil && !slices.Contains(fillers, bare)
}

// subjectOf returns the last word of a question that could be what it is about, or "".
func subjectOf(r *actions.Realm, question string) string {
	for _, word := range slices.Backward(keyWords(r, question)) {
		if !slices.Contains(fillers, word) {
			return word
		}
	}
	return ""
}

// withoutPronoun replaces the word "it" with whatever a hero last looked at.
func withoutPronoun(r *actions.Realm, h *game.Hero, typed string) string {
	if last := state.Of(h).LastLookedAt; last != "" && means(r, objectOf(r, typed), "it", "them") {
		return last
	}
	return typed
}

// sentenceWith returns the first sentence of some prose that mentions a noun, or "".
func sentenceWith(r *actions.Realm, prose, typed string) string {
	if !mentions(r, prose, typed) {
		return ""
	}
	for prose != "" && !r.OverBudget() {
		sentence := firstSentence(prose)
		if mentions(r, sentence, typed) {
			return strings.TrimSpace(sentence)
		}
		prose = prose[len(sentence):]
	}
	return ""
}

// isHere reports whether some words name the room that a hero is in.
func isHere(r *actions.Realm, h *game.Hero, typed string) bool {
	return PlaceNamed(r, typed)(r.Peek(h.Room).Room)
}
