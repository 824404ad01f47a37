package wire

import (
	"cmp"
	"fmt"
	"strings"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Notice](event.Type{Name: "notice"})
	event.Register[Hint](event.Type{Name: "hint", Tone: event.Quiet})
	event.Register[Greeting](event.Type{Name: "greeting", Tone: event.Quiet})
	event.Register[Waiting](event.Type{Name: "waiting", Tone: event.Quiet})
	event.Register[Announcement](event.Type{Name: "announcement", Tone: event.Alert, Official: true})
	event.Register[Told](event.Type{Name: "tell", Tone: event.Omen})
	event.Register[TellsKept](event.Type{Name: "tells_kept"})
	event.Register[Shouted](event.Type{Name: "shout", Tone: event.Speech})
	event.Register[Invitation](event.Type{Name: "invitation", Tone: event.Omen})
	event.Register[Summary](event.Type{Name: "summary", Tone: event.Treasure})
	event.Register[Relayed](event.Type{Name: "relayed", Official: true}) // Its words were marked when they were first told.
	event.Register[Muted](event.Type{Name: "muted", Tone: event.Alert, Official: true})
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
	Server string `json:"server,omitempty"` // its name, if the operator has given one
}

func (e Greeting) Text(event.View) string {
	return cmp.Or(e.Server, "Catacomb") + ". With a screen reader, type: settings reader on\n" +
		"Any name starts a hero. To come back to one, give its name."
}

// Waiting is the lines that have been typed and cannot run yet.
type Waiting struct {
	Lines []string `json:"lines"`
	More  int      `json:"more,omitempty"`
}

func (e Waiting) Text(event.View) string {
	lines := strings.Join(e.Lines, ", ")
	them := "them"
	if e.More > 0 {
		lines += fmt.Sprintf(" and %d more", e.More)
	} else if len(e.Lines) == 1 {
		them = "it"
	}
	return "Waiting: " + lines + ". Type stop to forget " + them + "."
}

// An Announcement is the server or its operator speaking to everyone.
type Announcement struct {
	Words string `json:"words"`
}

func (e Announcement) Text(event.View) string { return event.ServerMark + e.Words }

// Told is private talk.
type Told struct {
	Talker   string `json:"talker"`
	Listener string `json:"listener"`
	Words    string `json:"words"`
}

func (e Told) Speaker() string { return e.Talker }

func (e Told) Text(v event.View) string {
	if v == event.Actor {
		return "You tell " + e.Listener + ": " + e.Words
	}
	return e.Talker + " tells you: " + e.Words
}

// TellsKept has a session show the tells that its hero's earlier connection has put in the store. It is acted on, and not shown.
type TellsKept struct{}

func (TellsKept) Text(event.View) string { return "Type mail for the tells that you may have missed." }

// Shouted is talk that reaches the whole server.
type Shouted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Shouted) Speaker() string { return e.Talker }

func (e Shouted) Text(v event.View) string {
	if v == event.Actor {
		return "You shout: " + e.Words
	}
	return e.Talker + " shouts: " + e.Words
}

// An Invitation asks a friend into a game.
type Invitation struct {
	Inviter string    `json:"host"`
	Friend  string    `json:"friend"`
	Game    game.Spec `json:"game"`
}

func (e Invitation) Speaker() string          { return e.Inviter }
func (e Invitation) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Invitation) Blocks(v event.View) []event.Block {
	if v == event.Actor {
		return []event.Block{event.Lines(fmt.Sprintf("You invite %s to %s.", e.Friend, e.Game))}
	}
	join := "join " + e.Inviter
	return []event.Block{event.Lines(fmt.Sprintf("%s invites you to %s. Type %s to go.", e.Inviter, e.Game, join), event.Choices(join)...)}
}

// A Summary says how a run ended.
type Summary struct {
	game.Run
}

func (Summary) Lulls(event.View) bool             { return true }
func (e Summary) Text(event.View) string          { return event.Join(e.blocks(true)) }
func (e Summary) Spoken() string                  { return event.Join(e.blocks(false)) }
func (e Summary) Blocks(event.View) []event.Block { return e.blocks(true) }

func (e Summary) blocks(art bool) []event.Block {
	heading := "Run over: " + e.Describe() + "."
	switch {
	case e.Spec.Practice:
		heading += " Practice banks nothing."
	case e.Gold > 0:
		heading += fmt.Sprintf(" You bank %d gold.", e.Gold)
	case e.Lost > 0:
		heading += fmt.Sprintf(" You lose the %d gold you carried.", e.Lost)
	}
	blocks := []event.Block{event.Heading(heading)}
	switch {
	case e.Recounted > 0:
		blocks = append(blocks, event.Lines(fmt.Sprintf("You have had gold from this catacomb before, so the week's board counts %d of it.", e.Gold-e.Recounted)))
	case e.Abandoned:
		blocks = append(blocks, event.Lines("You did not play that roll out, so the board takes a quarter off your next score in this game."))
	case e.IsLate():
		blocks = append(blocks, event.Lines("The event had closed, so this run is not on its board."))
	case e.Spec.Event != 0:
		blocks = append(blocks, event.Lines("Type event for its board.", event.Choices("event")...))
	}
	if e.ID != 0 {
		blocks = append(blocks, event.Lines(fmt.Sprintf("Type replay %d to see it again.", e.ID)))
	}
	if card := e.Spec.Game().Scoring.Card; card != nil && e.Spec.Ranked() {
		blocks = append(blocks, event.Lines("Your card gives nothing away, so paste it anywhere:"), event.Block{Kind: event.CardBlock, Text: card(e.Run, art)})
	}
	return blocks
}

// Relayed is an event at second hand: watched, replayed or missed. It keeps
// the text alone, so no client can take it for something that is happening to them.
type Relayed struct {
	Hero  string     `json:"hero,omitempty"` // who is being watched
	Type  string     `json:"type"`
	View  event.View `json:"view"`
	Words string     `json:"words"`
}

// Relay returns a message at second hand.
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
