package world

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// Recover takes up the zones that the dead nodes ran, as they were last saved.
// A world with a store needs it once, before Run.
func (w *World) Recover(ctx context.Context, dead []wire.NodeID) error {
	w.now = game.Tick(time.Now().UnixMilli())
	fallen, err := w.config.Store.Fallen(ctx)
	if err != nil {
		w.config.Log.Error("cannot read the graves", "error", err)
		fallen = nil
	}
	for _, run := range slices.Backward(fallen) {
		w.graves = game.Bury(w.graves, run)
	}
	if err := w.config.Store.AddNode(ctx, w.config.Node); err != nil {
		return err
	}
	w.journal.next.Adopt, w.journal.sweepAt = dead, w.now
	return w.commitAndWait(w.seal())
}

// adopt runs a saved zone, whose heroes have yet to come back. One that cannot be read is
// left in the database as it is.
func (w *World) adopt(saved store.SavedZone) {
	if w.zones[saved.ID] != nil || w.journal.next.zones[saved.ID] != nil {
		return // a commit that was tried twice gives back zones that never left
	}
	z, err := w.restore(saved)
	if err != nil {
		w.config.Log.Error("cannot resume a saved zone", "zone", saved.ID, "error", err)
		for id := range saved.Places {
			w.unresumed[id] = "Your saved run cannot be resumed: " + err.Error() + ". It has been left as it is, for the operator."
		}
		return
	}
	w.addZone(z)
	w.touch(z)
	z.wantSnapshot() // steps are numbered by batch, and this node has its own numbers

	for id, place := range saved.Places {
		if !slices.ContainsFunc(z.Heroes, func(h *game.Hero) bool { return h.ID == id }) { // it began among steps that could not be replayed
			w.unresumed[id] = "Your saved run cannot be resumed: the game has changed since it began."
			b := w.saveSoon()
			b.Vacated = append(b.Vacated, store.Placement{Hero: id, Replay: place.Replay})
		}
	}
	var strays []game.HeroID
	for _, h := range z.Heroes {
		if place, placed := saved.Places[h.ID]; !placed || !w.seat(z, h, place) {
			strays = append(strays, h.ID)
		}
	}
	w.refresh(z)
	for _, id := range strays {
		delete(z.tapes, id)
		w.step(z, game.Input{Kind: game.Withdraw, Hero: id})
	}
	for _, h := range slices.Clone(z.Heroes) {
		if p := w.roster.byID[h.ID]; p != nil && p.zone == z && !h.Away && p.link == nil {
			w.expect(p)
		}
	}
	w.step(z, game.Input{Kind: game.Wake})
}

// seat gives a saved hero a player, unless their run has ended or been replaced.
func (w *World) seat(z *zone, h *game.Hero, place store.SavedPlace) bool {
	t, p := z.tapes[h.ID], w.roster.byID[h.ID]
	if t == nil || t.ID != 0 && t.ID != place.Replay || p != nil && p.zone != nil {
		return false
	}
	if p == nil {
		p = w.roster.add(wire.Hero{ID: h.ID, Name: h.Name, Lasting: place.Lasting})
	}
	t.ID, p.zone = place.Replay, z
	return true
}

var errUnreadable = errors.New("its record is damaged")

// restore replays a zone's steps over its snapshot. Runs that end on the way
// were recorded with those steps, and so are not recorded again.
func (w *World) restore(saved store.SavedZone) (z *zone, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%w (%v)", errUnreadable, cause)
		}
	}()
	var s snapshot
	if err := json.Unmarshal(saved.Snapshot, &s); err != nil || s.Tapes == nil {
		return nil, errUnreadable
	}
	state, err := game.Restore(s.Zone, w.config.Worlds.Get)
	if err != nil {
		return nil, err
	}
	z = &zone{Zone: state, id: saved.ID, tapes: s.Tapes}
	if saved.Rules != game.Rules || z.Spec.Kind == game.Adventure && z.Digest != z.Layout().Digest {
		return z, nil // the steps might play differently now
	}
	for _, list := range saved.Steps {
		var steps []store.Step
		if err := json.Unmarshal(list, &steps); err != nil {
			return nil, errUnreadable
		}
		for _, step := range steps {
			z.replay(step)
		}
	}
	return z, nil
}

func (z *zone) replay(step store.Step) {
	result := z.Step(step.At, step.Input)
	if z.cue(step.Input); step.Kind == game.Enter {
		z.tapes[step.Hero].ID = 0 // the hero's place has the one it was given
	}
	for _, sighting := range result.Sightings {
		if isStory(sighting.Event) {
			z.record(&wire.Message{Event: sighting.Event, View: sighting.View}, sighting.Audience)
		}
	}
	for _, run := range result.Ended {
		delete(z.tapes, run.Hero)
	}
	if step.Kind == game.Withdraw {
		delete(z.tapes, step.Hero)
	}
}
