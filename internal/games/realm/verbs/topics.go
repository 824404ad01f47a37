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
)

// This file finds what a monster says when it is asked about something.

// answerOf returns a monster's own answer to a verb, or "".
func answerOf(r *actions.Realm, h *game.Hero, m *state.Monster, verb string) string {
	return answerAmong(r, h, m.Prototype().Answers, verb, nil)
}

// answerTopic has a monster say what it knows of something. What a quest of its own speaks of, it always knows.
func answerTopic(r *actions.Realm, h *game.Hero, m *state.Monster, topic string) {
	kind := m.Prototype()
	say := func(words string) bool {
		if words != "" {
			r.Show(h, view.NewSpeech(r.State, kind, words))
		}
		return words != ""
	}
	subject := subjectOf(r, topic)
	isOpenQuestion := subject == "" && (len(keyWords(r, topic)) > 0 || strings.Contains(topic, " "))
	isQuest := isQuestMatter(r, h, kind, subject)
	switch {
	case say(topicAmong(r, h, kind.Topics, topic)):
	case subject != "" && narrate(r, h, answerAmong(r, h, kind.Answers, "ask", keyWords(r, topic))):
	case topic == "", monsterMentioned(r, h, topic) == m, means(r, subject, "yourself", "himself", "herself", "name"):
		converse(r, h, m)
	case isQuest && r.WantsToTalk(h, m.Kind), answerOf(r, h, m, "talk") != "":
		converse(r, h, m)
	case isOpenQuestion, means(r, subject, "quest", "quests", "work", "task", "job", "help", "directions"):
		advise(r, h, m)
	case m.Shop != nil && isForSale(r, h, subject):
		report(r, h, listWares(r, h, ""))
	case !isQuest && say(saidBefore(r, h, kind, subject)):
	case view.IsPeaceful(r.State, kind) && say(topicAmong(r, h, r.Layout.Realm.Topics, topic)):
	case isQuest:
		converse(r, h, m)
	case view.Talks(r.State, kind) && isInPlainSight(r, h, m, subject) && describeObject(r, h, subject) != "":
		r.Note(h, r.Words.Text("ask_see_for_yourself", "monster", kind.Noun()))
		narrate(r, h, describeObject(r, h, subject))
	default:
		r.Note(h, cmp.Or(answerOf(r, h, m, "ask"), usualAnswer(r, h, "ask"), r.Words.Text("ask_unknown", "monster", kind.Noun())))
		showTopics(r, h, m)
	}
}

// advise answers a general question such as "which way?". A peaceful monster that has no part in the hero's quests tells them
// their latest task. In any other case the monster speaks as it does for the verb talk.
func advise(r *actions.Realm, h *game.Hero, m *state.Monster) {
	hasBusiness := r.WantsToTalk(h, m.Kind)
	var latest string
	for q, p := range r.ActiveQuests(h) {
		hasBusiness = hasBusiness || q.Giver == m.Kind
		latest = view.Task(r.State, h, q, p)
	}
	if hasBusiness || latest == "" || !view.IsPeaceful(r.State, m.Prototype()) {
		converse(r, h, m)
	} else {
		r.Show(h, view.NewSpeech(r.State, m.Prototype(), latest))
	}
}

// isInPlainSight reports whether a word names scenery, something in reach, another monster, or a part of a monster's own looks.
func isInPlainSight(r *actions.Realm, h *game.Hero, m *state.Monster, word string) bool {
	_, isThing := gear.Find(h, word, r.InReach(h))
	looks := r.Prose(h, m.Prototype().Line) + " " + r.Prose(h, m.Prototype().Description)
	return word != "" && (isThing || isScenery(r, h, word) || noticedMonster(r, h, word, anyMonster) != nil || mentions(r, looks, word))
}

func isForSale(r *actions.Realm, h *game.Hero, typed string) bool {
	fits := wordTest(r, singular(typed))
	isNamed := func(ware state.Ware) bool { return fits(h.Item(ware.Thing).Names()) }
	return means(r, typed, "shop", "wares", "prices", "sale", "sell", "buy") ||
		typed != "" && slices.ContainsFunc(r.Wares(h, r.Peek(h.Room), state.MaxWares), isNamed)
}

// saidBefore returns one of a monster's own lines that has a word in it, or "". It includes the offers that a hero has taken up.
func saidBefore(r *actions.Realm, h *game.Hero, kind *content.MonsterKind, word string) string {
	var lines []string
	for _, topic := range kind.Topics {
		lines = append(lines, topic.Text)
	}
	lines = append(lines, kind.Greeting)
	for _, q := range r.Layout.Realm.QuestsOf(kind.ID) {
		if state.Of(h).Quests.IsStarted(q.ID) {
			lines = append(lines, q.Offer)
		}
	}
	for _, line := range lines {
		if word == "" || r.OverBudget() {
			break
		}
		line = r.Prose(h, line)
		if hasWords(r, line, word) || hasWords(r, line, singular(word)) || hasWords(r, line, word+"s") {
			return line
		}
	}
	return ""
}

// topicAmong returns the text of the topic that a phrase means, or "". The whole phrase is tried first, and then each of its words.
func topicAmong(r *actions.Realm, h *game.Hero, topics []content.Detail, phrase string) string {
	words := keyWords(r, phrase)
	slices.Reverse(words) // In "Joan's rope", the rope is the topic.
	for i, name := range append([]string{phrase}, words...) {
		if topics == nil || r.OverBudget() {
			break
		}
		topic := detailNamed(r, topics, name)
		if topic == nil || i > 0 && !hasWords(r, topic.Keywords, name) && !hasWords(r, topic.Keywords, singular(name)) {
			continue
		}
		if answer := r.Prose(h, topic.Text); answer != "" {
			return answer
		}
	}
	return ""
}

// isQuestMatter reports whether a topic comes up in a quest that a monster offers a hero, or has a part in.
func isQuestMatter(r *actions.Realm, h *game.Hero, kind *content.MonsterKind, topic string) bool {
	words := keyWords(r, topic)
	comesUpIn := func(prose string) bool {
		return len(words) > 0 && !r.OverBudget() && hasWords(r, r.Prose(h, prose), words[len(words)-1])
	}
	if offer := r.NextOffer(h, kind.ID); offer != nil && (comesUpIn(offer.Offer) || comesUpIn(offer.Lead)) {
		return true
	}
	for q, p := range r.ActiveQuests(h) {
		stage := p.StageIn(q)
		if r.CanHandIn(h, stage, p, kind.ID) || q.Giver == kind.ID && (comesUpIn(q.Offer) || comesUpIn(stage.Task)) {
			return true
		}
	}
	return false
}
