package wire

import (
	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

// Chatted is talk on the chat channel, which every hero hears unless they have left it.
type Chatted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`

	language *wording.Catalog
}

func (e Chatted) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Chatted) Speaker() string { return e.Talker }

func (e Chatted) Text(v event.View) string {
	return e.language.For(v, "server_chat", "who", e.Talker, "words", e.Words)
}

// Mailed tells a hero that they have new mail.
type Mailed struct {
	Sender string `json:"sender"`

	language *wording.Catalog
}

func (e Mailed) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Mailed) Speaker() string          { return e.Sender }
func (e Mailed) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Mailed) Blocks(event.View) []event.Block {
	news := e.language.Text("server_mailed", "who", e.Sender)
	return []event.Block{event.Lines(news, event.Choices(e.language.CommandWord("mail"))...)}
}

// Told is private talk.
type Told struct {
	Talker   string `json:"talker"`
	Listener string `json:"listener"`
	Words    string `json:"words"`

	language *wording.Catalog
}

func (e Told) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Told) Speaker() string { return e.Talker }

func (e Told) Text(v event.View) string {
	return e.language.For(v, "server_tell", "who", e.Talker, "whom", e.Listener, "words", e.Words)
}

// TellsStored asks a session to show the tells that its hero's earlier connection left in the store. The session acts on this event, and
// does not show it.
type TellsStored struct{}

func (TellsStored) Text(event.View) string {
	return "Type mail for the tells that you may have missed."
}

// Shouted is talk that reaches the whole server.
type Shouted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`

	language *wording.Catalog
}

func (e Shouted) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Shouted) Speaker() string { return e.Talker }

func (e Shouted) Text(v event.View) string {
	return e.language.For(v, "server_shout", "who", e.Talker, "words", e.Words)
}

// An Invitation asks a friend into a game.
type Invitation struct {
	Inviter string    `json:"host"`
	Friend  string    `json:"friend"`
	Game    game.Spec `json:"game"`

	language *wording.Catalog
}

func (e Invitation) In(words *wording.Catalog) event.Event {
	e.language = words
	return e
}

func (e Invitation) Speaker() string          { return e.Inviter }
func (e Invitation) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Invitation) Blocks(v event.View) []event.Block {
	line := e.language.For(v, "server_invitation", "who", e.Inviter, "whom", e.Friend, "place", PlaceName(e.language, e.Game))
	if v == event.Actor {
		return []event.Block{event.Lines(line)}
	}
	return []event.Block{event.Lines(line, event.Choices(e.language.CommandWord("join")+" "+e.Inviter)...)}
}

// PlaceName returns the name of a zone in a reader's language. A world's own title is never translated.
func PlaceName(words *wording.Catalog, spec game.Spec) string {
	kind := string(spec.Kind)
	if spec.Event != 0 {
		kind = "event"
	}
	return words.Text("server_place", "kind", kind, "text", spec.String())
}
