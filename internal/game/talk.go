package game

import "catacomb/internal/event"

func init() {
	event.Register[Said](event.Type{Name: "say", Tone: event.Speech, Reach: event.Present})
	event.Register[Emoted](event.Type{Name: "emote", Tone: event.Speech, Reach: event.Present})
}

var say = Verb{
	Name: "say", Args: "TEXT", Group: "Talk", Takes: Speech,
	Help: "Speaks to the heroes in your room. 'TEXT is short for it.",
	Do: func(z *Zone, h *Hero, words string) {
		z.ShowAll(h, Said{Talker: h.Name, Words: words})
		z.Rules.Hear(z, h, words)
	},
}

var emote = Verb{
	Name: "emote", Args: "TEXT", Group: "Talk", Takes: Speech,
	Help: "Acts something out for your room: emote bows. :TEXT is short for it.",
	Do:   func(z *Zone, h *Hero, words string) { z.ShowAll(h, Emoted{Talker: h.Name, Words: words}) },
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
