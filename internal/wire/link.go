package wire

import (
	"cmp"
	"context"

	"catacomb/internal/event"
	"catacomb/internal/game"
)

// MaxWaiting is how many messages may wait for one connection. A single Post counts for at most maxPostWeight, because one step that
// shows a lot does not mean that the reader is slow.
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
	// ID identifies the connection, so that a stale one cannot act for a newer login.
	ID   int64
	Hero game.HeroID
	// Drop closes the connection. It never waits.
	Drop context.CancelCauseFunc
	// Notify, if set, is signalled after each Post. The signal is skipped if the channel is full.
	Notify chan<- struct{}

	// Forward, if set, takes each delivery in place of the channel. It must not wait.
	Forward func(Delivery)

	waiting chan *Delivery
}

// NewLink returns a link for one attempt to speak for a hero.
func NewLink(hero game.HeroID, drop context.CancelCauseFunc) *Link {
	return &Link{ID: NewID(), Hero: hero, Drop: drop, waiting: make(chan *Delivery, 1)}
}

// Deliveries is the session's end of the link.
func (l *Link) Deliveries() <-chan *Delivery { return l.waiting }

// Post hands a delivery over to the session, which then owns its status and its lists.
func (l *Link) Post(posted Delivery) {
	if l.Forward != nil {
		l.Forward(posted)
		return
	}
	// The channel holds a pointer, so that an idle link has no room set aside for a whole delivery.
	d := deliveries.Get()
	*d = posted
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
	Messages []*Message `json:"-"`
	Reply    Reply      `json:"reply,omitempty"`
	// Refusal says why the Reply is Refused.
	Refusal string `json:"refusal,omitempty"`
	// Ended is the outcome of the hero's run, if it has just ended.
	Ended game.Outcome `json:"ended,omitempty"`
	// DropQueuedMoves means that the moves which the player has typed ahead no longer make sense.
	DropQueuedMoves bool     `json:"void_moves,omitempty"`
	Location        Location `json:"situation,omitzero"`
	// Status is set if the hero WantsStatus and it may have changed.
	Status *game.Status `json:"status,omitempty"`
	// OtherHeroes replaces that part of the latest Status, when nothing else in it has changed.
	OtherHeroes *game.OtherHeroes `json:"other_heroes,omitempty"`
	// Vocabulary is set only if the hero's zone has one, and it is not the one that this link was last sent.
	Vocabulary *game.Vocabulary `json:"-"`

	weight int // This counts against MaxWaiting.
	bytes  int // This counts against MaxWaitingBytes.
}

// mergeEarlier adds an earlier delivery, which the session has not taken, to the front of this one, and releases it.
func (d *Delivery) mergeEarlier(earlier *Delivery) {
	defer earlier.Release()
	earlier.Messages = append(earlier.Messages, d.Messages...)
	d.Messages, earlier.Messages = earlier.Messages, d.Messages
	d.weight += earlier.weight
	d.bytes += earlier.bytes
	d.DropQueuedMoves = d.DropQueuedMoves || earlier.DropQueuedMoves
	d.Ended = cmp.Or(d.Ended, earlier.Ended)
	d.Vocabulary = cmp.Or(d.Vocabulary, earlier.Vocabulary)
	if d.Status == nil {
		d.Status = earlier.Status
		d.OtherHeroes = cmp.Or(d.OtherHeroes, earlier.OtherHeroes)
	} else {
		Statuses.Put(earlier.Status)
	}
	if d.Reply == NoReply {
		d.Reply = earlier.Reply
		d.Refusal = earlier.Refusal
	}
}

// A Reply says what became of a Request.
type Reply uint8

// These are the replies.
const (
	NoReply Reply = iota
	Done
	// Deferred means that nothing happened. The session should ask again once its Location is no longer Busy.
	Deferred
	Refused
)

// A Location is where a hero is. Between zones it says only whether they must wait.
type Location struct {
	Zone ZoneID `json:"zone,omitempty"`
	// InputState is also Busy while the world is paused, and while a run that has ended is being saved.
	game.InputState
	// Series is the first of a chain of zones, each of which was reached from the one before by the command again.
	Series ZoneID `json:"series,omitempty"`
	// Watching is the name of the hero whom this one watches.
	Watching string `json:"watching,omitempty"`
	Paused   bool   `json:"paused,omitempty"`
	// Epoch changes with each DropQueuedMoves, and when the hero moves to another node.
	Epoch int64 `json:"epoch,omitempty"`
}
