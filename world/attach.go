package world

import (
	"catacomb/internal/wire"
)

// speaker returns the player whom a link speaks for, or nil if it has been
// dropped or replaced.
func (w *World) speaker(link *wire.Link) *player {
	if p := w.roster.byID[link.Hero]; p != nil && p.link != nil && p.link.ID == link.ID {
		return p
	}
	return nil
}

// attach gives a hero to a link. The hero stays away until it says Back.
func (w *World) attach(link *wire.Link, request wire.Request) {
	hero := *request.Hero
	p := w.roster.byID[hero.ID]
	mayBeSaved := w.config.Store != nil && request.Resume && (p == nil || p.zone == nil)
	refusal := ""
	switch {
	case mayBeSaved && w.journal.trouble != "":
		refusal = noLogins
	case p == nil:
		refusal = w.roster.conflict(hero.Name)
	case p.link != nil && request.Gently:
		refusal = wire.AlreadyOnline
	}
	if refusal != "" {
		link.Post(wire.Delivery{Reply: wire.Refused, Refusal: refusal})
		return
	}
	if p == nil {
		p = w.roster.add(hero)
	}
	replaced := p.link
	if replaced != nil {
		w.flushTo(p)
		replaced.Drop(wire.TakenOver)
	} else {
		w.roster.online++
	}
	p.Hero, p.link, p.shown, p.expected = hero, link, 0, false
	if replaced != nil && !request.Again {
		w.notify(p, wire.TookOver)
	}
	if !mayBeSaved {
		w.outbox(p).Reply = wire.Done
		if request.Again {
			w.carryOn(p)
		}
		return
	}
	// The load follows all earlier writes, so it finds a zone that was parked a moment ago.
	b := w.saveNow()
	b.Resume, b.logins = append(b.Resume, p.ID), append(b.logins, login{link, request.Again})
}

// A login is an attach that waits for its hero's zone.
type login struct {
	link  *wire.Link
	again bool
}

// finishAttach answers a login, now that the hero's zone is in memory if it can be.
func (w *World) finishAttach(l login, elsewhere wire.NodeID) {
	switch p := w.speaker(l.link); {
	case p == nil:
	case elsewhere != 0:
		w.turnBack(p, wire.Delivery{Reply: wire.Deferred})
	default:
		if why, lost := w.unresumed[p.ID]; lost {
			delete(w.unresumed, p.ID)
			w.notify(p, why)
		}
		if w.outbox(p).Reply = wire.Done; l.again {
			w.carryOn(p)
		}
	}
}

// turnBack undoes an attach that was waiting.
func (w *World) turnBack(p *player, reply wire.Delivery) {
	p.link.Post(reply)
	w.detach(p, false)
}

func (w *World) detach(p *player, hold bool) {
	p.link, p.outbox = nil, wire.Delivery{}
	w.roster.online--
	w.endShow(p)
	if p.zone != nil && hold {
		w.markAway(p, wire.TicketLife)
	} else if p.zone != nil {
		w.markAway(p, 0)
	}
	w.roster.forgetIfGone(p)
}
