package world

import (
	"cmp"

	"catacomb/internal/content"
	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/wire"
)

// A hero does not have a run in a realm, but visits it. The first visitor opens the realm's zone, which then stays open.
// During a visit, any run that the hero has elsewhere waits as if they were offline.

const (
	noVisits         = "The server cannot reach its database, so nobody can enter a realm just now. Try again soon."
	damagedCharacter = "Your character there cannot be read: its record is damaged. It has been left as it is, for the operator."
)

// visit starts to take a hero into a realm. finishVisit goes on once their character has been read.
func (w *World) visit(p *player, entry wire.Entry) {
	if p.realm != nil && p.realm.Spec.World == entry.Spec.World {
		if !entry.Resumes || p.realm.Hero(p.ID).Away {
			w.act(p, game.Input{Kind: game.Back})
		}
		return
	}
	if p.realm != nil {
		w.outboxes.refuse(p, alreadyPlaying)
		return
	}
	layout, key := w.realmLayout(entry.Spec)
	if z := w.zones.openZoneWithSpace(entry.Spec); layout != nil && z != nil && z.storageKey != key {
		w.withdrawRealm(z)
	}
	visitor := journal.Visitor{Link: p.link, Entry: entry, StorageKey: key}
	switch {
	case layout == nil:
		w.outboxes.refuse(p, worldIsGone)
	case w.config.Store == nil:
		w.finishVisit(visitor, journal.Visit{})
	case w.saver.failure != "":
		w.outboxes.refuse(p, noVisits)
	default:
		p.outbox.Reply = wire.NoReply
		isRunning := w.zones.openZoneWithSpace(entry.Spec) != nil
		w.journal.RequestVisit(visitor, isRunning)
	}
}

// realmLayout returns the current layout of a realm or a draft, and the key under which it is stored.
// The layout is nil if there is no such realm.
func (w *World) realmLayout(spec game.Spec) (layout *content.Layout, storageKey string) {
	if spec.Policy().Editable {
		return w.draftLayout(spec), spec.World
	}
	layout = w.config.Worlds.Get(spec.World)
	if layout == nil || layout.Realm == nil {
		return nil, ""
	}
	return layout, w.config.Worlds.StorageKey(layout)
}

// openClaimed returns a realm's zone, and opens it if a commit has just claimed the realm. The zone is nil if the realm is gone or
// runs elsewhere. If isOutdated is true, what the commit read cannot be used, and must be asked for again.
func (w *World) openClaimed(entry wire.Entry, storageKey string, found journal.Visit) (z *zone, isOutdated bool) {
	layout, key := w.realmLayout(entry.Spec)
	z = w.zones.openZoneWithSpace(entry.Spec)
	// Another realm may have taken the name meanwhile.
	isReplaced := layout != nil && key != storageKey || z != nil && z.storageKey != storageKey
	// If the zone was closed meanwhile, its state either was not read or is out of date.
	isStale := z == nil && w.config.Store != nil && (found.State == nil || w.journal.IsReleasing(storageKey))
	switch {
	case z != nil && z.storageKey == storageKey, found.Elsewhere, isStale:
	case isReplaced:
		w.journal.Release(storageKey)
	case layout != nil:
		seed := seedOrRandom(cmp.Or(entry.Seed, w.config.Seed))
		state := game.New(game.ZoneConfig{Spec: entry.Spec, World: layout, Seed: seed, Pace: w.factory.pace, State: found.State})
		z = w.addZone(wire.ZoneID(wire.NewID()), state, nil)
		z.storageKey = key
	}
	return z, isStale || isReplaced
}

// finishVisit puts a visitor in a realm. It opens a realm that this node has claimed even if the visitor has gone,
// because no other node can open it now.
func (w *World) finishVisit(v journal.Visitor, found journal.Visit) {
	spec := v.Entry.Spec
	z, isOutdated := w.openClaimed(v.Entry, v.StorageKey, found)
	if z != nil {
		defer w.releaseIfUnused(z)
	}
	switch p := w.roster.playerOf(v.Link); {
	case p == nil || p.realm != nil:
	case found.Elsewhere:
		w.outboxes.markDue(p).Reply = wire.Deferred
	case isOutdated:
		w.visit(p, v.Entry)
	case z == nil:
		w.outboxes.refuse(p, worldIsGone)
	case found.Err != nil:
		w.config.Log.Error("cannot read a character", "hero", p.Name, "realm", spec.World, "error", found.Err)
		w.outboxes.refuse(p, damagedCharacter)
	default:
		w.outboxes.endAllWatching(p)
		if p.run != nil && !p.away {
			w.markAway(p, 0)
		}
		p.realm = z
		p.invalidateStatus()
		w.outboxes.markDue(p).Reply = wire.Done
		w.step(z, game.Input{
			Kind: game.Enter, Hero: p.ID, Text: p.Name,
			CallingChoice: v.Entry.CallingChoice, Saved: found.Character, WaitsForOrders: p.WaitsForOrders, Gender: p.Gender,
			Resumes: v.Entry.Resumes,
		})
		if v.Entry.Resumes {
			w.outboxes.refreshCompany(z, p)
		}
	}
}

// releaseIfUnused takes an empty draft out of memory, or an empty realm that is no longer on offer. The store has all of it.
func (w *World) releaseIfUnused(z *zone) {
	if z.closed || len(z.Heroes) > 0 || w.config.Store == nil {
		return
	}
	if z.Policy().Editable || w.config.Worlds.Get(z.Spec.World) == nil {
		w.saver.release(z)
		w.zones.close(z)
	}
}

// endVisit records that a hero has left their realm.
func (o *outboxes) endVisit(p *player) {
	p.realm = nil
	p.invalidateStatus()
	p.othersChanged = false
	o.endAllWatching(p)
	o.roster.forgetIfGone(p)
}

// reportScriptErrors passes a published realm's script errors to the handler, if there is one.
// Otherwise it shows them to the heroes in the realm, who in a draft are its builders.
func (o *outboxes) reportScriptErrors(z *zone, failures []game.ScriptError, handler func(string, game.ScriptError)) {
	for _, failure := range failures {
		if handler != nil && !z.Policy().BuildersOnly {
			handler(z.Spec.World, failure)
			continue
		}
		for _, p := range o.roster.visitorsOf(z) {
			o.notify(p, "Script error in "+failure.String())
		}
	}
}
