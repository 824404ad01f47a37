package wire

import (
	"fmt"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// Chatted is talk on the chat channel, which every hero hears unless they have left it.
type Chatted struct {
	Talker string `json:"talker"`
	Words  string `json:"words"`
}

func (e Chatted) Speaker() string { return e.Talker }

func (e Chatted) Text(v event.View) string {
	if v == event.Actor {
		return "You chat: " + e.Words
	}
	return e.Talker + " chats: " + e.Words
}

// Mailed tells a hero that they have new mail.
type Mailed struct {
	Sender string `json:"sender"`
}

func (e Mailed) Speaker() string          { return e.Sender }
func (e Mailed) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Mailed) Blocks(event.View) []event.Block {
	return []event.Block{event.Lines("You have a letter from "+e.Sender+". Type mail to read it.", event.Choices("mail")...)}
}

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
	words := fmt.Sprintf("%s invites you to %s. Type %s to go.", e.Inviter, e.Game, join)
	return []event.Block{event.Lines(words, event.Choices(join)...)}
}
