package verbs

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/game/orders"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/games/realm/state"
	"catacomb/internal/games/realm/view"
	"catacomb/internal/text"
)

// chooseListener returns the monster that a hero means to talk to, or says why there is none.
func chooseListener(r *actions.Realm, h *game.Hero, typed string) (*state.Monster, error) {
	m, err := chooseMonster(r, h, "talk to", typed, view.Talks)
	switch {
	case err != nil && typed != "" && orders.FriendNamed(r.Zone, h, typed) != nil:
		return nil, refuse("To talk to a hero, type say or tell.")
	case err == nil && m.IsFighting():
		return nil, refuse(view.The(m.Prototype().Name) + " is busy fighting.")
	}
	return m, err
}

func talk(r *actions.Realm, h *game.Hero, typed string) error {
	if word, rest := text.CutWord(typed); word == "to" || word == "with" {
		typed = rest
	}
	if _, topic := noun.CutPhrase("talk "+typed, "about"); topic != "" {
		return ask(r, h, typed)
	}
	m, err := chooseListener(r, h, typed)
	if err == nil {
		converse(r, h, m)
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
		r.Show(h, view.Speech{Who: view.The(kind.Name), Words: r.Prose(h, kind.Greeting)})
	case !hasSpoken && kind.Topics == nil && m.Shop == nil:
		r.Note(h, view.The(kind.Name)+" has nothing to say.")
	}
	showTopics(r, h, m)
}

func showTopics(r *actions.Realm, h *game.Hero, m *state.Monster) {
	kind := m.Prototype()
	topics := view.Topics{Who: content.WithDefiniteArticle(kind.Name), Sells: m.Shop != nil && m.Shop.Sells != nil}
	r.Charge(state.ThingWork * len(kind.Topics))
	for _, topic := range kind.Topics {
		word, _ := text.CutWord(topic.Keywords) // The rest are other words for the same topic.
		topics.Choices = append(topics.Choices, event.Choice{Label: word, Line: "ask " + m.ID.Ref() + " about " + word})
	}
	if topics.Choices != nil || topics.Sells {
		r.Show(h, topics)
	}
}

func ask(r *actions.Realm, h *game.Hero, typed string) error {
	who, topic := noun.CutPhrase("ask "+typed, "about", "for")
	who = strings.TrimSpace(strings.TrimPrefix(who, "ask"))
	if first, rest := text.CutWord(who); topic == "" && rest != "" && MonsterNamed(r, r.Peek(h.Room), who, view.Talks) == nil {
		who = first
		topic = rest
	}
	m, err := chooseListener(r, h, who)
	if err != nil {
		return err
	}
	kind := m.Prototype()
	switch known := detailNamed(r, kind.Topics, topic); {
	case known != nil:
		r.Show(h, view.Speech{Who: view.The(kind.Name), Words: r.Prose(h, known.Text)})
	case slices.Contains([]string{"", "quest", "quests", "work", "task", "job"}, text.Fold(content.WithoutArticle(topic))):
		converse(r, h, m)
	default:
		r.Note(h, view.The(kind.Name)+" knows nothing about that.")
		showTopics(r, h, m)
	}
	return nil
}
