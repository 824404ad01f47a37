package world

import (
	"container/heap"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// Two kinds of message would cost a write to a great many players at once: movement in a crowded room, and a shout or a chat on
// a busy server. Such a message takes its place in the outbox as usual, but wakes nobody. It is sent with the player's next message,
// or at a deadline if none comes.
const (
	// crowdSize is the least number of listeners for which arrivals and departures are delayed, so that they can be merged.
	crowdSize               = 5
	movementDelay game.Tick = 1000

	// smallAudience is the most players online for which a shout is sent at once.
	smallAudience = 32
	// shoutSpread is the number of ticks over which the deadlines of a shout are spread, so that replies can get between them.
	shoutSpread      = 500
	minShoutsPerTick = 2
)

// tellBy adds a message that may wait in the outbox until the deadline.
func (o *outboxes) tellBy(deadline game.Tick, p *player, m *wire.Message) {
	if p.link == nil {
		o.tell(p, m)
		return
	}
	p.outbox.add(m)
	if p.deadline == 0 || deadline < p.deadline {
		p.deadline = deadline
		o.deadlines.add(deadline, p)
	}
}

func (o *outboxes) broadcast(m *wire.Message, except game.HeroID) {
	canWait := false
	switch m.Event.(type) {
	case wire.Shouted, wire.Chatted, game.News:
		canWait = o.roster.online > smallAudience
	}
	perTick := max(minShoutsPerTick, len(o.roster.byName)/shoutSpread+1)
	for i, p := range o.roster.byName {
		switch {
		case p.ID == except:
		case canWait:
			o.tellBy(*o.now+game.Tick(i/perTick), p, m)
		default:
			o.tell(p, m)
		}
	}
}

// nextDeadline returns the earliest deadline that tellBy has set, or 0 if there is none.
func (o *outboxes) nextDeadline() game.Tick {
	for len(o.deadlines) > 0 && o.deadlines[0].isStale() {
		o.deadlines.dropFirst()
	}
	if len(o.deadlines) == 0 {
		return 0
	}
	return o.deadlines[0].at
}

// markDueBy makes the next flush deliver every outbox whose deadline is no later than by.
func (o *outboxes) markDueBy(by game.Tick) {
	for at := o.nextDeadline(); at != 0 && at <= by; at = o.nextDeadline() {
		p := o.deadlines[0].player
		p.deadline = 0
		if len(p.outbox.Messages) > 0 {
			o.markDue(p)
		}
	}
}

// A deadline is the time by which a player's outbox must be sent.
type deadline struct {
	at     game.Tick
	player *player
}

// isStale reports whether the outbox has already been sent, or has been given an earlier deadline.
func (d deadline) isStale() bool { return d.at != d.player.deadline }

// deadlines is a heap with the soonest deadline first.
type deadlines []deadline

func (d deadlines) Len() int           { return len(d) }
func (d deadlines) Less(i, j int) bool { return d[i].at < d[j].at }
func (d deadlines) Swap(i, j int)      { d[i], d[j] = d[j], d[i] }
func (d *deadlines) Push(x any)        { *d = append(*d, x.(deadline)) }

func (d *deadlines) Pop() any {
	*d = slices.Delete(*d, len(*d)-1, len(*d))
	// No caller needs the value, and returning it would allocate.
	return nil
}

// add does what heap.Push does, without allocating.
func (d *deadlines) add(at game.Tick, p *player) {
	*d = append(*d, deadline{at, p})
	heap.Fix(d, len(*d)-1)
}

func (d *deadlines) dropFirst() { heap.Pop(d) }
