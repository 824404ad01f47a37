package session

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"time"

	"catacomb/internal/wire"
	"catacomb/session/internal/account"
	"catacomb/session/internal/chat"
	"catacomb/session/internal/conversation"
	"catacomb/session/internal/group"
	"catacomb/session/internal/lobby"
)

const (
	// suspendGrace is how long a restart waits for a command to finish.
	suspendGrace = 2 * time.Second
	// stallGrace is how long it waits for a client that has stopped reading. Such a session follows the others once its client reads.
	stallGrace = 100 * time.Millisecond
)

// Suspended is the error with which Serve returns a session that is to go on in another process.
type Suspended struct {
	// State is for Host.Resume. It may hold a password that was being typed, so it must never be stored or logged.
	State json.RawMessage
	// Output must be sent to the client, in one write, before anything from the next process.
	Output []byte
	// Input replaces the reading end of the connection's Stream. The caller must close it when the connection ends.
	Input io.ReadCloser
}

func (*Suspended) Error() string { return "the session is suspended" }

// A snapshot is the state of a suspended session. A later release reads it, so its JSON may only gain fields.
type snapshot struct {
	Conversation conversation.Snapshot `json:"conversation"`
	// IsNew means that the session has not begun. Ticket is then the one that the connection came with.
	IsNew  bool         `json:"is_new,omitempty"`
	Ticket *wire.Ticket `json:"ticket,omitempty"`

	// Hero is nil if nobody has logged in.
	Hero        *wire.Hero `json:"hero,omitempty"`
	IsPlaying   bool       `json:"is_playing,omitempty"`
	OffersKey   bool       `json:"offers_key,omitempty"`
	IsReturning bool       `json:"is_returning,omitempty"`

	Account account.Snapshot `json:"account,omitzero"`
	Chat    chat.Snapshot    `json:"chat,omitzero"`
	Group   group.Snapshot   `json:"group,omitzero"`
	Lobby   lobby.Snapshot   `json:"lobby,omitzero"`
}

// Suspend stops every session between two commands, calls stopWorld, and then has each Serve return a *Suspended.
// No hero is logged out, and each is shown all that the world has sent them. It returns the number of sessions.
func (h *Host) Suspend(stopWorld func()) (sessions int) {
	worldStopped := make(chan struct{})
	defer close(worldStopped)
	h.live.awaitParked(h.live.askToSuspend(worldStopped))
	sessions = h.live.forceToSuspend()
	stopWorld()
	return sessions
}

// SuspendNew suspends a connection for which no session has begun, because its process has already handed over.
func SuspendNew(conn *Conn) *Suspended {
	var output bytes.Buffer
	state := snapshot{IsNew: true, Ticket: conn.Ticket}
	state.Conversation.Display, _ = conn.Display.Suspend(&output) // A buffer takes every write.
	return &Suspended{State: state.encode(), Output: output.Bytes(), Input: io.NopCloser(conn.Stream)}
}

func (s *snapshot) encode() json.RawMessage {
	data, _ := json.Marshal(s) // A snapshot is plain data, which cannot fail to marshal.
	return data
}

func (s *session) suspend() *Suspended {
	<-s.host.live.park(s.conv)
	s.catchUp()
	s.conv.Show(wire.ForActor(wire.Announcement{Words: s.conv.Words.Text("server_restarting")}))

	state := cmp.Or(s.resumingFrom, s.snapshot())
	suspended := new(Suspended)
	state.Conversation, suspended.Output, suspended.Input = s.conv.Suspend()
	suspended.State = state.encode()
	return suspended
}

// snapshot leaves out the conversation.
func (s *session) snapshot() *snapshot {
	state := &snapshot{Chat: s.chat.Snapshot()}
	if s.loggedIn {
		state.Hero = &s.player.Hero
		state.IsPlaying = s.isPlaying
		state.OffersKey = s.offersKey
		state.IsReturning = s.isReturning
		state.Account = s.account.Snapshot()
		state.Group = s.group.Snapshot()
		state.Lobby = s.lobby.Snapshot()
	}
	return state
}
