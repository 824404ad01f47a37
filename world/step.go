package world

import (
	"fmt"
	"runtime/debug"
	"slices"

	"catacomb/internal/event"
	"catacomb/internal/game"
	"catacomb/internal/journal"
	"catacomb/internal/wire"
)

// step plays one input in a zone, and sees to all that follows from it.
func (w *World) step(z *zone, input game.Input) game.Result {
	if z.closed {
		return game.Result{}
	}
	defer w.recoverZone(z, string(input.Kind))
	result := z.Step(w.now, input)
	if result.Changed && !z.isRealm { // in a realm, only some panels are out of date
		w.zones.markChanged(z)
	}
	w.keep(z, result.ChangedHeroes)
	if z.isRealm {
		w.journal.SaveChanges(z.Zone)
	}
	if result.Changed && z.saved != nil {
		z.saved.AddStep(input)
	}
	for _, id := range result.Awaiting {
		w.await(w.roster.byID[id])
	}
	for _, id := range result.Interrupted {
		w.outboxes.dropQueuedMoves(w.roster.byID[id])
	}
	told := 0
	for _, ended := range result.Ended {
		w.spread(z, result.Events[told:ended.After], result.Changed)
		told = ended.After
		w.endRun(z, ended.Run)
	}
	w.spread(z, result.Events[told:], result.Changed)
	for _, id := range result.Departed {
		w.endVisit(w.roster.byID[id])
	}

	if z.isRealm {
		w.reportFaults(z, result.ScriptErrors)
		w.zones.update(z)
		w.releaseIfUnused(z)
		return result
	}
	if len(z.Heroes) == 0 {
		w.closeZone(z)
		return result
	}
	w.zones.update(z)
	if result.Changed && (input.Kind == game.Go || z.Spec.Game().Catalog != nil) {
		w.outboxes.refreshPanels(z)
	}
	if input.Kind == game.Away || input.Kind == game.Wake || len(result.Ended) > 0 {
		w.zones.toCheck = append(w.zones.toCheck, z)
	}
	return result
}

// spread makes one message of each sighting, for all who have it.
func (w *World) spread(z *zone, sightings []game.ShownEvent, changed bool) {
	for _, sighting := range sightings {
		m := &wire.Message{Event: sighting.Event, View: sighting.View, OnFault: z.logPanic}
		reach := event.TypeOf(m.Event).Reach
		isPassing := game.IsPassing(m.Event)
		isStory := changed && reach == event.Story && (z.saved != nil || z.isRealm)
		canWait := isPassingInCrowd(sighting, reach)
		if isStory && z.saved != nil {
			z.saved.AddToReplays(m, sighting.Audience)
		}
		for _, id := range sighting.Audience {
			p := w.roster.byID[id]
			if p == nil || p.currentZone() != z { // a stray in a zone that is being adopted, or gone to a realm
				continue
			}
			if z.isRealm && isPassing && canWait { // in a crowd, maps wait for more than that
				p.othersChanged = true
			} else if z.isRealm && changed {
				p.statusVersion = 0
			}
			switch {
			case isStory && p.away && !z.isRealm: // it is in their recap
			case canWait:
				w.outboxes.tellBy(w.now+movementDelay, p, m)
			default:
				w.outboxes.tell(p, m)
				if isStory && len(p.watchers) > 0 {
					w.outboxes.relay(p, m)
				}
			}
		}
	}
}

// addZone runs a zone. A new one must be given a hero at once.
func (w *World) addZone(id wire.ZoneID, state *game.Zone, saved *journal.Zone) *zone {
	z := &zone{Zone: state, id: id, series: id, saved: saved, isRealm: state.Policy().Visited}
	log := w.config.Log
	kind := state.Spec.Kind
	world := state.Spec.World // other goroutines must not read the zone
	z.logPanic = func(cause any) {
		log.Error("zone panicked", "zone", id, "game", kind, "world", world, "panic", cause, "stack", string(debug.Stack()))
	}
	if saved != nil {
		saved.OnPanic = func(cause any) { w.closeFaultyZone(z, "saving", cause) }
	}
	w.zones.add(z)
	return z
}

// closeZone ends a zone for good, and returns the heroes who still had a saved place in it.
func (w *World) closeZone(z *zone) []game.HeroID {
	w.zones.remove(z)
	if z.saved == nil {
		return nil
	}
	return z.saved.Close()
}

// recoverZone is deferred by whatever runs a game's code, so that a panic costs one zone.
func (w *World) recoverZone(z *zone, doing string) {
	if cause := recover(); cause != nil {
		w.closeFaultyZone(z, doing, cause)
	}
}

// closeFaultyZone closes a zone that can no longer be trusted. Its heroes' sessions
// find them in no zone, and take them to the lobby.
func (w *World) closeFaultyZone(z *zone, doing string, cause any) {
	z.logPanic(doing + ": " + fmt.Sprint(cause))
	for _, id := range w.closeZone(z) {
		if p := w.roster.byID[id]; p == nil || p.link == nil || p.run != z {
			w.roster.loginNotices[id] = "Your saved run cannot be resumed: a fault in the server has ended it."
		}
	}
	for _, p := range slices.Clone(w.roster.byName) {
		switch {
		case p.realm == z:
			w.outboxes.notify(p, "The ground shifts: a fault in the server has restarted this realm. You keep all that you had.")
			w.outboxes.dropQueuedMoves(p)
			w.endVisit(p)
		case p.run == z && p.realm != nil:
			p.run = nil
		case p.run == z:
			p.run = nil
			p.outbox.Status = nil
			w.outboxes.endAllWatching(p)
			w.outboxes.notify(p, "The roof falls in: a fault in the server has ended this game. You scramble back to the camp.")
			w.outboxes.dropQueuedMoves(p)
			w.roster.forgetIfGone(p)
		}
	}
	if z.isRealm { // Its next visitor opens it again, as it was saved after the last step that finished.
		w.journal.Release(z.Spec.World)
	}
}

// updateLayout moves a zone onto the latest edit of its rooms. One whose world has been
// taken away plays on in the old rooms.
func (w *World) updateLayout(z *zone) {
	if z.Policy().Editable { // which changes only as its builders ask
		return
	}
	layout := w.config.Worlds.Get(z.Spec.World)
	if layout == nil || (layout.Realm != nil) != z.isRealm {
		layout = z.Layout
	}
	if layout.Digest != z.Digest || !z.Fits() {
		w.step(z, game.Input{Kind: game.Reload, Layout: layout})
	}
}
