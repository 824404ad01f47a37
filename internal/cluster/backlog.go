package cluster

import (
	"sync/atomic"

	"catacomb/internal/event"
	"catacomb/internal/wire"
)

// A backlog counts the output for one connection that its gateway has yet to acknowledge.
// A gateway limits only the output that has reached it, so with no backlog a slow gateway could fill a world's memory.
type backlog struct {
	// The world's actor adds to bytes, and the pipe subtracts from it.
	bytes atomic.Int64
	// isOverrun belongs to the actor. It is never cleared, since a connection must not go on after a gap in its output.
	isOverrun bool
}

// A charge is one delivery's part of a backlog.
type charge struct {
	backlog *backlog
	bytes   int64
}

func (c charge) release() { c.backlog.bytes.Add(-c.bytes) }

// admit returns the item to send for a delivery. If the delivery would take the backlog past wire.MaxWaitingBytes, the
// item drops the connection instead. After that, there is nothing to send.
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
	return item{Link: link, Delivery: &d, charge: charge{backlog: b, bytes: size}}, true
}
