package world

import (
	"context"
	"slices"
	"time"

	"catacomb/internal/game"
	"catacomb/internal/store"
	"catacomb/internal/wire"
)

// Recover takes over the zones that the dead nodes were running, as they were last saved.
// A world that has a store must call it once, before Run.
func (w *World) Recover(ctx context.Context, dead []wire.NodeID) error {
	w.now = game.Tick(time.Now().UnixMilli())
	fallen, err := w.config.Store.RecentDeaths(ctx)
	if err != nil {
		w.config.Log.Error("cannot read the graves", "error", err)
		fallen = nil
	}
	for _, run := range slices.Backward(fallen) {
		w.factory.rememberFallen(run)
	}
	key := store.Format4SharedRealm
	if layout := w.config.Worlds.Get(key); layout != nil {
		key = w.config.Worlds.StorageKey(layout)
	}
	if err := w.config.Store.AssignSharedRealm(ctx, key); err != nil {
		return err
	}
	if err := w.config.Store.AddNode(ctx, w.config.Node); err != nil {
		return err
	}
	for {
		result := w.journal.CommitFirst(dead)
		w.finishCommit(result)
		dead = result.Unadopted
		if result.Err != nil || len(dead) == 0 {
			return result.Err
		}
	}
}

// adopt starts to run a saved zone, whose heroes have not come back yet.
// A zone that cannot be read is left in the database as it is.
func (w *World) adopt(saved store.SavedZone) {
	if w.zones.byID[saved.ID] != nil || w.journal.HasUnsentChanges(saved.ID) {
		// A commit that was tried twice can return a zone that this node is already running.
		return
	}
	restored, notice, err := w.journal.Restore(saved, w.config.Worlds.Get)
	if err != nil {
		w.config.Log.Error("cannot resume a saved zone", "zone", saved.ID, "error", err)
		notice = "Your saved run cannot be resumed: " + err.Error() + ". It has been left as it is, for the operator."
		for id := range saved.Places {
			w.roster.loginNotices[id] = notice
		}
		return
	}
	z := w.addZone(saved.ID, restored.State, restored)
	defer w.recoverZone(z, "resuming")
	for id, place := range saved.Places {
		if z.Hero(id) == nil {
			// The hero entered the zone in one of the steps that could not be replayed.
			w.roster.loginNotices[id] = "Your saved run cannot be resumed: the game has changed since it began."
			w.journal.Vacate(id, place.Replay)
		}
	}
	gone, disconnected := w.seatHeroes(z, saved.Places)
	// The layout may have been edited since the zone was saved, and no step may be played before the zone fits it.
	w.updateLayout(z)
	for _, id := range gone {
		w.step(z, game.Input{Kind: game.Withdraw, Hero: id})
	}
	for _, p := range disconnected {
		if !p.awaitsReconnect && p.run == z {
			w.markAway(p, ticketHold(p.ID))
		}
	}
	if notice != "" {
		w.config.Log.Warn("a saved zone has changed", "zone", saved.ID, "game", z.Spec.Kind, "world", z.Spec.World, "told", notice)
		w.outboxes.tellRestored(z, wire.ForActor(wire.Notice{Words: notice}))
	}
	w.step(z, game.Input{Kind: game.Wake})
}

// seatHeroes gives each hero of a restored zone a player. It returns the heroes whose runs have since ended or been replaced,
// and the players who are not here although the zone thinks that they are.
func (w *World) seatHeroes(z *zone, places map[game.HeroID]store.SavedPlace) (gone []game.HeroID, disconnected []*player) {
	for _, h := range z.Heroes {
		place, hasPlace := places[h.ID]
		p := w.roster.byID[h.ID]
		if !hasPlace || p != nil && p.run != nil || !z.saved.MatchPlace(h.ID, place) {
			gone = append(gone, h.ID)
			z.saved.Forget(h.ID)
			continue
		}
		if p == nil {
			p = w.roster.add(wire.Hero{ID: h.ID, Name: h.Name, Registered: place.Registered})
		}
		p.run = z
		p.away = h.Away
		if h.Away || p.isPlayingRun() {
			continue
		}
		disconnected = append(disconnected, p)
		switch {
		case p.realm != nil:
		case w.config.Grace == 0:
			// A lone server has no gateway to wait for, so the hero's messages go to the recap for their next login.
			z.saved.MarkAway(p.ID)
		default:
			w.adoption.awaitReconnect(p, w.now+ticks(w.config.Grace))
		}
	}
	return gone, disconnected
}

// tellRestored gives a message to every hero of a restored zone, now or in the recap when they come back.
func (o *outboxes) tellRestored(z *zone, m *wire.Message) {
	for _, h := range z.Heroes {
		if h.Away {
			z.saved.AddMissed(h.ID, m)
		} else if p := o.roster.byID[h.ID]; p != nil {
			o.tell(p, m)
		}
	}
}
