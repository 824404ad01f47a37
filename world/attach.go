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
	mayBeSaved := w.config.Store != nil && request.Resume && (p == nil || p.zone == nil)
	refusal := ""
	switch {
	case mayBeSaved && w.trouble != "":
		refusal = noLogins
	case p == nil, p.key != names.Key(hero.Name): // an admin has renamed them
		refusal = w.roster.conflict(hero.Name)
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
	p.shown = 0
	p.expected = false
	p.outbox.Reply = wire.NoReply
	if replaced != nil && !request.Again {
		w.mail.notify(p, wire.TookOver)
	}
	login := journal.Login{Link: link, Again: request.Again}
	if mayBeSaved {
		w.journal.Resume(login)
	} else {
		w.finishAttach(login, 0)
	}
}

// finishAttach answers a login, now that the hero's zone is in memory if it can be.
func (w *World) finishAttach(login journal.Login, elsewhere wire.NodeID) {
	p := w.roster.speaker(login.Link)
	if p == nil {
		return
	}
	if elsewhere != 0 {
		w.turnBack(p, wire.Delivery{Reply: wire.Deferred})
		return
	}
	if news := w.roster.news[p.ID]; news != "" {
		delete(w.roster.news, p.ID)
		w.mail.notify(p, news)
	}
	w.mail.of(p).Reply = wire.Done
	if login.Again && p.realm != nil || login.Again && p.zone != nil && p.away { // they were given up on before their gateway found them again
		w.act(p, game.Input{Kind: game.Back})
	}
}

// turnBack undoes an attach that was waiting.
func (w *World) turnBack(p *player, reply wire.Delivery) {
	p.link.Post(reply)
	w.detach(p, false)
}

func (w *World) detach(p *player, hold bool) {
	p.link = nil
	p.outbox = wire.Delivery{}
	w.roster.online--
	star := p.watching
	if hold && p.zone != nil {
		w.mail.lookAway(p) // their own watchers wait for them
	} else {
		w.mail.endWatching(p)
	}
	w.zones.check(star)
	switch {
	case p.realm != nil:
		w.markAwayInRealm(p, hold || p.Lasting)
	case p.zone != nil && hold:
		w.markAway(p, wire.TicketLife)
	case p.zone != nil:
		w.markAway(p, 0)
	}
	w.roster.forgetIfGone(p)
}
