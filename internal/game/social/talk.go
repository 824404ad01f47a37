package social

import (
	"slices"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

func whisper(z *game.Zone, h *game.Hero, rest string) {
	name, words := cutListener(z, rest)
	listener := game.HeroNamed(z.HeroesIn(h.Room), name)
	switch {
	case words == "":
		z.Refuse(h, z.Words.Text("whisper_usage"))
	case listener == nil || listener == h:
		z.Refuse(h, z.Words.Text("whisper_unknown", "name", name))
	default:
		var e event.Event = Whispered{Talker: h.Name, Listener: listener.Name, Words: words}
		z.Show(h, e)
		z.ShowAs(listener, event.Target, e)
	}
}

// cutListener splits a line into the name at its start and the rest. It skips a leading "at", "to" or "with".
func cutListener(z *game.Zone, line string) (name, rest string) {
	name, rest = text.CutWord(line)
	if rest != "" && slices.Contains(z.Words.Synonyms("at", "to", "with"), text.Fold(name)) {
		return text.CutWord(rest)
	}
	return name, rest
}

// gesture runs a social. The line starts with the social's own word, as in "bow to Ann".
func gesture(z *game.Zone, h *game.Hero, line string) {
	word, rest := text.CutWord(line)
	name, more := cutListener(z, rest)
	name = strings.TrimSpace(name + " " + more)
	e := Gestured{Talker: h.Name, Social: word}
	target := game.HeroNamed(z.HeroesIn(h.Room), name)
	switch {
	case name == "", target == h, slices.Contains(z.Words.Synonyms("me", "self", "all", "everyone"), text.Fold(name)):
		target = nil
	case target != nil:
		e.Target = target.Name
		z.ShowAs(target, event.Target, e)
	default:
		e.Target = monsterCalled(z, h, name)
		if e.Target == "" {
			z.Refuse(h, z.Words.Text("social_unknown", "name", name, "social", word))
			return
		}
	}
	z.Show(h, e)
	z.ShowBystanders(h.Room, e, h, target)
}

// monsterCalled returns the name of the visible monster that a hero's words mean, or "".
func monsterCalled(z *game.Zone, h *game.Hero, typed string) string {
	type monster struct{ name, keywords string }
	var seen []monster
	status := z.Status(h)
	for _, one := range status.NPCs {
		seen = append(seen, monster{one.Name, text.Fold(one.Name + " " + z.Catalog.MonsterKeywords(one.ID))})
	}
	for _, one := range status.Enemies {
		seen = append(seen, monster{one.Name, one.Name})
	}
	if named := noun.Match(noun.Parse(typed), seen, func(m monster) (string, string) { return m.name, m.keywords }); len(named) > 0 {
		return named[0].name
	}
	return ""
}

func emote(z *game.Zone, h *game.Hero, words string) {
	z.ShowAll(h, Emoted{Talker: h.Name, Words: words})
}
