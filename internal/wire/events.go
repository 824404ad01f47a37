package wire

import (
	"fmt"
	"strings"

	"catacomb/internal/game"
)

// A Notice is the server speaking to one player.
type Notice struct {
	Words string `json:"words"`
}

func (e Notice) Text(game.View) string { return e.Words }

// A Hint is advice that a player can do without.
type Hint struct {
	Words string `json:"words"`
}

func (e Hint) Text(game.View) string { return e.Words }

// A Greeting opens the first screen.
type Greeting struct{}

func (Greeting) Text(game.View) string {
	return "Catacomb. With a screen reader, type: settings reader on"
}

// An Announcement is the server or its operator speaking to everyone.
type Announcement struct {
	Words string `json:"words"`
}

func (e Announcement) Text(game.View) string { return "[Server] " + e.Words }

// Told is private talk.
type Told struct {
	Talker   string `json:"talker"`
	Listener string `json:"listener"`
	Words    string `json:"words"`
}

func (e Told) Text(v game.View) string {
	if v == game.Actor {
		return "You tell " + e.Listener + ": " + e.Words
	}
	return e.Talker + " tells you: " + e.Words
}

// Shouted is talk that reaches the whole server.
type Shouted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Shouted) Text(v game.View) string {
	if v == game.Actor {
		return "You shout: " + e.Words
	}
	return e.Talker + " shouts: " + e.Words
}

// An Invitation asks a friend into a game.
type Invitation struct {
	Host   string    `json:"host"`
	Friend string    `json:"friend"`
	Game   game.Spec `json:"game"`
}

func (e Invitation) Text(v game.View) string {
	if v == game.Actor {
		return fmt.Sprintf("You invite %s to %s.", e.Friend, e.Game)
	}
	return fmt.Sprintf("%s invites you to %s. Type join %s to go.", e.Host, e.Game, e.Host)
}

// Talker returns the hero whose words an event carries, if it is talk.
func Talker(e game.Event) (name string, isTalk bool) {
	switch e := e.(type) {
	case game.Said:
		return e.Talker, true
	case game.Emoted:
		return e.Talker, true
	case Told:
		return e.Talker, true
	case Shouted:
		return e.Talker, true
	case Invitation:
		return e.Host, true
	}
	return "", false
}

// A Summary says how a run ended.
type Summary struct {
	game.Run
}

func (e Summary) Text(game.View) string {
	bars := (min(e.Health, 100) + 9) / 10
	return e.tell("[" + strings.Repeat("#", bars) + strings.Repeat(".", 10-bars) + "] ")
}

// WithoutArt is the text for a screen reader.
func (e Summary) WithoutArt() string { return e.tell("") }

func (e Summary) tell(healthBar string) string {
	text := "Run over: " + e.Describe() + "."
	switch {
	case e.Spec.Practice:
		text += " Practice banks nothing."
	case e.Gold > 0:
		text += fmt.Sprintf(" You bank %d gold.", e.Gold)
	case e.Lost > 0:
		text += fmt.Sprintf(" You lose the %d gold you carried.", e.Lost)
	}
	if e.ID != 0 {
		text += fmt.Sprintf("\nType replay %d to see it again.", e.ID)
	}
	if e.Spec.Kind == game.Daily && !e.Spec.Practice {
		text += "\nYour card gives nothing away, so paste it anywhere:\n" + e.card(healthBar)
	}
	return text
}

func (e Summary) card(healthBar string) string {
	return fmt.Sprintf("Catacomb daily %s: %s with %d gold\n%s%d health, %s, %s", e.Spec.Day, e.Outcome, e.Gold+e.Lost,
		healthBar, e.Health, game.Count(e.Moves, "move", "moves"), game.Count(e.Kills, "monster", "monsters"))
}

// Relayed is an event at second hand: watched, replayed or missed. It keeps
// the text alone, so no client can take it for something that is happening to them.
type Relayed struct {
	Hero  string    `json:"hero,omitempty"` // who is being watched
	Type  string    `json:"type"`
	View  game.View `json:"view"`
	Words string    `json:"words"`
}

// Relay returns a message at second hand.
func Relay(hero string, m *Message) Relayed { return Relayed{hero, m.Type(), m.View, m.Text()} }

func (e Relayed) Text(game.View) string {
	margin := "| "
	if e.Hero != "" {
		margin = e.Hero + " | "
	}
	return margin + strings.ReplaceAll(e.Words, "\n", "\n"+margin)
}

// Original returns an empty event of the type that was relayed, or nil.
func (e Relayed) Original() game.Event { return events[e.Type] }
