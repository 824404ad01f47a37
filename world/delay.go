package world

import (
	"container/heap"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// Two sorts of line would cost a write to a great many players at once. Each takes
// its place in the outbox as usual, but wakes nobody: it goes with whatever the
// player hears next, or else at a deadline.
const (
	// In a crowded room, comings and goings wait, and so can be summed up.
	crowdSize               = 5 // listeners
	movementDelay game.Tick = 1000
	// On a busy server, the deadlines of a shout are spread out, so that replies get between them.
	smallAudience = 32
	shoutSpread   = 500 // ticks
	leastPerTick  = 2
)

func isPassingInCrowd(sighting game.ShownEvent, reach event.Reach) bool {
	return reach == event.Movement && len(sighting.Audience) >= crowdSize
}

// tellBy is tell, for a message that can wait until then.
func (o *outboxes) tellBy(deadline game.Tick, p *player, m *wire.Message) {
	if p.link == nil {
		o.tell(p, m)
		return
	}
	p.addMessage(m)
	if p.deadline == 0 || deadline < p.deadline {
		p.deadline = deadline
		o.deadlines.add(deadline, p)
	}
}

func (o *outboxes) broadcast(m *wire.Message, except game.HeroID) {
	canWait := false
	switch m.Event.(type) {
	case wire.Shouted, wire.Chatted:
		canWait = o.roster.online > smallAudience
	}
	perTick := max(leastPerTick, len(o.roster.byName)/shoutSpread+1)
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

// nextDeadline returns the next deadline, or 0.
func (o *outboxes) nextDeadline() game.Tick {
	for len(o.deadlines) > 0 && o.deadlines[0].isStale() {
		o.deadlines.dropFirst()
	}
	if len(o.deadlines) == 0 {
		return 0
	}
	return o.deadlines[0].at
}

// markDueBy has the next flush deliver whatever must go by then.
func (o *outboxes) markDueBy(by game.Tick) {
	for at := o.nextDeadline(); at != 0 && at <= by; at = o.nextDeadline() {
		p := o.deadlines[0].player
		p.deadline = 0
		if len(p.outbox.Messages) > 0 {
			o.markDue(p)
		}
	}
}

// A deadline is when a player's outbox must go.
type deadline struct {
	at     game.Tick
	player *player
}

// isStale reports whether the outbox has gone already, or is to go sooner.
func (d deadline) isStale() bool { return d.at != d.player.deadline }

// deadlines is a heap, soonest first.
type deadlines []deadline

func (d deadlines) Len() int           { return len(d) }
func (d deadlines) Less(i, j int) bool { return d[i].at < d[j].at }
func (d deadlines) Swap(i, j int)      { d[i], d[j] = d[j], d[i] }
func (d *deadlines) Push(x any)        { *d = append(*d, x.(deadline)) }

func (d *deadlines) Pop() any {
	*d = slices.Delete(*d, len(*d)-1, len(*d))
	return nil // nobody wants it, and to return it would allocate
}

func (d *deadlines) add(at game.Tick, p *player) { heap.Push(d, deadline{at, p}) }
func (d *deadlines) dropFirst()                  { heap.Pop(d) }
