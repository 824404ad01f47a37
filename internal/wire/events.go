package wire

import (
	"fmt"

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
	text := "Run over: " + e.Describe() + "."
	switch {
	case e.Gold > 0:
		text += fmt.Sprintf(" You bank %d gold.", e.Gold)
	case e.Lost > 0:
		text += fmt.Sprintf(" You lose the %d gold you carried.", e.Lost)
	}
	return text
}
