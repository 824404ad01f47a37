package world

import (
	"catacomb/internal/wire"
)

// outbox returns the delivery that the next flush will post to a player.
func (w *World) outbox(p *player) *wire.Delivery {
	if !p.unsent {
		p.unsent = true
		w.unsent = append(w.unsent, p)
	}
	return &p.outbox
}

func (w *World) tell(p *player, m *wire.Message) {
	if p.link == nil && !p.expected {
		return
	}
	out := w.outbox(p)
	out.Messages = appendMessage(out.Messages, m)
}

// appendMessage starts with room for a whole turn.
func appendMessage(messages []*wire.Message, m *wire.Message) []*wire.Message {
	if messages == nil {
		messages = make([]*wire.Message, 0, 6)
	}
	return append(messages, m)
}

func (w *World) notify(p *player, words string) { w.tell(p, wire.Say(wire.Notice{Words: words})) }

func (w *World) refuse(p *player, reason string) {
	out := w.outbox(p)
	out.Reply, out.Refusal = wire.Refused, reason
}

// upset voids the moves that a player has typed ahead, even one that is on its way.
func (w *World) upset(p *player) {
	p.epoch = wire.NewID()
	w.outbox(p).Upset = true
}

// flush makes one non-blocking send to each player who has more than bustle to hear.
func (w *World) flush() {
	for _, p := range w.unsent {
		w.flushTo(p)
		p.unsent = false
	}
	clear(w.unsent)
	w.unsent = w.unsent[:0]
	if w.config.Flushed != nil {
		w.config.Flushed()
	}
}

func (w *World) flushTo(p *player) {
	if p.expected {
		return
	}
	if p.link != nil {
		if z := p.zone; z != nil {
			p.outbox.Place.Zone = z.id
			p.outbox.Place.Standing, _ = z.Standing(p.ID)
			if p.Panel && p.shown != z.version {
				p.outbox.Status, p.shown = z.Status(p.ID), z.version
			}
		}
		place := &p.outbox.Place
		place.Busy = place.Busy || w.paused || p.saving != 0 && p.zone == nil
		place.Watching, place.Paused, place.Epoch = p.watching != nil, w.paused, p.epoch
		p.link.Post(p.outbox)
	}
	p.outbox = wire.Delivery{}
}

// liveMapHeroes is the largest company whose maps follow every move. In a larger
// one that would cost a write to everyone, so a map waits for its hero's next event.
const liveMapHeroes = 6

func (w *World) refreshPanels(z *zone) {
	for _, h := range z.Heroes {
		if p := w.roster.byID[h.ID]; p != nil && p.Panel && p.link != nil {
			w.outbox(p)
		}
	}
}
