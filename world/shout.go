package world

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A shout that woke every session at once would delay everyone's commands. It
// takes its place in each outbox at once, and those go out a few each tick.
const (
	shoutSpread   = 500 // ticks: about the longest that one takes to get round
	leastPerTick  = 2
	smallAudience = 32 // hears it at once
)

func (o *outboxes) broadcast(m *wire.Message, except game.HeroID) {
	_, isShout := m.Event.(wire.Shouted)
	if _, isChat := m.Event.(wire.Chatted); isChat {
		isShout = true
	}
	for _, p := range o.roster.byName {
		switch {
		case p.ID == except:
		case !isShout || p.link == nil || o.roster.online <= smallAudience:
			o.tell(p, m)
		default:
			p.add(m)
			if !p.owedShout {
				p.owedShout, o.owedShout = true, append(o.owedShout, p)
			}
			o.shoutAt = game.Sooner(o.shoutAt, *o.now)
		}
	}
}

func (o *outboxes) spreadShouts() {
	if o.shoutAt == 0 || o.shoutAt > *o.now {
		return
	}
	o.releaseShouts(max(leastPerTick, o.roster.online/shoutSpread) * int(1+*o.now-o.shoutAt))
}

func (o *outboxes) releaseShouts(most int) {
	n := min(most, len(o.owedShout))
	for _, p := range o.owedShout[:n] {
		p.owedShout = false
		if len(p.outbox.Messages) > 0 {
			o.of(p)
		}
	}
	o.owedShout, o.shoutAt = o.owedShout[n:], *o.now+1
	if len(o.owedShout) == 0 {
		o.owedShout, o.shoutAt = nil, 0
	}
}
