// Package social is the verbs by which the heroes of one zone talk, gesture and form groups.
package social

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Said](event.Type{Name: "say", Tone: event.Speech, Reach: event.Present})
	event.Register[Emoted](event.Type{Name: "emote", Tone: event.Speech, Reach: event.Present})
}

// Verbs returns the verbs for talk and for groups, which every game has. If hear is not nil, it is called after each say.
func Verbs(hear func(z *game.Zone, h *game.Hero, words string)) []game.Verb {
	say := game.Verb{
		Name: "say", Args: "TEXT", Group: "Talk", Takes: game.Speech,
		Help: "Speaks to the heroes in your room. 'TEXT is short for it.",
		Run: func(z *game.Zone, h *game.Hero, words string) {
			z.ShowAll(h, Said{Talker: h.Name, Words: words})
			if hear != nil {
				hear(z, h, words)
			}
		},
	}
	return append([]game.Verb{say, emote, whisper, gestureVerb}, groupVerbs...)
}

var emote = game.Verb{
	Name: "emote", Args: "TEXT", Group: "Talk", Takes: game.Speech,
	Help: "Acts something out for your room: emote bows. :TEXT is short for it.",
	Run:  func(z *game.Zone, h *game.Hero, words string) { z.ShowAll(h, Emoted{Talker: h.Name, Words: words}) },
}

// Said is talk in a room.
type Said struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Said) Speaker() string { return e.Talker }

func (e Said) Text(v event.View) string {
	if v == event.Actor {
		return "You say: " + e.Words
	}
	return e.Talker + " says: " + e.Words
}

// Emoted is a gesture. Its mark keeps a player from forging the game's lines.
type Emoted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Emoted) Speaker() string        { return e.Talker }
func (e Emoted) Text(event.View) string { return "* " + e.Talker + " " + e.Words }
