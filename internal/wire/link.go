package wire

import (
	"context"

	"catacomb/internal/game"
)

// MaxWaiting is how many messages may wait for one connection.
const MaxWaiting = 4096

// What a second login is told.
const (
	TookOver      = "You were already connected. That connection has been closed, and you carry on here."
	AlreadyOnline = "That hero is already online."
)

// A Link carries deliveries from the world to one connection.
//
// Post never waits and never loses a single message: what the session has not
// yet taken is taken back and sent again with the new messages after it. Past
// MaxWaiting, the whole connection is dropped instead. Only one goroutine at a
// time may Post.
type Link struct {
	ID   int64 // of the connection, so that a stale one cannot act for a newer login
	Hero game.HeroID
	Drop context.CancelCauseFunc // closes the connection; never waits

	// Forward, if set, takes each delivery in place of the channel. It must not wait.
	Forward func(Delivery)

	waiting chan Delivery
}

// NewLink returns a link for one attempt to speak for a hero.
func NewLink(hero game.HeroID, drop context.CancelCauseFunc) *Link {
	return &Link{ID: NewID(), Hero: hero, Drop: drop, waiting: make(chan Delivery, 1)}
}

// Deliveries is the session's end of the link.
func (l *Link) Deliveries() <-chan Delivery { return l.waiting }

// Post hands a delivery, and its slice of messages, over to the session.
func (l *Link) Post(d Delivery) {
	if l.Forward != nil {
		l.Forward(d)
		return
	}
	select {
	case earlier := <-l.waiting:
		d.follow(earlier)
	default:
	}
	if len(d.Messages) > MaxWaiting {
		l.Drop(TooSlow)
		return
	}
	l.waiting <- d
}

// A Delivery is what happened to a hero, and where that leaves them.
type Delivery struct {
	Messages []*Message   `json:"-"`
	Reply    Reply        `json:"reply,omitempty"`
	Refusal  string       `json:"refusal,omitempty"` // with Refused
	Upset    bool         `json:"upset,omitempty"`   // a run ended, so waiting moves no longer make sense
	Place    Place        `json:"place,omitzero"`
	Status   *game.Status `json:"status,omitempty"` // for a hero with a Panel, if it may have changed
}

// follow makes d stand for an earlier delivery too.
func (d *Delivery) follow(earlier Delivery) {
	d.Messages = append(earlier.Messages, d.Messages...)
	d.Upset = d.Upset || earlier.Upset
	if d.Status == nil {
		d.Status = earlier.Status
	}
	if d.Reply == NoReply {
		d.Reply, d.Refusal = earlier.Reply, earlier.Refusal
	}
}

// Reply is the fate of a Request.
type Reply uint8

// The replies.
const (
	NoReply Reply = iota
	Done
	Deferred // nothing happened; ask again once Place is no longer Busy
	Refused
)

// A Place is where a hero is. Between zones it says only whether they must wait.
type Place struct {
	Zone          ZoneID `json:"zone,omitempty"`
	game.Standing        // also Busy while the world is paused, or a run that has ended is being saved
	Watching      bool   `json:"watching,omitempty"`
	Paused        bool   `json:"paused,omitempty"`
	Epoch         int64  `json:"epoch,omitempty"` // changes with each Upset, and on another node
}
