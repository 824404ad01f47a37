package world

import (
	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/login/names"
	"catacomb/internal/wire"
)

// attach connects a link to a hero, and drops any link that the hero had. A hero who has a run stays away from it
// until their session sends game.Back.
func (w *World) attach(link *wire.Link, request wire.Request) {
	hero := *request.Hero
	p := w.roster.byID[hero.ID]
	mayHaveSavedRun := w.config.Store != nil && request.Resume && (p == nil || p.run == nil)
	refusal := ""
	switch {
	case mayHaveSavedRun && w.saver.failure != "":
		refusal = noLogins
	case p == nil, p.nameKey != names.Key(hero.Name):
		// The name is new here, either because the hero is, or because an admin has renamed them.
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
	p.vocabulary = nil
	p.invalidateStatus()
	p.awaitsReconnect = false
	p.outbox.Reply = wire.NoReply
	if replaced != nil && !request.Reattach {
		w.outboxes.notify(p, p.words().Translate(wire.TookOver))
	}
	login := journal.Login{Link: link, Reattached: request.Reattach}
	if mayHaveSavedRun {
		w.journal.RequestResume(login)
	} else {
		w.finishAttach(login, 0)
	}
}

// finishAttach answers a login once the hero's saved run, if any, is in memory.
// If otherNode is not 0, that node has the run, and the session must ask again.
func (w *World) finishAttach(login journal.Login, otherNode wire.NodeID) {
	p := w.roster.playerOf(login.Link)
	if p == nil {
		return
	}
	if otherNode != 0 {
		p.link.Post(wire.Delivery{Reply: wire.Deferred})
		w.detach(p, false)
		return
	}
	if notice := w.roster.loginNotices[p.ID]; notice != "" {
		delete(w.roster.loginNotices, p.ID)
		w.outboxes.notify(p, notice)
	}
	w.outboxes.markDue(p).Reply = wire.Done
	// A session that its gateway has reattached does not know that it was away, so it will not send Back itself.
	wasMarkedAway := p.realm != nil || p.run != nil && p.away
	if login.Reattached && wasMarkedAway {
		w.act(p, game.Input{Kind: game.Back})
	}
}

// detach takes a player's link away. With hold, even a guest keeps their place for as long as their ticket lasts.
func (w *World) detach(p *player, hold bool) {
	p.link = nil
	p.outbox = outbox{}
	w.roster.online--
	w.leaveUnattended(p, hold)
}

// awaitNextLink takes a player's link away, but keeps their hero in play and their messages for the link that will replace it.
func (w *World) awaitNextLink(p *player) {
	p.link = nil
	w.roster.online--
	w.adoption.awaitReconnect(p, w.now+ticks(w.config.Grace))
}

// refreshCompany sends a new list of the heroes in the room to everyone beside a player, whose arrival nobody was shown.
func (o *outboxes) refreshCompany(z *zone, arrived *player) {
	h := z.Hero(arrived.ID)
	if h == nil {
		return
	}
	for _, other := range z.Near(h.Room) {
		if p := o.roster.byID[other.ID]; p != nil && p.WantsStatus && p.currentZone() == z {
			p.othersChanged = z.Policy().Crowded
			o.markDue(p)
		}
	}
}

// leaveUnattended tells the zone of a player who has no link that they have gone.
func (w *World) leaveUnattended(p *player, hold bool) {
	watched := p.watching
	if hold && p.run != nil {
		// The player is likely to come back, so those who watch them go on waiting.
		w.outboxes.stopWatching(p)
	} else {
		w.outboxes.endAllWatching(p)
	}
	w.zones.queueParkCheck(watched)
	switch {
	case p.realm != nil:
		until := realmHoldEnd(p, w.now, hold || p.Registered)
		w.step(p.realm, game.Input{Kind: game.Away, Hero: p.ID, Until: until, Gender: p.Gender})
	case p.run != nil && hold:
		w.markAway(p, wire.TicketLifetime)
	case p.run != nil:
		w.markAway(p, 0)
	}
	w.roster.forgetIfGone(p)
}

// groupHold is how long a member of a group stays in a realm after their link is lost.
const groupHold = game.Minute

// realmHoldEnd returns when a disconnected hero leaves their realm. That is at once, unless a brief loss
// of the link would cost them their group.
func realmHoldEnd(p *player, now game.Tick, mayReturn bool) game.Tick {
	if mayReturn && len(p.realm.Group(p.realm.Hero(p.ID))) > 1 {
		return now + groupHold
	}
	return now
}
