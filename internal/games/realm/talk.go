package realm

import (
	"slices"
	"strings"

	"catacomb/internal/content"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/orders"
	"catacomb/internal/text"
)

func init() {
	Game.Add(game.Verb{
		Name: "talk", Aliases: []string{"greet", "speak", "hail", "hello"}, Args: "WHO", Group: "People", When: game.AfterFight, Do: verb(talk).atLeisure,
		Help: "Talks to someone who lives here. It is how quests are started, and handed in.",
	}, game.Verb{
		Name: "ask", Args: "WHO about TOPIC", Group: "People", When: game.AfterFight, Do: verb(ask).atLeisure,
		Help: "Asks someone about one of the things that talk lists.",
	})
}

func talks(kind *content.Creature) bool {
	return kind.Peaceful || kind.Greeting != "" || kind.Topics != nil || kind.Shops != nil
}

// listener returns whom a hero means to talk to, and says why if that is nobody.
func (r *rules) listener(z *game.Zone, h *game.Hero, typed string) *dweller {
	if typed != "" && r.room(z, h.Room).dwellerNamed(typed, talks) == nil && orders.Friend(z, h, typed) != nil {
		z.Refuse(h, "To talk to a hero, type say or tell.")
		return nil
	}
	d := r.whom(z, h, "talk to", typed, talks)
	if d != nil && d.isFighting() {
		z.Refuse(h, the(d.Creature().Name)+" is busy fighting.")
		return nil
	}
	return d
}

func talk(r *rules, z *game.Zone, h *game.Hero, typed string) {
	if word, rest := text.CutWord(typed); word == "to" || word == "with" {
		typed = rest
	}
	if _, topic := game.CutPhrase("talk "+typed, "about"); topic != "" {
		ask(r, z, h, typed)
	} else if d := r.listener(z, h, typed); d != nil {
		converse(z, h, d)
	}
}

// converse sees to any quests first, and otherwise gives the monster's greeting and what it can be asked.
func converse(z *game.Zone, h *game.Hero, d *dweller) {
	kind := d.Creature()
	advanced, spoke := discussQuests(z, h, kind)
	if advanced {
		z.Ask(h)
		return
	}
	if kind.Greeting != "" {
		z.Show(h, Speech{the(kind.Name), kind.Greeting})
	} else if !spoke && kind.Topics == nil && d.shop() == nil {
		z.Show(h, Note{the(kind.Name) + " has nothing to say."})
	}
	showTopics(z, h, kind)
	z.Ask(h)
}

func showTopics(z *game.Zone, h *game.Hero, kind *content.Creature) {
	shop := kind.ShopIn(h.Room)
	topics := Topics{Who: content.Definite(kind.Name), Sells: shop != nil && shop.Sells != nil}
	for _, topic := range kind.Topics {
		word, _ := text.CutWord(topic.Keywords) // the rest are other words for it
		topics.Choices = append(topics.Choices, event.Choice{Label: word, Line: "ask " + content.Bare(kind.Name) + " about " + word})
	}
	if topics.Choices != nil || topics.Sells {
		z.Show(h, topics)
	}
}

func ask(r *rules, z *game.Zone, h *game.Hero, typed string) {
	who, topic := game.CutPhrase("ask "+typed, "about", "for")
	who = strings.TrimSpace(strings.TrimPrefix(who, "ask"))
	if first, rest := text.CutWord(who); topic == "" && rest != "" && r.room(z, h.Room).dwellerNamed(who, talks) == nil {
		who, topic = first, rest
	}
	d := r.listener(z, h, who)
	if d == nil {
		return
	}
	kind := d.Creature()
	switch known := detailNamed(kind.Topics, topic); {
	case known != nil:
		z.Show(h, Speech{the(kind.Name), known.Text})
	case topic == "" || slices.Contains([]string{"quest", "quests", "work", "task", "job"}, text.Fold(content.Bare(topic))):
		converse(z, h, d)
		return
	default:
		z.Show(h, Note{the(kind.Name) + " knows nothing about that."})
		showTopics(z, h, kind)
	}
	z.Ask(h)
}

func detailNamed(details []content.Detail, typed string) *content.Detail {
	named := game.Match(game.ParseNoun(typed), details, func(d content.Detail) (string, string) { return d.Keywords, "" })
	if len(named) == 0 {
		return nil
	}
	return &named[0]
}
