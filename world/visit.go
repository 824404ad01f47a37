package world

import (
	"cmp"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/wire"
)

// A hero visits a realm: a Persistent zone, which is opened by its first visitor
// and stays. Meanwhile any run that they have waits, as if they were offline.

const noVisits = "The server cannot reach its database, so nobody can enter a realm just now. Try again soon."

func (w *World) visit(p *player, entry wire.Entry) {
	visitor := journal.Visitor{Link: p.link, Entry: entry}
	switch {
	case p.realm != nil && p.realm.Spec.World == entry.Spec.World:
		w.act(p, game.Input{Kind: game.Back})
	case p.realm != nil:
		w.outboxes.refuse(p, alreadyPlaying)
	case w.realmLayout(entry.Spec) == nil:
		w.outboxes.refuse(p, worldIsGone)
	case w.config.Store == nil:
		w.finishVisit(visitor, journal.Visit{})
	case w.trouble != "":
		w.outboxes.refuse(p, noVisits)
	default:
		p.outbox.Reply = wire.NoReply
		w.journal.RequestVisit(visitor, w.zones.openZoneWithSpace(entry.Spec) != nil)
	}
}

func (w *World) realmLayout(spec game.Spec) *content.Layout {
	if spec.Policy().Editable {
		return w.draftLayout(spec)
	}
	if layout := w.config.Worlds.Get(spec.World); layout != nil && layout.Realm != nil {
		return layout
	}
	return nil
}

// finishVisit opens a realm that has been claimed even if its visitor has gone, since no other node now can.
func (w *World) finishVisit(v journal.Visitor, found journal.Visit) {
	spec := v.Entry.Spec
	layout := w.realmLayout(spec)
	z := w.zones.openZoneWithSpace(spec)
	// If the realm was closed while the visitor waited, its state was not read, or is older than what it left.
	isStale := z == nil && w.config.Store != nil && (found.State == nil || w.journal.IsReleasing(spec.World))
	if z == nil && !found.Elsewhere && layout != nil && !isStale {
		seed := seedOr(cmp.Or(v.Entry.Seed, w.config.Seed))
		opening := game.ZoneConfig{Spec: spec, World: layout, Seed: seed, Pace: w.factory.pace, State: found.State}
		z = w.addZone(wire.ZoneID(wire.NewID()), game.New(opening), nil)
		defer w.releaseIfUnused(z)
	}
	switch p := w.roster.playerOf(v.Link); {
	case p == nil || p.realm != nil:
	case found.Elsewhere:
		w.outboxes.markDue(p).Reply = wire.Deferred
	case isStale:
		w.visit(p, v.Entry)
	case z == nil:
		w.outboxes.refuse(p, worldIsGone)
	case found.Err != nil:
		w.config.Log.Error("cannot read a character", "hero", p.Name, "realm", spec.World, "error", found.Err)
		w.outboxes.refuse(p, "Your character there cannot be read: its record is damaged. It has been left as it is, for the operator.")
	default:
		w.outboxes.endAllWatching(p)
		if p.run != nil && !p.away {
			w.markAway(p, 0)
		}
		p.realm = z
		p.statusVersion = 0
		w.outboxes.markDue(p).Reply = wire.Done
		w.step(z, game.Input{Kind: game.Enter, Hero: p.ID, Text: p.Name, Loadout: v.Entry.Loadout, Saved: found.Character, WaitsForOrders: p.WaitsForOrders})
	}
}

// releaseIfUnused takes an empty draft, or an empty realm that is no longer on offer, out of memory. The store has all of it.
func (w *World) releaseIfUnused(z *zone) {
	if z.closed || len(z.Heroes) > 0 || w.config.Store == nil {
		return
	}
	if z.Policy().Editable || w.config.Worlds.Get(z.Spec.World) == nil {
		w.journal.SaveChanges(z.Zone)
		w.closeZone(z)
		w.journal.Release(z.Spec.World)
	}
}

// groupHold is how long a hero who is in a group keeps their place in a realm after their link is lost.
const groupHold = game.Minute

// markAwayInRealm lets a hero go at once, unless a short loss of their link would cost them their group.
func (w *World) markAwayInRealm(p *player, mayReturn bool) {
	z := p.realm
	until := w.now
	if mayReturn && len(z.Group(z.Hero(p.ID))) > 1 {
		until += groupHold
	}
	w.step(z, game.Input{Kind: game.Away, Hero: p.ID, Until: until})
}

// keep saves the characters that a step has altered, and has their panels drawn again.
func (w *World) keep(z *zone, altered []*game.Hero) {
	for _, h := range altered {
		w.journal.SaveCharacter(z.Zone, h)
		if p := w.roster.byID[h.ID]; p != nil && p.realm == z && p.link != nil {
			p.statusVersion = 0
			w.outboxes.markDue(p)
		}
	}
}

func (w *World) endVisit(p *player) {
	p.realm = nil
	p.statusVersion = 0
	p.lastStatus = nil
	p.othersChanged = false
	w.outboxes.endAllWatching(p)
	w.roster.forgetIfGone(p)
}

// resumeRun brings back the run that a visit has left waiting, if it has been parked.
func (w *World) resumeRun(p *player) {
	if w.config.Store != nil && p.currentZone() == nil {
		p.outbox.Reply = wire.NoReply
		w.journal.RequestResume(journal.Login{Link: p.link, FromRealm: true})
	}
}
