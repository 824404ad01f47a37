package world

import (
	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// In a crowded room, comings and goings would cost a write and a line to everyone for
// each step that anyone takes. So they wait to travel together and be summed up, unless
// the listener has something else to hear first. On a strained server overheard talk
// waits too, so that replies stay quick.
const (
	crowd               = 5 // listeners
	batchWait game.Tick = 1000
)

func (o *outboxes) canBatch(sighting game.Sighting, reach event.Reach) bool {
	if len(sighting.Audience) < crowd {
		return false
	}
	_, isTalk := sighting.Event.(event.Talk)
	return reach == event.Movement || isTalk && o.strained()
}

func (o *outboxes) strained() bool { return o.backlog.strained(*o.now, o.roster.online) }

// batch is tell, for a message that can wait.
func (o *outboxes) batch(p *player, m *wire.Message) {
	if p.link == nil {
		o.tell(p, m)
		return
	}
	p.add(m)
	if p.batchedSince == 0 {
		p.batchedSince = *o.now
		o.batched = append(o.batched, p)
	}
}

func (o *outboxes) batchAlarm() game.Tick {
	if len(o.batched) == 0 {
		return 0
	}
	return o.batched[0].batchedSince + batchWait
}

func (o *outboxes) releaseDueBatches() {
	for len(o.batched) > 0 && *o.now >= o.batchAlarm() {
		o.releaseOldestBatch()
	}
}

func (o *outboxes) releaseOldestBatch() {
	p := o.batched[0]
	p.batchedSince, o.batched[0], o.batched = 0, nil, o.batched[1:]
	if len(p.outbox.Messages) > 0 {
		o.of(p)
		o.backlog.waiting++
	}
}
