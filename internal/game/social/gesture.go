package social

import (
	"slices"
	"strings"

	"catacomb/internal/content/socials"
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/game/noun"
	"catacomb/internal/text"
)

func init() {
	event.Register[Gestured](event.Type{Name: "social", Tone: event.Speech, Reach: event.Present})
	event.Register[Whispered](event.Type{Name: "whisper", Tone: event.Omen, Reach: event.Present})
}

var gestureVerb = game.Verb{Name: string(game.Social), Takes: game.Speech, Hidden: true, Run: gesture}

var whisper = game.Verb{
	Name: "whisper", Args: "NAME TEXT", Group: "Talk", Takes: game.Speech, Unlisted: true,
	Help: "Speaks to one hero in your room, and nobody else hears.",
	Run: func(z *game.Zone, h *game.Hero, rest string) {
		name, words := cutListener(rest)
		switch listener := game.Named(z.HeroesIn(h.Room), name); {
		case words == "":
			z.Refuse(h, "Something is missing. Type whisper NAME TEXT.")
		case listener == nil || listener == h:
			z.Refuse(h, "Nobody else called "+name+" is in this room. Type tell NAME TEXT to reach a hero anywhere.")
		default:
			var e event.Event = Whispered{Talker: h.Name, Listener: listener.Name, Words: words}
			z.Show(h, e)
			z.ShowAs(listener, event.Target, e)
		}
	},
}

func cutListener(line string) (name, rest string) {
	name, rest = text.CutWord(line)
	if rest != "" && slices.Contains([]string{"at", "to", "with"}, text.Fold(name)) {
		return text.CutWord(rest)
	}
	return name, rest
}

func gesture(z *game.Zone, h *game.Hero, line string) {
	word, rest := text.CutWord(line)
	name, more := cutListener(rest)
	name = strings.TrimSpace(name + " " + more)
	e := Gestured{Talker: h.Name, Social: word}
	target := game.Named(z.HeroesIn(h.Room), name)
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

// monsterCalled returns the name of one that the hero can see, or nothing.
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

// Gestured is a social.
type Gestured struct {
	Talker string `json:"talker"`
	Social string `json:"social"`
	Target string `json:"target,omitempty"`
}

func (e Gestured) Speaker() string { return e.Talker }

// Text marks what others see as an emote is marked, since a builder chooses a monster's name.
func (e Gestured) Text(v event.View) string {
	switch v {
	case event.Actor:
		return "You " + socials.Phrase(e.Social, e.Target, true) + "."
	case event.Target:
		e.Target = "you"
	}
	return "* " + e.Talker + " " + socials.Phrase(e.Social, e.Target, false) + "."
}

// Whispered is private talk in a room.
type Whispered struct {
	Talker   string `json:"talker"`
	Listener string `json:"listener"`
	Words    string `json:"words"`
}

func (e Whispered) Speaker() string { return e.Talker }

func (e Whispered) Text(v event.View) string {
	if v == event.Actor {
		return "You whisper to " + e.Listener + ": " + e.Words
	}
	return e.Talker + " whispers to you: " + e.Words
}
