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

func (w *World) broadcast(m *wire.Message, except game.HeroID) {
	_, isShout := m.Event.(wire.Shouted)
	for _, p := range w.roster.byName {
		switch {
		case p.ID == except:
		case !isShout || p.link == nil || w.roster.online <= smallAudience:
			w.tell(p, m)
		default:
			if p.outbox.Messages = appendMessage(p.outbox.Messages, m); !p.owedShout {
				p.owedShout, w.owedShout = true, append(w.owedShout, p)
			}
			w.shoutAt = sooner(w.shoutAt, w.now)
		}
	}
}

func (w *World) spreadShouts() {
	if w.shoutAt == 0 || w.shoutAt > w.now {
		return
	}
	w.releaseShouts(max(leastPerTick, w.roster.online/shoutSpread) * int(1+w.now-w.shoutAt))
}

func (w *World) releaseShouts(most int) {
	n := min(most, len(w.owedShout))
	for _, p := range w.owedShout[:n] {
		if p.owedShout = false; len(p.outbox.Messages) > 0 {
			w.outbox(p)
		}
	}
	if w.owedShout, w.shoutAt = w.owedShout[n:], w.now+1; len(w.owedShout) == 0 {
		w.owedShout, w.shoutAt = nil, 0
	}
}
