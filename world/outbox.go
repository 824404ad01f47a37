package world

import (
	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// outboxes fills each player's delivery, and decides when it goes. No message is
// dropped or reordered: one that waits takes its place in the outbox at once.
type outboxes struct {
	now    *game.Tick
	roster *roster

	due  []*player // to be delivered at the next flush
	sent int       // how many of those have been

	deadlines deadlines
}

// markDue returns the delivery that the next flush will post to a player.
func (o *outboxes) markDue(p *player) *wire.Delivery {
	if !p.isDue {
		p.isDue = true
		o.due = append(o.due, p)
	}
	return &p.outbox
}

// nextDue returns nil once every player has had their turn.
func (o *outboxes) nextDue() *player {
	if o.sent == len(o.due) {
		clear(o.due)
		o.due = o.due[:0]
		o.sent = 0
		return nil
	}
	p := o.due[o.sent]
	o.sent++
	p.isDue = false
	return p
}

func (o *outboxes) tell(p *player, m *wire.Message) {
	if p.link != nil || p.expected {
		o.markDue(p)
		p.addMessage(m)
	}
}

func (o *outboxes) notify(p *player, words string) {
	o.tell(p, wire.ForActor(wire.Notice{Words: words}))
}

func (o *outboxes) refuse(p *player, reason string) {
	out := o.markDue(p)
	out.Reply = wire.Refused
	out.Refusal = reason
}

func (o *outboxes) announce(words string) {
	o.broadcast(wire.ForBystander(wire.Announcement{Words: words}), 0)
}

// dropQueuedMoves calls off the moves that a player has typed ahead, even one that is on its way.
func (o *outboxes) dropQueuedMoves(p *player) {
	p.epoch = wire.NewID()
	o.markDue(p).DropQueuedMoves = true
}

// liveMapHeroes is the largest company whose maps follow every move. In a larger
// one that would cost a write to everyone, so a map waits for its hero's next event.
const liveMapHeroes = 6

func (o *outboxes) refreshPanels(z *zone) {
	if len(z.Heroes) > liveMapHeroes {
		return
	}
	for _, h := range z.Heroes {
		if p := o.roster.byID[h.ID]; p != nil && p.WantsStatus && p.link != nil {
			o.markDue(p)
		}
	}
}
