package world

import (
	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// attach gives a hero to a link. The hero stays away until it says Back.
func (w *World) attach(link *wire.Link, request wire.Request) {
	hero := *request.Hero
	p := w.roster.byID[hero.ID]
	mayBeSaved := w.config.Store != nil && request.Resume && (p == nil || p.run == nil)
	refusal := ""
	switch {
	case mayBeSaved && w.trouble != "":
		refusal = noLogins
	case p == nil, p.nameKey != names.Key(hero.Name): // an admin has renamed them
		refusal = w.roster.nameRefusal(hero.Name)
	case p.link != nil && request.NoTakeover && (request.Replaces == 0 || request.Replaces != p.Link):
		refusal = wire.AlreadyOnline
	}
	if refusal != "" {
		link.Post(wire.Delivery{Reply: wire.Refused, Refusal: refusal})
		return
	}
	if p == nil {
		p = w.roster.add(hero)
	} else if p.Name != hero.Name {
		w.roster.rename(p, hero.Name)
	}
	replaced := p.link
	if replaced != nil {
		w.deliver(p)
		replaced.Drop(wire.TakenOver)
	} else {
		w.roster.online++
	}
	p.Hero = hero
	p.link = link
	p.statusVersion = 0
	p.expected = false
	p.outbox.Reply = wire.NoReply
	if replaced != nil && !request.Again {
		w.outboxes.notify(p, wire.TookOver)
	}
	login := journal.Login{Link: link, Reattached: request.Again}
	if mayBeSaved {
		w.journal.RequestResume(login)
	} else {
		w.finishAttach(login, 0)
	}
}

// finishAttach answers a login, now that the hero's zone is in memory if it can be.
func (w *World) finishAttach(login journal.Login, elsewhere wire.NodeID) {
	p := w.roster.playerOf(login.Link)
	if p == nil {
		return
	}
	if elsewhere != 0 {
		w.undoAttach(p, wire.Delivery{Reply: wire.Deferred})
		return
	}
	if news := w.roster.loginNotices[p.ID]; news != "" {
		delete(w.roster.loginNotices, p.ID)
		w.outboxes.notify(p, news)
	}
	w.outboxes.markDue(p).Reply = wire.Done
	if login.Reattached && p.realm != nil || login.Reattached && p.run != nil && p.away { // they were given up on before their gateway found them again
		w.act(p, game.Input{Kind: game.Back})
	}
}

// undoAttach undoes an attach that was waiting.
func (w *World) undoAttach(p *player, reply wire.Delivery) {
	p.link.Post(reply)
	w.detach(p, false)
}

func (w *World) detach(p *player, hold bool) {
	p.link = nil
	p.outbox = wire.Delivery{}
	w.roster.online--
	star := p.watching
	if hold && p.run != nil {
		w.outboxes.stopWatching(p) // their own watchers wait for them
	} else {
		w.outboxes.endAllWatching(p)
	}
	w.zones.queueParkCheck(star)
	switch {
	case p.realm != nil:
		w.markAwayInRealm(p, hold || p.Lasting)
	case p.run != nil && hold:
		w.markAway(p, wire.TicketLife)
	case p.run != nil:
		w.markAway(p, 0)
	}
	w.roster.forgetIfGone(p)
}
