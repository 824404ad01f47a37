package verbs

import (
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
const maxWordsRead = 8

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
	case m.Prototype().Program.Function(content.OnSay) != nil && topicNamed(r, h, m.Prototype(), rest) == "":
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

// answerTopic has a monster say what it knows of something. What a quest of its own speaks of, it always knows.
func answerTopic(r *actions.Realm, h *game.Hero, m *state.Monster, topic string) {
	kind := m.Prototype()
	switch answer := topicNamed(r, h, kind, topic); {
	case answer != "":
		r.Show(h, view.NewSpeech(r.State, kind, answer))
	case topic == "", means(r, r.Words.Bare(topic), "quest", "quests", "work", "task", "job", "help"), monsterMentioned(r, h, topic) == m:
		converse(r, h, m)
	case isQuestMatter(r, h, kind, topic):
		converse(r, h, m)
	default:
		r.Note(h, r.Words.Text("ask_unknown", "monster", kind.Noun()))
		showTopics(r, h, m)
	}
}

// topicNamed returns what a monster says when asked about a phrase, or "" if it knows nothing of it. The whole phrase is tried as
// a topic first, and then each of its words.
func topicNamed(r *actions.Realm, h *game.Hero, kind *content.MonsterKind, phrase string) string {
	words := keyWords(r, phrase)
	slices.Reverse(words) // In "Joan's rope", the rope is the topic.
	for i, name := range append([]string{phrase}, words...) {
		topic := detailNamed(r, kind.Topics, name)
		if topic == nil || r.OverBudget() || i > 0 && !hasWords(r, topic.Keywords, name) {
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
