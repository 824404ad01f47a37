package cluster

import (
	"sync/atomic"

	"catacomb/internal/event"
	"catacomb/internal/wire"
)

// A backlog counts the output for one connection that its gateway has yet to acknowledge.
// The gateway's own link bounds only what has reached it, so without this a slow gateway could fill a world's memory.
type backlog struct {
	bytes atomic.Int64 // The actor adds to this, and the pipe subtracts.
	// isOverrun belongs to the actor. It is never cleared, since a connection must not go on after a gap in its output.
	isOverrun bool
}

// A charge is one delivery's part of a backlog.
type charge struct {
	backlog *backlog
	bytes   int64
}

func (c charge) release() { c.backlog.bytes.Add(-c.bytes) }

// admit returns the item to send for a delivery. Past wire.MaxWaitingBytes that is the connection's end, and after it there is none.
func (b *backlog) admit(link int64, d wire.Delivery) (it item, isToBeSent bool) {
	if b.isOverrun {
		return item{}, false
	}
	size := int64(event.LineSize) // A delivery with no messages takes memory too.
	for _, m := range d.Messages {
		size += int64(event.SizeOf(m.Event))
	}
	if b.bytes.Add(size) > wire.MaxWaitingBytes {
		b.isOverrun = true
		return item{Link: link, Drop: wire.TooSlow}, true
	}
	return item{Link: link, Delivery: &d, charge: charge{b, size}}, true
}
