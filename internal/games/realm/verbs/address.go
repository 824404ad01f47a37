package verbs

import (
	"cmp"
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/content/socials"
	"catacomb/internal/game"
	"catacomb/internal/game/gear"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// This file has the ways of speaking to a monster that are not talk or ask.

// maxWordsRead limits how many words of a sentence are searched for a name or a topic.
const maxWordsRead = 12

// keyWords returns the first words of a sentence that could be names, without their punctuation.
func keyWords(r *actions.Realm, sentence string) (words []string) {
	for word := range strings.FieldsSeq(text.Fold(sentence)) {
		word = strings.TrimSuffix(strings.Trim(word, `.,!?¡¿"`), "'s")
		if len(word) > 2 && !r.Words.IsArticle(word) && len(words) < maxWordsRead {
			words = append(words, word)
		}
	}
	return words
}

// monsterMentioned returns the first monster beside a hero that talks, and has a whole word of a sentence in its names, or nil.
func monsterMentioned(r *actions.Realm, h *game.Hero, sentence string) *state.Monster {
	words := keyWords(r, sentence)
	for _, m := range talkers(r, h) {
		key, others := m.Names()
		if !r.OverBudget() && slices.ContainsFunc(words, func(word string) bool { return hasWords(r, key+" "+others, word) }) {
			return m
		}
	}
	return nil
}

func talkers(r *actions.Realm, h *game.Hero) []*state.Monster {
	monsters := slices.Clone(state.NoticedMonsters(r.State, h, r.Peek(h.Room)))
	r.Charge(state.MatchWork * len(monsters))
	return slices.DeleteFunc(monsters, func(m *state.Monster) bool { return m.IsFighting() || !view.Talks(r.State, m.Prototype()) })
}

// address answers a tell that names a monster here, and otherwise does nothing. Scripts never hear it, since it may be private.
func address(z *game.Zone, h *game.Hero, line string) {
	r := actions.In(z)
	who, rest := text.CutWord(r.Words.Bare(line))
	if len(who) < 3 { // It may be a title, such as Mr.
		who, rest = text.CutWord(rest)
	}
	m := monsterMentioned(r, h, who)
	state.Of(h).Intercepted = m != nil && !state.IsFighting(h)
	if !state.Of(h).Intercepted {
		return
	}
	if _, topic := cutAt(r, who+" "+rest, "about"); topic != "" {
		rest = topic
	}
	switch {
	case r.WantsToTalk(h, m.Kind), rest == "":
		converse(r, h, m)
	case m.Prototype().Program.Function(content.OnSay) != nil && topicAmong(r, h, m.Prototype().Topics, rest) == "":
		r.Note(h, r.Words.Text("tell_aloud", "monster", m.Prototype().Noun()))
	default:
		answerTopic(r, h, m, rest)
	}
	r.Prompt(h)
}

// answerGreeting starts a talk with the monster whom a hero has greeted aloud. With no name, that is the only one who could be meant.
func answerGreeting(r *actions.Realm, h *game.Hero, said string) {
	word, rest := text.CutWord(said)
	if !socials.IsGreeting(word) || state.IsFighting(h) {
		return
	}
	m := monsterMentioned(r, h, rest)
	if all := talkers(r, h); rest == "" && len(all) == 1 && len(r.Near(h.Room)) == 1 {
		m = all[0]
	}
	if m != nil && (m.Prototype().Greeting != "" || r.WantsToTalk(h, m.Kind)) {
		converse(r, h, m)
	}
}

// answerQuestionAloud has a monster answer a question that names it, or that nobody else could have been meant to hear.
// It leaves a monster alone if a script may answer for it.
func answerQuestionAloud(r *actions.Realm, h *game.Hero, said string) {
	word, _ := text.CutWord(text.Fold(said))
	isQuestion := strings.HasSuffix(said, "?") || slices.Contains(questionWords, word)
	if !isQuestion || socials.IsGreeting(word) || state.IsFighting(h) || actions.HasTriggers(r) {
		return
	}
	m := monsterMentioned(r, h, said)
	if m == nil && len(r.Near(h.Room)) == 1 {
		m = likeliestListener(r, h, said)
	}
	if m != nil && m.Prototype().Program.Function(content.OnSay) == nil {
		answerTopic(r, h, m, withoutNamesOf(r, m, said))
	}
}

// likeliestListener returns the monster here that has a topic for a question, or else the first that talks, or nil.
func likeliestListener(r *actions.Realm, h *game.Hero, question string) *state.Monster {
	all := talkers(r, h)
	if len(all) == 0 || !state.IsLitFor(r.State, h, r.Peek(h.Room)) {
		return nil
	}
	knows := func(m *state.Monster) bool { return topicAmong(r, h, m.Prototype().Topics, question) != "" }
	return all[max(0, slices.IndexFunc(all, knows))]
}

// withoutNamesOf returns the key words of a sentence, less those that name a monster.
func withoutNamesOf(r *actions.Realm, m *state.Monster, sentence string) string {
	key, others := m.Names()
	isName := func(word string) bool { return hasWords(r, key+" "+others, word) }
	return strings.Join(slices.DeleteFunc(keyWords(r, sentence), isName), " ")
}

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
	isQuest := isQuestMatter(r, h, kind, subject)
	switch {
	case say(topicAmong(r, h, kind.Topics, topic)):
	case topic == "", monsterMentioned(r, h, topic) == m, means(r, subject, "yourself", "himself", "herself", "name"):
		converse(r, h, m)
	case isQuest && r.WantsToTalk(h, m.Kind), answerOf(r, h, m, "talk") != "":
		converse(r, h, m)
	case view.Talks(r.State, kind) && say(topicAmong(r, h, r.Layout.Realm.Topics, topic)):
	case subject == "" && strings.Contains(topic, " "), means(r, subject, "quest", "quests", "work", "task", "job", "help", "directions"):
		advise(r, h, m)
	case isQuest:
		converse(r, h, m)
	case m.Shop != nil && isForSale(r, h, subject):
		report(r, h, listWares(r, h, ""))
	case say(saidBefore(r, h, kind, subject)):
	case view.Talks(r.State, kind) && isInPlainSight(r, h, m, subject) && describeObject(r, h, subject) != "":
		r.Note(h, r.Words.Text("ask_see_for_yourself", "monster", kind.Noun()))
		narrate(r, h, describeObject(r, h, subject))
	default:
		r.Note(h, cmp.Or(answerOf(r, h, m, "ask"), usualAnswer(r, h, "ask"), r.Words.Text("ask_unknown", "monster", kind.Noun())))
		showTopics(r, h, m)
	}
}

// advise answers a question such as "which way?" with a talk, and with the hero's tasks if that talk would not bring one up.
func advise(r *actions.Realm, h *game.Hero, m *state.Monster) {
	hasBusiness := r.WantsToTalk(h, m.Kind)
	var latest string
	for q, p := range r.ActiveQuests(h) {
		hasBusiness = hasBusiness || q.Giver == m.Kind
		latest = view.Task(r.State, h, q, p)
	}
	if hasBusiness || latest == "" {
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
		if line = r.Prose(h, line); hasWords(r, line, word) || hasWords(r, line, singular(word)) || hasWords(r, line, word+"s") {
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

// isOnlyInStory reports whether a hero offers a monster what their task says to bring it, although that is no item.
func isOnlyInStory(r *actions.Realm, h *game.Hero, m *state.Monster, typed string) bool {
	_, isHeld := gear.Find(h, typed, state.Held(h))
	return !isHeld && !m.IsFighting() && r.WantsToTalk(h, m.Kind) && taskMentioning(r, h, typed) != ""
}
