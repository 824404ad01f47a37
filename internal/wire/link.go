package wire

import (
	"cmp"
	"context"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// MaxWaiting is how many messages may wait for one connection. No one Post counts
// for more than maxAtOnce, since what a single step shows says nothing of the reader.
const (
	MaxWaiting    = 4096
	maxPostWeight = MaxWaiting / 8
)

// MaxWaitingBytes is how much text may wait for one connection, as event.SizeOf counts it.
// It is several times what one step of a realm can show, so only a reader who has fallen behind reaches it.
const MaxWaitingBytes = 4 << 20

// What a second login is told.
const (
	TookOver      = "You were already connected. That connection has been closed, and you carry on here."
	AlreadyOnline = "That hero is already online."
)

// A Link carries deliveries from the world to one connection.
//
// Post never waits and never loses a single message: what the session has not
// yet taken is taken back and sent again with the new messages after it. Past
// MaxWaiting or MaxWaitingBytes, the whole connection is dropped instead. Only one
// goroutine at a time may Post.
type Link struct {
	ID     int64 // of the connection, so that a stale one cannot act for a newer login
	Hero   game.HeroID
	Drop   context.CancelCauseFunc // closes the connection; never waits
	Notify chan<- struct{}         // if set, is rung after each Post, unless it is ringing already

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
	d.weight = min(len(d.Messages), maxPostWeight)
	d.bytes = 0
	for _, m := range d.Messages {
		d.bytes += event.SizeOf(m.Event)
	}
	select {
	case earlier := <-l.waiting:
		d.mergeEarlier(earlier)
	default:
	}
	if d.weight > MaxWaiting || d.bytes > MaxWaitingBytes {
		l.Drop(TooSlow)
		return
	}
	l.waiting <- d
	select {
	case l.Notify <- struct{}{}:
	default:
	}
}

// A Delivery is what happened to a hero, and where that leaves them.
type Delivery struct {
	Messages        []*Message   `json:"-"`
	Reply           Reply        `json:"reply,omitempty"`
	Refusal         string       `json:"refusal,omitempty"`    // with Refused
	Ended           game.Outcome `json:"ended,omitempty"`      // of a run, if one has
	DropQueuedMoves bool         `json:"void_moves,omitempty"` // those that wait no longer make sense
	Location        Location     `json:"situation,omitzero"`
	Status          *game.Status `json:"status,omitempty"` // for a hero with a Panel, if it may have changed

	weight int // This counts against MaxWaiting.
	bytes  int // This counts against MaxWaitingBytes.
}

// mergeEarlier makes d stand for an earlier delivery too.
func (d *Delivery) mergeEarlier(earlier Delivery) {
	d.Messages = append(earlier.Messages, d.Messages...)
	d.weight += earlier.weight
	d.bytes += earlier.bytes
	d.DropQueuedMoves, d.Ended = d.DropQueuedMoves || earlier.DropQueuedMoves, cmp.Or(d.Ended, earlier.Ended)
	if d.Status == nil {
		d.Status = earlier.Status
	}
	if d.Reply == NoReply {
		d.Reply = earlier.Reply
		d.Refusal = earlier.Refusal
	}
}

// Reply is the fate of a Request.
type Reply uint8

// The replies.
const (
	NoReply Reply = iota
	Done
	Deferred // nothing happened; ask again once Situation is no longer Busy
	Refused
)

// A Location is where a hero is. Between zones it says only whether they must wait.
type Location struct {
	Zone            ZoneID `json:"zone,omitempty"`
	game.InputState        // also Busy while the world is paused, or a run that has ended is being saved
	Series          ZoneID `json:"series,omitempty"`   // the first of the zones that again has led through
	Watching        string `json:"watching,omitempty"` // whom
	Paused          bool   `json:"paused,omitempty"`
	Epoch           int64  `json:"epoch,omitempty"` // changes with each VoidMoves, and on another node
}
