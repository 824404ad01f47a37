package wire

import (
	"cmp"
	"fmt"
	"strings"

	"catacomb/internal/content/wording"
	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Notice](event.Type{Name: "notice"})
	event.Register[Hint](event.Type{Name: "hint", Tone: event.Quiet})
	event.Register[Greeting](event.Type{Name: "greeting", Tone: event.Quiet})
	event.Register[Waiting](event.Type{Name: "waiting", Tone: event.Quiet})
	event.Register[Announcement](event.Type{Name: "announcement", Tone: event.Alert, Official: true})
	event.Register[Told](event.Type{Name: "tell", Tone: event.Omen, Talk: true})
	event.Register[TellsStored](event.Type{Name: "tells_kept", Talk: true})
	event.Register[Shouted](event.Type{Name: "shout", Tone: event.Speech, Talk: true})
	event.Register[Invitation](event.Type{Name: "invitation", Tone: event.Omen, Talk: true})
	event.Register[Summary](event.Type{Name: "summary", Tone: event.Treasure})
	// The words of a relayed event were marked when they were first told, so they are not marked again.
	event.Register[Relayed](event.Type{Name: "relayed", Official: true})
	event.Register[Muted](event.Type{Name: "muted", Tone: event.Alert, Official: true})
	event.Register[Chatted](event.Type{Name: "chat", Tone: event.Speech, Talk: true})
	event.Register[Mailed](event.Type{Name: "mail", Tone: event.Omen, Talk: true})
	event.Register[LeaderMoved](event.Type{Name: "summons", Tone: event.Omen})
	event.Register[Crowd](event.Type{Name: "crowd", Reach: event.Movement})
}

// A Notice is the server speaking to one player.
type Notice struct {
	Words string `json:"words"`

	blocks []event.Block
}

// Report returns a notice that has headings, tables or buttons.
func Report(blocks ...event.Block) Notice { return Notice{event.Join(blocks), blocks} }

func (e Notice) Text(event.View) string          { return e.Words }
func (e Notice) Blocks(event.View) []event.Block { return e.blocks }

// A Hint is advice that a player can do without.
type Hint struct {
	Words string `json:"words"`
}

func (e Hint) Text(event.View) string { return e.Words }

// A Greeting opens the first screen.
type Greeting struct {
	// Server is the server's name, if the operator has given one.
	Server string `json:"server,omitempty"`
}

func (e Greeting) Text(event.View) string {
	return cmp.Or(e.Server, "Catacomb") + ". With a screen reader, type: settings reader on\n" +
		"Any name starts a hero. To come back to one, give its name."
}

// Waiting lists the lines that have been typed and cannot run yet.
type Waiting struct {
	Lines []string `json:"lines"`
	More  int      `json:"more,omitempty"`

	words *wording.Catalog
}

func (e Waiting) In(words *wording.Catalog) event.Event {
	e.words = words
	return e
}

func (e Waiting) Text(event.View) string {
	return e.words.Text("server_waiting", "lines", strings.Join(e.Lines, ", "), "more", e.More, "n", len(e.Lines)+e.More)
}

// An Announcement is the server or its operator speaking to everyone.
type Announcement struct {
	Words string `json:"words"`
}

func (e Announcement) In(words *wording.Catalog) event.Event {
	return Announcement{Words: words.Translate(e.Words)}
}

func (e Announcement) Text(event.View) string { return event.ServerMark + e.Words }

// Relayed is an event that the reader watches, replays or has missed. It keeps only the text, so no client can mistake it for
// something that is happening to its own hero.
type Relayed struct {
	// Hero is the name of the hero who is being watched, if any.
	Hero  string     `json:"hero,omitempty"`
	Type  string     `json:"type"`
	View  event.View `json:"view"`
	Words string     `json:"words"`
}

// Relay wraps a message for a reader who watches, replays or has missed it.
func Relay(hero string, m *Message) Relayed { return Relayed{hero, m.Type(), m.View, m.Text()} }

func (e Relayed) Tone(event.View) event.Tone { return event.ToneOf(event.Named(e.Type), e.View) }
func (e Relayed) Spoken() string             { return strings.TrimPrefix(e.Hero+": "+e.Words, ": ") }

func (e Relayed) Text(event.View) string {
	margin := "| "
	if e.Hero != "" {
		margin = e.Hero + " | "
	}
	return margin + strings.ReplaceAll(e.Words, "\n", "\n"+margin)
}

// A LeaderMoved tells a follower's session that their leader has changed zones. It is acted on, and not shown.
type LeaderMoved struct {
	Leader string    `json:"leader"`
	From   ZoneID    `json:"from"`
	To     ZoneID    `json:"to"`
	Game   game.Spec `json:"game"`
}

func (e LeaderMoved) Text(event.View) string {
	return fmt.Sprintf("%s has gone to %s.", e.Leader, e.Game)
}
