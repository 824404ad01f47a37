package world

import (
	"runtime/debug"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// A zone is a game.Zone with what the world must know to run it.
type zone struct {
	*game.Zone
	id wire.ZoneID

	seated  int    // as counted in World.seated
	version uint64 // World.changes at its last change

	wakeAt      game.Tick // 0 when the zone is not among the alarms
	alarmIndex  int
	bustleSince game.Tick // 0 when the zone is not among the bustling

	tapes         map[game.HeroID]*tape // nil if the zone is never saved
	batch         *batch                // that holds the zone, if any
	steps         []store.Step          // for that batch
	sinceSnapshot int
	gone, parked  bool // either way, no longer among the world's zones
}

// openKey is the same for the zones that strangers could be put in alike.
func openKey(spec game.Spec) game.Spec { return game.Spec{Kind: spec.Kind, World: spec.World} }

// openZone starts a zone, which must be given a hero at once.
func (w *World) openZone(id wire.ZoneID, state *game.Zone) *zone {
	z := &zone{Zone: state, id: id}
	if w.config.Store != nil && z.Spec.Kind != game.Camp {
		z.tapes = make(map[game.HeroID]*tape)
		z.wantSnapshot()
	}
	w.addZone(z)
	return z
}

func (w *World) addZone(z *zone) {
	w.zones[z.id] = z
	if key := openKey(z.Spec); key.Kind.IsOpen() {
		w.open[key] = append(w.open[key], z)
	}
}

func (w *World) removeZone(z *zone) {
	w.alarms.set(z, 0)
	w.seated, z.seated = w.seated-z.seated, 0
	w.touch(z)
	delete(w.zones, z.id)
	key := openKey(z.Spec)
	if w.open[key] = slices.DeleteFunc(w.open[key], func(other *zone) bool { return other == z }); len(w.open[key]) == 0 {
		delete(w.open, key)
	}
}

// step plays one input in a zone, and sees to all that follows from it.
// A panic costs that zone alone.
func (w *World) step(z *zone, input game.Input) game.Result {
	if z.gone || z.parked {
		return game.Result{}
	}
	defer func() {
		if cause := recover(); cause != nil {
			w.abandon(z, input, cause)
		}
	}()
	result := z.Step(w.now, input)
	if result.Changed {
		w.changes++
		z.version = w.changes
	}
	saved := result.Changed && z.tapes != nil
	if saved {
		w.note(z, input)
		z.cue(input)
		if input.Kind == game.Enter {
			z.batch.Places[input.Hero] = store.SavedPlace{Zone: z.id, Replay: z.tapes[input.Hero].ID}
		}
	}
	for _, sighting := range result.Sightings {
		w.spread(z, sighting, saved && isStory(sighting.Event))
	}
	for _, run := range result.Ended {
		w.endRun(z, run)
	}
	if len(z.Heroes) == 0 {
		w.removeZone(z)
		z.gone = true
		return result
	}
	if input.Kind == game.Go && len(z.Heroes) <= liveMapHeroes {
		w.refreshPanels(z)
	}
	w.seated, z.seated = w.seated+len(z.Heroes)-z.seated, len(z.Heroes)
	w.alarms.set(z, z.NextWake())
	if input.Kind == game.Away || input.Kind == game.Wake || len(result.Ended) > 0 {
		w.emptied = append(w.emptied, z)
	}
	return result
}

func (w *World) spread(z *zone, sighting game.Sighting, isStory bool) {
	m := &wire.Message{Event: sighting.Event, View: sighting.View}
	if isStory {
		z.record(m, sighting.Audience)
	}
	canWait := w.isBustle(sighting)
	for _, id := range sighting.Audience {
		switch p := w.roster.byID[id]; {
		case p == nil || p.zone != z: // a stray in a zone that is being adopted
		case canWait:
			w.murmur(z, p, m)
		default:
			if w.tell(p, m); isStory && len(p.watchers) > 0 {
				w.relay(p, m)
			}
		}
	}
}

// abandon closes a zone that can no longer be trusted. Its heroes' sessions
// find them in no zone, and take them to the camp.
func (w *World) abandon(z *zone, input game.Input, cause any) {
	w.config.Log.Error("zone panicked", "zone", z.id, "game", z.Spec.Kind, "input", input.Kind,
		"panic", cause, "stack", string(debug.Stack()))
	w.removeZone(z)
	z.gone = true
	for id := range z.tapes {
		w.vacate(z, id)
	}
	for _, p := range slices.Clone(w.roster.byName) {
		if p.zone == z {
			p.zone = nil
			w.endShow(p)
			w.notify(p, "The roof falls in: a fault in the server has ended this game. You scramble back to the camp.")
			w.upset(p)
			w.roster.forgetIfGone(p)
		}
	}
}

// refresh moves an adventure onto the latest edit of its world. One whose
// world has been taken away plays on in the old rooms.
func (w *World) refresh(z *zone) {
	if layout := w.config.Worlds.Get(z.Spec.World); layout != nil && layout.Digest != z.Digest {
		w.step(z, game.Input{Kind: game.Reload, Layout: layout})
	}
}
