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
	name, words := cutListener(rest)
	listener := game.HeroNamed(z.HeroesIn(h.Room), name)
	switch {
	case words == "":
		z.Refuse(h, "Something is missing. Type whisper NAME TEXT.")
	case listener == nil || listener == h:
		z.Refuse(h, "Nobody else called "+name+" is in this room. Type tell NAME TEXT to reach a hero anywhere.")
	default:
		var e event.Event = Whispered{Talker: h.Name, Listener: listener.Name, Words: words}
		z.Show(h, e)
		z.ShowAs(listener, event.Target, e)
	}
}

// cutListener splits a line into the name at its start and the rest. It skips a leading "at", "to" or "with".
func cutListener(line string) (name, rest string) {
	name, rest = text.CutWord(line)
	if rest != "" && slices.Contains([]string{"at", "to", "with"}, text.Fold(name)) {
		return text.CutWord(rest)
	}
	return name, rest
}

// gesture runs a social. The line starts with the social's own word, as in "bow to Ann".
func gesture(z *game.Zone, h *game.Hero, line string) {
	word, rest := text.CutWord(line)
	name, more := cutListener(rest)
	name = strings.TrimSpace(name + " " + more)
	e := Gestured{Talker: h.Name, Social: word}
	target := game.HeroNamed(z.HeroesIn(h.Room), name)
	switch {
	case name == "", target == h, slices.Contains([]string{"me", "self", "all", "everyone"}, text.Fold(name)):
		target = nil
	case target != nil:
		e.Target = target.Name
		z.ShowAs(target, event.Target, e)
	default:
		e.Target = monsterCalled(z, h, name)
		if e.Target == "" {
			z.Refuse(h, "Nobody called "+name+" is here. Type "+word+" alone, or emote and your own words.")
			return
		}
	}
	z.Show(h, e)
	z.ShowBystanders(h.Room, e, h, target)
}

// monsterCalled returns the name of the visible monster that a hero's words mean, or "".
func monsterCalled(z *game.Zone, h *game.Hero, typed string) string {
	var seen []string
	status := z.Status(h)
	for _, one := range status.NPCs {
		seen = append(seen, one.Name)
	}
	for _, one := range status.Enemies {
		seen = append(seen, one.Name)
	}
	if named := noun.Match(noun.Parse(typed), seen, func(name string) (string, string) { return name, name }); len(named) > 0 {
		return named[0]
	}
	return ""
}

func emote(z *game.Zone, h *game.Hero, words string) {
	z.ShowAll(h, Emoted{Talker: h.Name, Words: words})
}
