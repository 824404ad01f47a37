package verbs

import (
	"cmp"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

func talksIn(r *actions.Realm) func(*content.MonsterKind) bool {
	return func(kind *content.MonsterKind) bool { return view.Talks(r.State, kind) }
}

// chooseListener returns the monster that a hero means to talk to, or says why there is none.
func chooseListener(r *actions.Realm, h *game.Hero, typed string) (*state.Monster, error) {
	m, err := chooseMonster(r, h, "talk", typed, talksIn(r))
	if mentioned := monsterMentioned(r, h, typed); err != nil && mentioned != nil {
		return mentioned, nil
	}
	if err != nil && typed == "" && len(talkers(r, h)) == 0 {
		answers := func(kind *content.MonsterKind) bool { return kind.Answers != nil }
		if only := noticedMonster(r, h, "", answers); only != nil && !only.IsFighting() {
			return only, nil
		}
	}
	switch {
	case err != nil && typed != "" && orders.FriendNamed(r.Zone, h, typed) != nil:
		return nil, refuse(r, "talk_to_hero")
	case err == nil && m.IsFighting():
		return nil, refuse(r, "talk_busy", "monster", m.Prototype().Noun())
	}
	return m, err
}

func talk(r *actions.Realm, h *game.Hero, typed string) error {
	if word, rest := text.CutWord(typed); means(r, word, "to", "with") {
		typed = rest
	}
	if _, topic := cutAt(r, "talk "+typed, "about"); topic != "" {
		return ask(r, h, typed)
	}
	m, err := chooseListener(r, h, typed)
	if err == nil {
		converse(r, h, m)
	} else if answerForScenery(r, h, "talk", typed) {
		return nil
	}
	return err
}

// converse deals with any quests first. If none advances, it shows the monster's greeting and what it can be asked about.
func converse(r *actions.Realm, h *game.Hero, m *state.Monster) {
	kind := m.Prototype()
	hasAdvanced, hasSpoken := actions.DiscussQuests(r, h, kind)
	switch {
	case hasAdvanced:
		return
	case r.Prose(h, kind.Greeting) != "":
		r.Show(h, view.NewSpeech(r.State, kind, r.Prose(h, kind.Greeting)))
	case !hasSpoken && narrate(r, h, answerOf(r, h, m, "talk")):
	case !hasSpoken && kind.Topics == nil && m.Shop == nil:
		r.Note(h, cmp.Or(usualAnswer(r, h, "talk"), r.Words.Text("talk_nothing", "monster", kind.Noun())))
	}
	showTopics(r, h, m)
}

func showTopics(r *actions.Realm, h *game.Hero, m *state.Monster) {
	r.Charge(state.ThingWork * len(m.Prototype().Topics))
	if topics := view.NewTopics(r.State, h, m); len(topics.Choices) > 0 || topics.Sells {
		r.Show(h, topics)
	}
}

func ask(r *actions.Realm, h *game.Hero, typed string) error {
	who, topic := cutAt(r, "ask "+withoutLeading(r, typed, "to"), "about", "for")
	who = strings.TrimSpace(strings.TrimPrefix(who, "ask"))
	if first, rest := text.CutWord(who); topic == "" && rest != "" && MonsterNamed(r, r.Peek(h.Room), who, talksIn(r)) == nil {
		who = first
		topic = rest
	}
	topic = withoutLeading(r, topic, "of")
	m, err := chooseListener(r, h, who)
	if err != nil && (who == "" || !namesSomeone(r, h, who)) {
		// A line such as "ask the way to the forge" names nobody, and all of it is the question.
		if listener := likeliestListener(r, h, typed); listener != nil && (who == "" || !strings.Contains(typed, " about ")) {
			answerTopic(r, h, listener, cmp.Or(strings.TrimSpace(who+" "+topic), typed))
			return nil
		}
		if isScenery(r, h, who) && actions.DoCustomVerb(r, h, "talk", who) || answerForScenery(r, h, "talk", who) {
			return nil
		}
		if who == "" && topic != "" {
			return answerQuestion(r, h, topic)
		}
	}
	if err != nil {
		return err
	}
	answerTopic(r, h, m, topic)
	return nil
}
