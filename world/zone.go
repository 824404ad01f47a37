package world

import (
	"fmt"
	"runtime/debug"
	"slices"

	"catacomb/internal/game"
	"catacomb/internal/wire"
)

// A zone is a game.Zone with what the world must know to run it.
type zone struct {
	*game.Zone
	id wire.ZoneID

	wakeAt     game.Tick // 0 when the zone is not among the alarms
	alarmIndex int
}

func (w *World) addZone(id wire.ZoneID, state *game.Zone) *zone {
	z := &zone{Zone: state, id: id}
	w.zones[id] = z
	w.byAge = append(w.byAge, z)
	return z
}

func (w *World) removeZone(z *zone) {
	w.alarms.set(z, 0)
	delete(w.zones, z.id)
	if i := slices.Index(w.byAge, z); i >= 0 {
		w.byAge = slices.Delete(w.byAge, i, i+1)
	}
}

// step plays one input in a zone, and sees to all that follows from it.
// A panic costs that zone alone.
func (w *World) step(z *zone, input game.Input) game.Result {
	defer func() {
		if cause := recover(); cause != nil {
			w.abandon(z, input, cause)
		}
	}()
	result := z.Step(w.now, input)
	for _, sighting := range result.Sightings {
		m := &wire.Message{Event: sighting.Event, View: sighting.View}
		for _, id := range sighting.Audience {
			w.tell(w.roster.byID[id], m)
		}
	}
	for _, run := range result.Ended {
		w.endRun(z, run)
	}
	if len(z.Heroes) == 0 {
		w.removeZone(z)
	} else {
		w.alarms.set(z, z.NextWake())
	}
	return result
}

func (w *World) endRun(z *zone, run game.Run) {
	p := w.roster.byID[run.Hero]
	if run.Outcome != game.Left {
		w.outbox(p).Upset = true
	}
	if _, stays := z.Standing(p.ID); !stays {
		p.zone = nil
		w.outbox(p)
	}
	if run.Counts() {
		w.tell(p, wire.Say(wire.Summary{Run: run}))
		if len(z.Heroes) == 0 && z.Spec.Kind.IsCatacomb() {
			w.notify(p, fmt.Sprintf("That catacomb is gone. It was seed %d, size %d.", z.Seed, z.Spec.Size))
		}
	}
	w.roster.forgetIfGone(p)
}

// abandon closes a zone that can no longer be trusted. Its heroes' sessions
// find them in no zone, and take them to the camp.
func (w *World) abandon(z *zone, input game.Input, cause any) {
	w.config.Log.Error("zone panicked", "zone", z.id, "game", z.Spec.Kind, "input", input.Kind,
		"panic", cause, "stack", string(debug.Stack()))
	w.removeZone(z)
	for _, p := range slices.Clone(w.roster.byName) {
		if p.zone == z {
			p.zone = nil
			w.notify(p, "The roof falls in: a fault in the server has ended this game. You scramble back to the camp.")
			w.outbox(p).Upset = true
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
