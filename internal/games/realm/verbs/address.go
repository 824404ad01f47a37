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

// monsterMentioned returns the first monster beside a hero that can answer, and whose names have a word of a sentence, or nil.
func monsterMentioned(r *actions.Realm, h *game.Hero, sentence string) *state.Monster {
	words := keyWords(r, sentence)
	for _, m := range state.NoticedMonsters(r.State, h, r.Peek(h.Room)) {
		key, others := m.Names()
		mayAnswer := !m.IsFighting() && (view.Talks(r.State, m.Prototype()) || m.Prototype().Answers != nil)
		if mayAnswer && !r.OverBudget() && slices.ContainsFunc(words, func(word string) bool { return hasWords(r, key+" "+others, word) }) {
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
	if m != nil && (m.Prototype().Greeting != "" || answerOf(r, h, m, "talk") != "" || r.WantsToTalk(h, m.Kind)) {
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

// isOnlyInStory reports whether a hero offers a monster what their task says to bring it, although that is no item.
func isOnlyInStory(r *actions.Realm, h *game.Hero, m *state.Monster, typed string) bool {
	_, isHeld := gear.Find(h, typed, state.Held(h))
	return !isHeld && !m.IsFighting() && r.WantsToTalk(h, m.Kind) && taskMentioning(r, h, typed) != ""
}
