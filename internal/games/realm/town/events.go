package town

import (
	"fmt"

	"catacomb/internal/event"
	"catacomb/internal/games/realm/actions"
	"catacomb/internal/text"
)

func init() {
	event.Register[Counter](event.Type{Name: "counter", Reach: event.Present, BuilderText: true})
	event.Register[Ranking](event.Type{Name: "ranking", Reach: event.Present, BuilderText: true})
	event.Register[Posting](event.Type{Name: "posting", Tone: event.Speech, Reach: event.Present, Talk: true})
	event.Register[Titled](event.Type{Name: "titled", Tone: event.Speech, Reach: event.Present, Talk: true})
}

// A Counter is the answer of a service, with buttons for what the hero can do there.
type Counter struct {
	Words   string         `json:"words"`
	Choices []event.Choice `json:"choices,omitempty"`
}

func (e Counter) Text(event.View) string { return e.Words }

func (e Counter) Blocks(event.View) []event.Block {
	return []event.Block{event.Lines(e.Words, e.Choices...)}
}

// choices returns a button for each of some commands, in the realm's language.
func choices(r *actions.Realm, commands ...string) (all []event.Choice) {
	for _, command := range commands {
		verb, rest := text.CutWord(command)
		all = append(all, event.Choices(text.Trim(r.Words.CommandWord(verb)+" "+r.Words.Word(rest)))...)
	}
	return all
}

// A Posting is a note on a board, or the start of one. Its text starts with its number and its author, so it cannot pose as the game's.
type Posting struct {
	Number  int            `json:"number"`
	Talker  string         `json:"talker"`
	Words   string         `json:"words"`
	Choices []event.Choice `json:"choices,omitempty"`
}

func (e Posting) Size() int       { return len(e.Words) + event.LineSize }
func (e Posting) Speaker() string { return e.Talker }
func (e Posting) Text(event.View) string {
	return fmt.Sprintf("%d. %s: %s", e.Number, e.Talker, e.Words)
}

func (e Posting) Blocks(v event.View) []event.Block {
	return []event.Block{event.Lines(e.Text(v), e.Choices...)}
}

// Titled shows a hero's title. Its text starts with a star, as an emote does, so that a player cannot forge the game's own lines.
type Titled struct {
	Talker string `json:"talker"`
	Title  string `json:"title"`
}

func (e Titled) Speaker() string        { return e.Talker }
func (e Titled) Text(event.View) string { return "* " + e.Talker + " " + e.Title }
