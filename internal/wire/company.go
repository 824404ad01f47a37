package wire

import (
	"fmt"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

func init() {
	event.Register[Chatted](event.Type{Name: "chat", Tone: event.Speech})
	event.Register[Mailed](event.Type{Name: "mail", Tone: event.Omen})
	event.Register[LeaderMoved](event.Type{Name: "summons", Tone: event.Omen})
	event.Register[Crowd](event.Type{Name: "crowd", Reach: event.Movement})
}

// Chatted is talk on the channel that everyone is on until they leave it.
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

// Mailed tells a hero of a letter.
type Mailed struct {
	Sender string `json:"sender"`
}

func (e Mailed) Speaker() string          { return e.Sender }
func (e Mailed) Text(v event.View) string { return event.Join(e.Blocks(v)) }

func (e Mailed) Blocks(event.View) []event.Block {
	return []event.Block{event.Lines("You have a letter from "+e.Sender+". Type mail to read it.", event.Choices("mail")...)}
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
